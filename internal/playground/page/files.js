// Opens and saves maps, rules and pictures. Files go through the browser: the server touches none.

import { call } from "./api.js";
import { ask } from "./board.js";
import { budgetInForce } from "./budgets.js";
import { attempt, byId, make, notify, onClick } from "./dom.js";
import { edit, state } from "./store.js";

/** @import { Scene } from "./types.js" */

/** In base64, this much still fits in a request. */
const largestFile = 22 << 20;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

/**
 * @param {"map" | "rules"} kind
 * @param {(reply: any) => void} use
 */
function allowOpening(kind, use) {
  const input = byId(`${kind}-file`, HTMLInputElement);
  onClick(`open-${kind}`, () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Otherwise picking the same file again would not count as a change.
    input.value = "";
    if (!file) return;
    if (file.size > largestFile) return notify(`${file.name} is too large for the playground.`);
    attempt(async () => use(await call(`open-${kind}`, { name: file.name, data: await base64Of(file), rules: state.scene.rules })));
  });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} question
 * @param {string} name
 */
async function downloadAnswer(question, name) {
  download(name, await (await ask(question, state.scene, undefined, { budget: budgetInForce() })).blob());
}

export function allowFiles() {
  allowOpening("map", (/** @type {{scene: Scene, notes?: string[]}} */ { scene: { rows, from, to }, notes }) => {
    edit({ rows, from, to });
    if (notes) notify(notes.join(" "));
  });
  allowOpening("rules", (/** @type {string} */ rules) => edit({ rules, budget: {} }));
  onClick("save-map", () => downloadAnswer("map-file", "map.txt"));
  onClick("save-picture", () => downloadAnswer("picture", "route.svg"));
  onClick("save-rules", () => download("rules.toml", new Blob([state.scene.rules])));
}
