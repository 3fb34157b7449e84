// Saves the scene, and exports parts of it.

import { call, failureOf } from "./api.js";
import { ask } from "./board.js";
import { attempt, byId, make, notify, onClick, sentence } from "./dom.js";
import { state } from "./store.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Writes the scene with a line for each row. It needs neither the server nor sound rules.
 * @param {number} version
 */
function saveScene(version) {
  const { rows, layers = {}, ...rest } = state.scene;
  /** @type {(key: string, json: string) => string} */
  const member = (key, json) => `${JSON.stringify(key)}: ${json}`;
  /** @type {(lines: unknown[]) => string} */
  const table = (lines) => `[\n${lines.map((line) => JSON.stringify(line)).join(",\n")}\n]`;
  const settings = Object.entries({ version, ...rest }).flatMap(([key, value]) => (value === undefined ? [] : [member(key, JSON.stringify(value))]));
  const tables = Object.entries(layers).map(([name, layer]) => member(name, table(layer)));
  download("scene.overland", `{\n${[...settings, member("rows", table(rows)), member("layers", `{${tables.join(",\n")}}`)].join(",\n")}\n}\n`);
}

/** @param {number} version of the scene's format */
export function allowSaving(version) {
  /** @type {Record<string, () => Promise<void>>} */
  const exports = {
    Picture: async () => download("route.svg", await (await ask("picture", state.scene)).blob()),
    Rules: async () => download("rules.toml", state.checked.error ? state.scene.rules : await call("rules-file", state.scene)),
    async Map() {
      try {
        download("map.txt", await call("map-file", state.scene));
      } catch (error) {
        saveScene(version);
        notify(`${sentence(failureOf(error).message)} The whole scene was saved instead.`);
      }
    },
  };
  const select = byId("export", HTMLSelectElement);
  select.addEventListener("change", () => {
    attempt(exports[select.value]);
    select.value = "";
  });
  onClick("save", () => saveScene(version));
}
