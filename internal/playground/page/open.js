// Opens scenes, maps, rules and layers. Files go through the browser: the server touches none.

import { call } from "./api.js";
import { noAmounts } from "./budgets.js";
import { attempt, byId, make, notify, onClick } from "./dom.js";
import { widthOf } from "./edits.js";
import { begin, edit } from "./history.js";
import { state, update } from "./store.js";

/** @import { Opening, Scene } from "./types.js" */
/** @typedef {{name: string, data: string}} Upload */
/** @typedef {{scene?: Scene, rules?: string, notes?: string[], fitted?: boolean, ask?: {key: string, text: string, choices: string[]}}} Opened */

/** In base64, this much still fits in a request. */
const mostBytes = 90 << 20;

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
function uploadOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} id of a button, which has a hidden input beside it
 * @param {(files: Upload[]) => Promise<void>} use
 */
function onFiles(id, use) {
  const input = byId(`${id}-file`, HTMLInputElement);
  onClick(id, () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again would not count as a change.
    input.value = "";
    if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes) return notify(`The playground opens at most ${mostBytes >> 20} MiB at a time.`);
    if (files.length > 0) attempt(async () => use(await Promise.all(files.map(uploadOf))));
  });
}

/**
 * @param {string} text
 * @param {string[]} choices
 * @returns {Promise<string>} empty if the user cancels
 */
function choose(text, choices) {
  const dialog = Object.assign(byId("question", HTMLDialogElement), { returnValue: "" });
  byId("question-text", HTMLElement).textContent = text;
  byId("question-choices", HTMLElement).replaceChildren(...choices.map((value) => make("button", { value }, value)));
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Rules that were made for a map. Like an example's or a preset's, they are not the user's own, and another map may replace them. */
const fittedRules = new Set();

/** @param {object} request */
async function open(request) {
  /** @type {Opened} */
  const { scene, rules, notes, fitted, ask } = await call("open", request);
  if (ask) {
    const choice = await choose(ask.text, ask.choices);
    if (choice) await open({ ...request, [ask.key]: choice });
  }
  if (fitted) fittedRules.add(scene?.rules);
  if (scene) begin(scene);
  if (rules) edit({ rules, ...noAmounts });
  if (notes) notify(notes.join(" "));
}

/** @param {Upload[]} files */
async function openLayer([file]) {
  const names = [...new Set([...state.looks.layers, ...Object.keys(state.scene.layers ?? {}), file.name.replace(/\.[^.]*$/, "")])];
  const name = names.length > 1 ? await choose(`Which layer is ${file.name}?`, names) : names[0];
  if (!name) return;
  const { rows } = state.scene;
  /** @type {number[][]} */
  const layer = await call("open-layer", { file, name, size: [widthOf(rows), rows.length] });
  if (rows !== state.scene.rows) return notify(`The map changed while ${file.name} was being read. Open it again.`);
  edit({ layers: { ...state.scene.layers, [name]: layer } });
  update({ brush: `layer ${name}` });
}

/** @param {Opening} opening */
export function allowOpening({ examples, presets }) {
  const stock = new Set([...examples.map(({ scene }) => scene), ...presets].map(({ rules }) => rules));
  onFiles("open", (files) => {
    const rules = fittedRules.has(state.scene.rules) ? "" : state.scene.rules;
    return open({ files, rules, own: rules !== "" && !stock.has(rules) });
  });
  onFiles("open-rules", (files) => open({ files, asRules: true }));
  onFiles("open-layer", openLayer);
}
