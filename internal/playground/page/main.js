// Starts the page, and wires the controls that belong to no one part of it.

import { showAnswer } from "./answer.js";
import { call } from "./api.js";
import { showBudgets } from "./budgets.js";
import { attempt, byId, make, onClick } from "./dom.js";
import { allowFiles } from "./files.js";
import { keepLink, linkedScene } from "./link.js";
import { showMap } from "./map.js";
import { allowPainting } from "./painting.js";
import { startAsking } from "./questions.js";
import { showRules } from "./rules.js";
import { showSearch } from "./search.js";
import { redo, replace, state, timeline, undo, update, view } from "./store.js";
import { showTradeoff } from "./tradeoff.js";

/** @import { Opening } from "./types.js" */

/** @param {Opening["examples"]} examples */
function showExamples(examples) {
  const select = byId("examples", HTMLSelectElement);
  select.append(...examples.map(({ title }) => make("option", {}, title)));
  const chosen = () => examples[select.selectedIndex - 1]?.scene;
  select.addEventListener("change", () => {
    if (chosen()) replace(chosen());
    update({ wave: 0, brush: 1, resource: 0 });
  });
  view(
    () => [state.scene.rows],
    () => (select.selectedIndex = examples.findIndex(({ scene }) => scene.rows === state.scene.rows) + 1),
  );
}

function showHistory() {
  onClick("undo", undo);
  onClick("redo", redo);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  view(
    () => [state.scene],
    () => {
      byId("undo", HTMLButtonElement).disabled = timeline.past.length === 0;
      byId("redo", HTMLButtonElement).disabled = timeline.future.length === 0;
    },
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
  addEventListener("resize", () => update({ layout: state.layout + 1 }));
  update({ dark: dark.matches });
}

/** @type {Opening} */
const opening = await call("start", {});
update({ scene: opening.scene });
await attempt(async () => update({ scene: (await linkedScene()) ?? opening.scene }));

// Parts are drawn in this order, so those that take up room come before the canvases that fill it.
showExamples(opening.examples);
showHistory();
showTabs();
showBudgets();
showAnswer();
showRules(opening.presets);
allowPainting(opening);
showTradeoff();
showMap(opening.heat);
showSearch();
allowFiles();
keepLink();
startAsking();
followWindow();
