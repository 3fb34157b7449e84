// Draws what stands on the map: the ends, the stops, blocked cells, the field's arrows and the cursor.

import { widthOf } from "./edits.js";
import { angleOf, bodyAt, centerOf, traceCell, visibleCells } from "./geometry.js";
import { blue, disc, finish, ink, markers, strokeMove, traceArrowhead, white } from "./pen.js";
import { state } from "./store.js";

/** @import { Pen } from "./pen.js" */
/** @import { Camera, Cell, Point } from "./types.js" */

/** A marker's radius is never less, however small the cells. */
export const smallestMarker = 7;
/** Where cells are smaller than this, only some have an arrow. */
const arrowSpacing = 20;

/** @type {(from: Point, angle: number, length: number) => Point} */
const ahead = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Float64Array} next
 */
export function drawArrows(pen, camera, next) {
  const [width, stride, path] = [widthOf(state.scene.rows), Math.ceil(arrowSpacing / camera.size), new Path2D()];
  const half = Math.min(camera.size * stride * 0.26, 12);
  for (const cell of visibleCells(camera, state.frame, stride)) {
    const to = next[cell[1] * width + cell[0]];
    if (!(to >= 0)) continue;
    const [center, angle] = [centerOf(cell, camera), angleOf(cell, [to % width, Math.floor(to / width)], camera)];
    path.moveTo(...ahead(center, angle, -half));
    path.lineTo(...ahead(center, angle, half));
    traceArrowhead(path, ahead(center, angle, half), angle, half * 0.7);
  }
  Object.assign(pen, { strokeStyle: "#1f2933a0", lineWidth: 1.4 }).stroke(path);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawMarks(pen, camera) {
  const { scene } = state;
  const { from, to, facing, within } = scene;
  const radius = Math.max(0.3 * camera.size, smallestMarker);
  pen.beginPath();
  for (const cell of [from, state.route.value?.to ?? to].flatMap(bodyAt)) traceCell(pen, cell, camera);
  finish(pen, "#1f293330", "", 0);
  if (within) {
    disc(pen, centerOf(to, camera), within * camera.size, "#ffc53130", "");
    finish(pen, "", ink, 1);
  }
  for (const kind of /** @type {const} */ (["block", "visit", "via"])) {
    scene[kind]?.forEach((cell, order) => markers[kind](pen, centerOf(cell, camera), radius, order));
  }
  markers.from(pen, centerOf(from, camera), radius);
  if (facing) {
    const [path, angle] = [new Path2D(), angleOf(from, [from[0] + facing[0], from[1] + facing[1]], camera)];
    traceArrowhead(path, ahead(centerOf(from, camera), angle, radius * 1.6), angle, radius * 0.7);
    strokeMove(pen, path, { color: ink, dash: [] }, Math.max(radius * 0.2, 2));
  }
  markers.to(pen, centerOf(to, camera), radius);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Cell} cursor
 */
export function drawCursor(pen, camera, cursor) {
  const [[x, y], { size }, side] = [centerOf(cursor, camera), camera, state.brushWidth];
  const [half, shift] = [Math.max((side * size) / 2, 3), side % 2 ? 0 : size / 2];
  pen.beginPath();
  if (side === 1 && size >= 6) traceCell(pen, cursor, camera);
  else pen.rect(x + shift - half, y + shift - half, 2 * half, 2 * half);
  finish(pen, "", white, 4);
  finish(pen, "", blue, 2);
}
