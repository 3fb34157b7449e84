// The page's state, its history, and who is told when it changes.

/** @import { Scene, State } from "./types.js" */

/** @type {Readonly<State>} */
export const state = {
  scene: { rows: ["."], rules: "", from: [0, 0], to: [0, 0] },
  looks: { terrains: [], moves: [], resources: [] },
  checked: {},
  route: {},
  why: {},
  reach: {},
  tradeoff: {},
  searches: {},
  brush: 1,
  cursor: undefined,
  resource: 0,
  wave: 0,
  dark: false,
  layout: 0,
};

/** @type {(() => void)[]} */
const followers = [];
/** @type {(() => void)[]} */
const views = [];
let followSoon = false;
let drawSoon = false;

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  if (!followSoon) {
    followSoon = true;
    queueMicrotask(() => {
      followSoon = false;
      for (const follower of followers) follower();
    });
  }
  if (!drawSoon) {
    drawSoon = true;
    requestAnimationFrame(() => {
      drawSoon = false;
      for (const draw of views) draw();
    });
  }
}

/**
 * @param {unknown[]} a
 * @param {unknown[] | undefined} b
 */
export function same(a, b) {
  return a.length === b?.length && a.every((item, i) => item === b[i]);
}

/**
 * Runs a function straight after every change.
 * @param {() => void} follower
 */
export function follow(follower) {
  followers.push(follower);
}

/**
 * Draws a part of the page in the next frame after its inputs change.
 * @param {() => unknown[]} inputs
 * @param {() => void} draw
 */
export function view(inputs, draw) {
  /** @type {unknown[] | undefined} */
  let drawn;
  views.push(() => {
    const now = inputs();
    if (same(now, drawn)) return;
    drawn = now;
    draw();
  });
}

const mostUndos = 200;
/** @type {{past: Scene[], future: Scene[]}} */
export const timeline = { past: [], future: [] };
/** @type {unknown} */
let lastGesture;

/**
 * Changes the scene so that it can be undone. Changes in a row by the same gesture are undone together.
 * @param {Partial<Scene>} change
 * @param {unknown} [gesture]
 */
export function edit(change, gesture) {
  replace({ ...state.scene, ...change }, gesture);
}

/**
 * @param {Scene} scene
 * @param {unknown} [gesture]
 */
export function replace(scene, gesture) {
  if (gesture === undefined || gesture !== lastGesture) timeline.past = [...timeline.past.slice(1 - mostUndos), state.scene];
  lastGesture = gesture;
  timeline.future = [];
  update({ scene });
}

export function endGesture() {
  lastGesture = undefined;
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
  update({ scene });
}

export const undo = () => travel(timeline.past, timeline.future);
export const redo = () => travel(timeline.future, timeline.past);
