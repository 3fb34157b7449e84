// The page's state, and who is told when it changes.

/** @import { State } from "./types.js" */

/** @type {Readonly<State>} */
export const state = {
  scene: { rows: ["."], rules: "", from: [0, 0], to: [0, 0] },
  soundRules: "",
  looks: { terrains: [], moves: [], resources: [], layout: "square", layers: [], body: [] },
  checked: {},
  route: {},
  why: {},
  reach: {},
  tradeoff: {},
  searches: {},
  retries: 0,
  brush: "terrain 1",
  brushWidth: 1,
  brushValue: 1,
  camera: undefined,
  frame: [0, 0],
  pressed: false,
  pointedBudget: undefined,
  cursor: undefined,
  resource: 0,
  wave: 0,
  dark: false,
  resizes: 0,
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
