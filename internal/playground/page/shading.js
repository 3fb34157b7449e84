// Chooses what shades the map: the layer that is being painted, or else the reach or the field, or else the first layer that the rules read.

import { brushFor } from "./brushes.js";
import { labelOf, valueLayer, widthOf } from "./edits.js";
import { state } from "./store.js";
import { shadingOf } from "./terrain.js";

/** @import { Shading } from "./types.js" */

/** @type {{source: unknown, shading: Shading} | undefined} */
let last;

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number[]} numbersOf
 */
function shadingOfRows(rows, numbersOf) {
  if (last?.source !== rows) {
    const width = widthOf(state.scene.rows);
    const values = new Float64Array(rows.length * width);
    rows.forEach((row, y) => values.set(numbersOf(row), y * width));
    last = { source: rows, shading: shadingOf(values, Infinity) };
  }
  return last.shading;
}

/** @param {string} character has NaN if it is only a symbol, or a number that cannot be shaded */
function numberOf(character) {
  const number = parseFloat(labelOf(state.scene, character));
  return Number.isFinite(number) ? number : NaN;
}

/** @returns {{name: string, shading: Shading, numbered: boolean} | undefined} */
export function shown() {
  const { scene, looks, reach } = state;
  const name = brushFor().layer ?? (scene.hideReach ? looks.layers[0] : undefined);
  const layer = Object.entries(scene.layers ?? {}).find(([other]) => other === name);
  if (layer) return { name: layer[0], shading: shadingOfRows(layer[1], (row) => row), numbered: true };
  if (name === valueLayer) return { name, shading: shadingOfRows(scene.rows, (row) => Array.from(row, numberOf)), numbered: true };
  const shading = currentReach();
  if (shading && !scene.hideReach) return { name: reach.value?.next ? "cost to the goal" : "cost", shading, numbered: false };
}

/** Returns the reach or the field, unless it is of a map of another size. */
export function currentReach() {
  const [{ rows }, { value }] = [state.scene, state.reach];
  return value?.values.length === widthOf(rows) * rows.length ? value : undefined;
}
