// Keeps the scene in the browser as it changes. Each tab has a record of its own, which its place in the history names.

import { notify } from "./dom.js";
import { follow, state } from "./store.js";

/** @import { Scene } from "./types.js" */
/** @typedef {{scene: Scene, soundRules: string}} Kept */

const mostKept = 20;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

async function openDatabase() {
  // Two sites on one host keep their scenes apart.
  const request = indexedDB.open(`overland ${new URL(".", location.href).pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore("scenes").createIndex("time", "time");
  return resultOf(request);
}

const database = await openDatabase().catch(() => undefined);

/** @returns {Promise<{own?: Kept, latest?: Kept}>} what this tab had before a reload, and what any tab had last */
export async function keptScenes() {
  const store = database?.transaction("scenes", "readwrite").objectStore("scenes");
  if (!store) return {};
  const tabs = await resultOf(store.index("time").getAllKeys());
  const [own, latest] = await Promise.all([history.state?.tab, tabs.at(-1)].map((tab) => tab && resultOf(store.get(tab))));
  for (const tab of tabs.slice(0, -mostKept)) if (tab !== history.state?.tab) store.delete(tab);
  return { own, latest };
}

export function keepScene() {
  // A new record after each load, or a duplicated tab would write over its twin's.
  const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let [kept, warned] = [state.scene, false];
  const warn = () => {
    if (!warned) notify("This browser will not keep your work. Use Save before you leave.");
    warned = true;
  };
  const keep = () => {
    if (state.scene === kept) return;
    kept = state.scene;
    if (!database) return warn();
    if (history.state?.tab !== tab) history.replaceState({ tab }, "");
    const transaction = Object.assign(database.transaction("scenes", "readwrite"), { onabort: warn });
    transaction.objectStore("scenes").put({ scene: kept, soundRules: state.soundRules, time: Date.now() }, tab);
    transaction.commit();
  };
  // A drag is kept when it ends, since copying a large map would slow each frame.
  follow(() => state.pressed || keep());
  addEventListener("pagehide", keep);
}
