// The rules editor, with its presets and its mistakes shown in place.

import { silent } from "./api.js";
import { noAmounts } from "./budgets.js";
import { byId, make } from "./dom.js";
import { edit, endGesture } from "./history.js";
import { follow, state, update, view } from "./store.js";

/** @import { Description, Opening } from "./types.js" */

const editor = byId("rules", HTMLTextAreaElement);
const gutter = byId("line-numbers", HTMLElement);
const problem = byId("rules-problem", HTMLButtonElement);

function showMistake() {
  const mistake = state.checked.error?.status === silent ? undefined : state.checked.error;
  editor.ariaInvalid = String(Boolean(mistake));
  editor.style.setProperty("--bad-line", String(mistake?.line || -1));
  problem.hidden = !mistake;
  problem.textContent = mistake ? (mistake.line ? `Line ${mistake.line}: ` : "") + mistake.problem : "";
  if (document.activeElement === editor) keepCaretInView();
}

/** The message takes room from the editor, and might push out the very line that it is about. */
function keepCaretInView() {
  const line = editor.value.slice(0, editor.selectionEnd).split("\n").length;
  const bottom = (line + 1) * parseFloat(getComputedStyle(editor).lineHeight);
  editor.scrollTop = Math.max(editor.scrollTop, bottom - editor.clientHeight);
  problem.scrollIntoView({ block: "nearest" });
}

function numberLines() {
  gutter.textContent = editor.value.split("\n").map((_, i) => i + 1).join("\n");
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
    if (preset) edit({ rules: preset.rules, ...noAmounts });
  });
  editor.addEventListener("input", () => edit({ rules: editor.value }, editor));
  editor.addEventListener("blur", endGesture);
  editor.addEventListener("scroll", () => (gutter.style.translate = `0 ${-editor.scrollTop}px`));
  problem.addEventListener("click", goToMistake);
  yieldToTypedCapacities();
  view(
    () => [state.scene.rules],
    () => {
      if (editor.value !== state.scene.rules) editor.value = state.scene.rules;
      numberLines();
      select.value = presets.find(({ rules }) => rules === state.scene.rules)?.name ?? "";
    },
  );
  view(() => [state.checked.error], showMistake);
}
