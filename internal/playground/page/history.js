// Every change to the scene goes through here, so that it can be undone.

import { byId, onClick } from "./dom.js";
import { state, update, view } from "./store.js";

/** @import { Scene } from "./types.js" */

const mostUndos = 200;
/** @type {Scene[]} */
let past = [];
/** @type {Scene[]} */
let future = [];
/** @type {unknown} */
let lastGesture;

/**
 * Compares parts of scenes. Rows that are the same object are not looked into.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function equal(a, b) {
  if (a === b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => equal(a[key], b[key]));
}

/**
 * Changes the scene, unless it is so already. Changes in a row by the same gesture are undone together.
 * @param {Partial<Scene>} change
 * @param {unknown} [gesture]
 */
export function edit(change, gesture) {
  const news = Object.entries(change).filter(([key, value]) => !equal(value, state.scene[/** @type {keyof Scene} */ (key)]));
  if (news.length > 0) record({ ...state.scene, ...Object.fromEntries(news) }, gesture);
}

/**
 * Puts another scene in place, with nothing left over from the last.
 * @param {Scene} scene
 */
export function begin(scene) {
  if (!equal(scene, state.scene)) record(scene);
  update({ camera: undefined, cursor: undefined, brush: "terrain 1", brushWidth: 1, resource: 0, wave: 0 });
}

/**
 * @param {Scene} scene
 * @param {unknown} [gesture]
 */
function record(scene, gesture) {
  if (gesture === undefined || gesture !== lastGesture) past = [...past.slice(1 - mostUndos), state.scene];
  [future, lastGesture] = [[], gesture];
  update({ scene });
}

export function endGesture() {
  lastGesture = undefined;
}

/**
 * Takes back what a gesture has done so far.
 * @param {unknown} gesture
 */
export function abandon(gesture) {
  if (gesture === lastGesture) travel(past, []);
}

/**
 * @param {Scene[]} source
 * @param {Scene[]} target
 */
function travel(source, target) {
  const scene = source.pop();
  if (!scene) return;
  target.push(state.scene);
  endGesture();
  update({ scene: { ...scene, stepping: state.scene.stepping } });
}

const undo = () => travel(past, future);
const redo = () => travel(future, past);

/** @param {Scene} [earlier] what Undo leads back to at first */
export function showHistory(earlier) {
  past = earlier ? [earlier] : [];
  onClick("undo", undo);
  onClick("redo", redo);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const typing = event.target instanceof Element && event.target.matches("textarea, input[type=number]");
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || typing) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  view(
    () => [state.scene],
    () => {
      byId("undo", HTMLButtonElement).disabled = past.length === 0;
      byId("redo", HTMLButtonElement).disabled = future.length === 0;
    },
  );
}
