// Keeps the server's copy of the map in step with the page's, and asks questions about it.

import { Failure, call, post } from "./api.js";
import { widthOf } from "./edits.js";
import { same } from "./store.js";

/** @import { Scene } from "./types.js" */

const gone = 410;

/** @type {({id: string} & Pick<Scene, "rows" | "tiles" | "layers" | "rules">) | undefined} */
let board;
/** @type {Promise<unknown>} */
let lastUpdate = Promise.resolve();

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Row[] | undefined} old
 */
function changedRows(rows, old) {
  return Object.fromEntries([...rows.entries()].filter(([y, row]) => row !== old?.[y]));
}

/** @param {Pick<Scene, "rows" | "tiles" | "layers" | "rules">} scene */
function shapeOf({ rows, tiles, layers = {}, rules }) {
  return [rules, tiles, rows.length, widthOf(rows), ...Object.keys(layers)];
}

/**
 * Sends only the rows that changed, if the server has the rest.
 * @param {Scene} scene
 */
async function update({ rows, tiles, layers, rules }) {
  const [old, wanted] = [board, { rows, tiles, layers, rules }];
  // If a request fails, what the server holds is unknown.
  board = undefined;
  const fits = old && same(shapeOf(wanted), shapeOf(old));
  if (fits && (rows !== old.rows || layers !== old.layers)) {
    const changedLayers = Object.entries(layers ?? {}).map(([name, layer]) => [name, changedRows(layer, old.layers?.[name])]);
    await call("paint", { board: old.id, rows: changedRows(rows, old.rows), layers: Object.fromEntries(changedLayers) });
  }
  board = { ...wanted, id: fits ? old.id : await call("board", { ...wanted, replaces: old?.id }) };
  return board.id;
}

/**
 * @param {string} name
 * @param {Scene} scene
 * @param {AbortSignal} [signal]
 * @param {object} [more] fields to add to the scene's settings, or to put in their place
 */
export async function ask(name, scene, signal, more) {
  const attempt = async () => {
    // Updates go one at a time, and are never cut off.
    const updated = lastUpdate.then(() => (signal?.aborted ? undefined : update(scene)));
    lastUpdate = updated.catch(() => {});
    const { rows, tiles, layers, rules, note, ...settings } = scene;
    return post(name, { board: await updated, ...settings, ...more }, signal);
  };
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof Failure && error.status === gone)) throw error;
    board = undefined;
    return attempt();
  }
}
