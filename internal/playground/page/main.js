// Starts the page, and wires the controls that belong to no one part of it.

import { showAnswer } from "./answer.js";
import { call, failureOf } from "./api.js";
import { showBrushes } from "./brushes.js";
import { showBudgets } from "./budgets.js";
import { allowZooming } from "./camera.js";
import { attempt, byId, make, onClick, sentence } from "./dom.js";
import { begin, showHistory } from "./history.js";
import { keepScene, keptScenes } from "./keep.js";
import { followKeys } from "./keys.js";
import { showLegend } from "./legend.js";
import { keepLink, linkedScene } from "./link.js";
import { showMap } from "./map.js";
import { allowOpening } from "./open.js";
import { showOptions } from "./options.js";
import { followPointer } from "./pointer.js";
import { startAsking } from "./questions.js";
import { showRules } from "./rules.js";
import { allowSaving } from "./save.js";
import { showSearch } from "./search.js";
import { showSize } from "./size.js";
import { state, update, view } from "./store.js";
import { showTradeoff } from "./tradeoff.js";

/** @import { Opening } from "./types.js" */

/** @param {Opening["examples"]} examples */
function showExamples(examples) {
  const select = byId("examples", HTMLSelectElement);
  select.append(...examples.map(({ title }) => make("option", {}, title)));
  select.addEventListener("change", () => {
    begin(examples[select.selectedIndex - 1].scene);
    // So that the same example can be picked again.
    select.selectedIndex = 0;
  });
  view(
    () => [state.scene.note],
    () => (byId("note", HTMLElement).textContent = state.scene.note ?? ""),
  );
}

function showTabs() {
  for (const [name, stepping] of /** @type {const} */ ([["map", false], ["search", true]])) {
    onClick(`tab-${name}`, () => update({ scene: { ...state.scene, stepping } }));
    view(
      () => [state.scene.stepping],
      () => {
        const shown = Boolean(state.scene.stepping) === stepping;
        byId(`tab-${name}`, HTMLElement).ariaPressed = String(shown);
        byId(`${name}-panel`, HTMLElement).hidden = !shown;
      },
    );
  }
}

function followWindow() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => update({ dark: dark.matches }));
  addEventListener("resize", () => update({ resizes: state.resizes + 1 }));
  for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "change"]) {
    addEventListener(type, () => update({ pressed: type === "pointerdown" }), true);
  }
  update({ dark: dark.matches });
}

/**
 * Opens on this tab's own work, or a link, or the command line's scene, or the last work in any tab, or an example.
 * It returns the last work if something else took its place.
 * @param {Opening} opening
 */
async function openFirstScene(opening) {
  const { own, latest } = await keptScenes();
  const kept = own ?? (opening.scene ? undefined : latest);
  update({ scene: kept?.scene ?? opening.scene ?? opening.examples[0].scene });
  if (!own) await attempt(async () => update({ scene: (await linkedScene()) ?? state.scene }));
  // The map is drawn by these rules for as long as its own have a mistake.
  const soundRules = (state.scene === kept?.scene && kept.soundRules) || opening.presets[0].rules;
  await attempt(async () => update({ soundRules, looks: await call("rules", { rules: soundRules, tiles: state.scene.tiles }) }));
  return own || state.scene === latest?.scene ? undefined : latest?.scene;
}

/** @type {Opening} */
const opening = await call("start", {}).catch((error) => {
  byId("detail", HTMLElement).textContent = sentence(failureOf(error).message);
  throw error;
});
showHistory(await openFirstScene(opening));

// Parts are drawn in this order, so those that take up room come before the canvases that fill it.
showExamples(opening.examples);
showTabs();
showBudgets();
showOptions();
showAnswer();
showRules(opening.presets);
showBrushes();
showSize(opening);
showLegend(opening.heat);
showTradeoff();
allowZooming();
showMap(opening.heat);
showSearch();

followPointer();
followKeys();
allowOpening(opening);
allowSaving(opening.version);
keepScene();
keepLink();
startAsking();
followWindow();
