// Zooms and pans the map.

import { byId, onClick } from "./dom.js";
import { centerOf, extent } from "./geometry.js";
import { state, update, view } from "./store.js";

/** @import { Camera, Cell, Point } from "./types.js" */

const largestCell = 72;
/** The zoom buttons are shown if the whole map has smaller cells than this. */
const smallCell = 14;
export const zoomStep = 2;
/** Room around the map for a marker that is wider than its cell. */
const margin = 8;

function fittingSize() {
  const size = Math.min(...extent().map((side, axis) => (state.frame[axis] - 2 * margin) / side), largestCell);
  return size >= 8 ? Math.floor(size) : Math.max(size, 0.01);
}

/**
 * Returns the camera in force, which never shows less of the map than it could.
 * @returns {Camera}
 */
export function camera() {
  const wanted = state.camera ?? { size: 0, left: 0, top: 0 };
  const size = Math.max(wanted.size, fittingSize());
  const [left, top] = [wanted.left, wanted.top].map((edge, axis) => {
    const spare = state.frame[axis] - extent()[axis] * size;
    return spare >= 2 * margin ? Math.floor(spare / 2) : Math.min(Math.max(edge, spare - margin), margin);
  });
  return { size, left, top };
}

/**
 * Zooms about a point of the frame, and reports whether that changed anything.
 * @param {number} factor
 * @param {Point} [about]
 */
export function zoom(factor, [x, y] = [state.frame[0] / 2, state.frame[1] / 2]) {
  const old = camera();
  const size = Math.min(Math.max(old.size * factor, fittingSize()), largestCell);
  const scale = size / old.size;
  update({ camera: size > fittingSize() ? { size, left: x - (x - old.left) * scale, top: y - (y - old.top) * scale } : undefined });
  return size !== old.size;
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  const { size, left, top } = camera();
  if (state.camera) update({ camera: { size, left: left + dx, top: top + dy } });
}

/**
 * Pans just enough to show a cell.
 * @param {Cell} cell
 */
export function reveal(cell) {
  const { size } = camera();
  const [dx, dy] = centerOf(cell, camera()).map((at, axis) => Math.min(Math.max(at, size), state.frame[axis] - size) - at);
  pan(dx, dy);
}

export function allowZooming() {
  const frame = byId("map-frame", HTMLElement);
  new ResizeObserver(() => update({ frame: [frame.clientWidth, frame.clientHeight] })).observe(frame);
  byId("map", HTMLElement).addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      // A touchpad's pinch comes as a wheel with Ctrl. With no more to zoom out, the wheel scrolls the page.
      if (zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 250)), [event.offsetX, event.offsetY]) || state.camera || event.ctrlKey) event.preventDefault();
    },
    { passive: false },
  );
  onClick("zoom-in", () => zoom(zoomStep));
  onClick("zoom-out", () => zoom(1 / zoomStep));
  onClick("zoom-fit", () => zoom(0));
  view(
    () => [state.camera === undefined, state.frame, ...extent()],
    () => {
      frame.style.setProperty("--shape", extent().join(" / "));
      byId("zoom", HTMLElement).hidden = !state.camera && fittingSize() >= smallCell;
    },
  );
}
