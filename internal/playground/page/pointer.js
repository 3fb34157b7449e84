// Works the map by mouse, pen and touch. One pointer paints or drags an end; two, or another button, pan and zoom.

import { beginStroke, brushFor } from "./brushes.js";
import { camera, pan, zoom } from "./camera.js";
import { byId } from "./dom.js";
import { clamp, sameCell } from "./edits.js";
import { cellAt, centerOf } from "./geometry.js";
import { abandon } from "./history.js";
import { smallestMarker } from "./marks.js";
import { state, update } from "./store.js";

/** @import { Cell, Point } from "./types.js" */

const canvas = byId("map", HTMLCanvasElement);

/**
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @type {(a: Point, b: Point) => number} */
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} point */
function cellUnder(point) {
  const cell = cellAt(point, camera());
  return sameCell(cell, clamp(state.scene.rows, cell)) ? cell : undefined;
}

/**
 * Returns the end whose cell or marker is under a point. On a large map a marker covers many cells.
 * @param {Point} point
 */
function endUnder(point) {
  return /** @type {const} */ (["to", "from"]).find(
    (end) => sameCell(state.scene[end], cellUnder(point)) || gap(point, centerOf(state.scene[end], camera())) <= smallestMarker,
  );
}

/** @param {Cell | undefined} cursor */
export function moveCursor(cursor) {
  if (String(cursor) !== String(state.cursor)) update({ cursor });
}

export function followPointer() {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {((cell: Cell) => void) | undefined} */
  let stroke;

  canvas.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    const [cell, end] = [cellUnder(point), endUnder(point)];
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, point);
    moveCursor(cell);
    // The first finger of a pinch was not meant to paint.
    if (stroke) abandon(stroke);
    stroke = undefined;
    if (down.size > 1 || event.button !== 0) return;
    if (end) stroke = beginStroke(brushFor(end), state.scene[end]);
    else if (cell && state.brush !== "look") stroke = beginStroke(brushFor(), cell);
  });

  // A browser holds pointermove back until its next frame. The raw event lets the answer be in by then.
  const move = /** @type {"pointermove"} */ ("onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove");
  canvas.addEventListener(move, (event) => {
    const [point, before] = [pointOf(event), down.get(event.pointerId)];
    if (before) down.set(event.pointerId, point);
    if (stroke) {
      stroke(clamp(state.scene.rows, cellAt(point, camera())));
    } else if (before) {
      const other = [...down.values()].find((held) => held !== point);
      // Zooming about the other finger, and then panning, keeps the map under both.
      const factor = other ? gap(point, other) / Math.max(gap(before, other), 1) : 1;
      const [dx, dy] = point.map((at, axis) => (other ? (at - other[axis] - (before[axis] - other[axis]) * factor) / 2 : at - before[axis]));
      if (other) zoom(factor, other);
      pan(dx, dy);
    }
    moveCursor(cellUnder(point));
    canvas.classList.toggle("grab", endUnder(point) !== undefined || state.brush === "look");
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      stroke = undefined;
    });
  }
  // A finger leaves as soon as it lifts, and the read-out is still wanted.
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && moveCursor(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
