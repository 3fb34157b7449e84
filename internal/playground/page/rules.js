// The rules editor, with its presets and its mistakes shown in place.

import { byId, make } from "./dom.js";
import { edit, endGesture, follow, state, update, view } from "./store.js";

/** @import { Description, Opening } from "./types.js" */

const editor = byId("rules", HTMLTextAreaElement);
const problem = byId("rules-problem", HTMLButtonElement);

function showMistake() {
  const mistake = state.checked.error?.status ? state.checked.error : undefined;
  editor.ariaInvalid = String(Boolean(mistake));
  editor.style.setProperty("--bad-line", String(mistake?.line || -1));
  problem.hidden = !mistake;
  problem.textContent = mistake ? (mistake.line ? `Line ${mistake.line}: ` : "") + mistake.problem : "";
}

function goToMistake() {
  const { line = 0, column = 0 } = state.checked.error ?? {};
  const lines = editor.value.split("\n");
  const offset = lines.slice(0, Math.max(line - 1, 0)).reduce((sum, text) => sum + text.length + 1, Math.max(column - 1, 0));
  editor.focus();
  editor.setSelectionRange(offset, offset);
  editor.scrollTop = (editor.scrollHeight * line) / lines.length - editor.clientHeight / 2;
}

/** A capacity that is changed in the editor takes over from the slider. */
function yieldToTypedCapacities() {
  /** @type {Description} */
  let before = state.looks;
  follow(() => {
    const { looks, scene } = state;
    if (looks === before) return;
    const old = new Map(before.resources.map(({ name, capacity }) => [name, capacity]));
    const changed = looks.resources.filter(({ name, capacity }) => old.get(name) !== capacity).map(({ name }) => name);
    before = looks;
    if (changed.length === 0 || document.activeElement !== editor) return;
    const kept = Object.entries(scene.budget ?? {}).filter(([name]) => !changed.includes(name));
    update({ scene: { ...scene, budget: Object.fromEntries(kept) } });
  });
}

/** @param {Opening["presets"]} presets */
export function showRules(presets) {
  const select = byId("presets", HTMLSelectElement);
  select.append(...presets.map(({ name, summary }) => make("option", { value: name, title: summary }, name)));
  select.addEventListener("change", () => {
    const preset = presets.find(({ name }) => name === select.value);
    if (preset) edit({ rules: preset.rules, budget: {} });
  });
  editor.addEventListener("input", () => edit({ rules: editor.value }, editor));
  editor.addEventListener("blur", endGesture);
  problem.addEventListener("click", goToMistake);
  yieldToTypedCapacities();
  view(
    () => [state.scene.rules],
    () => {
      if (editor.value !== state.scene.rules) editor.value = state.scene.rules;
      select.value = presets.find(({ rules }) => rules === state.scene.rules)?.name ?? "";
    },
  );
  view(() => [state.checked.error], showMistake);
}
