// Chooses what shades the map: the layer that is being painted, or else the reach or the field, or else the first layer that the rules read.

import { brushFor } from "./brushes.js";
import { widthOf } from "./edits.js";
import { state } from "./store.js";
import { shadingOf } from "./terrain.js";

/** @import { Shading } from "./types.js" */

/** @type {{rows: number[][], shading: Shading} | undefined} */
let lastLayer;

/** @param {number[][]} rows */
function shadingOfLayer(rows) {
  if (lastLayer?.rows !== rows) {
    const values = new Float64Array(rows.length * rows[0].length);
    rows.forEach((row, y) => values.set(row, y * row.length));
    lastLayer = { rows, shading: shadingOf(values, Infinity) };
  }
  return lastLayer.shading;
}

/** @returns {{name: string, shading: Shading, numbered: boolean} | undefined} */
export function shown() {
  const { scene, looks, reach } = state;
  const name = brushFor().layer ?? (scene.hideReach ? looks.layers[0] : undefined);
  const layer = Object.entries(scene.layers ?? {}).find(([other]) => other === name);
  if (layer) return { name: layer[0], shading: shadingOfLayer(layer[1]), numbered: true };
  const shading = currentReach();
  if (shading && !scene.hideReach) return { name: reach.value?.next ? "cost to the goal" : "cost", shading, numbered: false };
}

/** Returns the reach or the field, unless it is of a map of another size. */
export function currentReach() {
  const [{ rows }, { value }] = [state.scene, state.reach];
  return value?.values.length === widthOf(rows) * rows.length ? value : undefined;
}
