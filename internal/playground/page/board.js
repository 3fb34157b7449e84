// Keeps the server's copy of the map in step with the page's, and asks questions about it.

import { Failure, call, post } from "./api.js";
import { widthOf } from "./edits.js";

/** @import { Scene } from "./types.js" */

const gone = 410;

/** @type {{id: string, rows: string[], rules: string} | undefined} */
let board;
/** @type {Promise<unknown>} */
let lastUpdate = Promise.resolve();

/**
 * Sends only the rows that changed, if the server has the rest.
 * @param {Scene} scene
 */
async function update({ rows, rules }) {
  const old = board;
  if (old?.rules === rules && old.rows === rows) return old.id;
  // If a request fails, what the server holds is unknown.
  board = undefined;
  if (old?.rules === rules && old.rows.length === rows.length && widthOf(old.rows) === widthOf(rows)) {
    const changed = [...rows.entries()].filter(([y, row]) => row !== old.rows[y]);
    await call("paint", { board: old.id, rows: Object.fromEntries(changed) });
    board = { ...old, rows };
  } else {
    board = { id: await call("board", { rows, rules, replaces: old?.id }), rows, rules };
  }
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
    const { from, to, budget, maxCost, closest } = scene;
    return post(name, { board: await updated, from, to, budget, maxCost, closest, ...more }, signal);
  };
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof Failure && error.status === gone)) throw error;
    board = undefined;
    return attempt();
  }
}
