// Where cells lie, on squares and on hexes. Neighbours are 1 apart until a camera scales them.

import { clamp, widthOf } from "./edits.js";
import { state } from "./store.js";

/** @import { Camera, Cell, Point } from "./types.js" */

/** A hex's lines are this far apart, and its corners this far from its centre. */
const [pitch, corner] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];

export const onHexes = () => state.looks.layout !== "square";

/**
 * Columns of hexes are rows with x and y swapped.
 * @param {Point} point
 * @returns {Point}
 */
const asRows = ([x, y]) => (state.looks.layout.endsWith("q") ? [y, x] : [x, y]);

/**
 * Returns 1 if a cell's row or column is shoved, and otherwise 0.
 * @param {Cell} cell
 */
const shove = (cell) => (asRows(cell)[1] + Number(state.looks.layout.startsWith("even"))) & 1;

/** @returns {Point} the map's width and height */
export function extent() {
  const { rows } = state.scene;
  const [along, lines] = asRows([widthOf(rows), rows.length]);
  return onHexes() ? asRows([along + 0.5, (lines - 1) * pitch + 2 * corner]) : [along, lines];
}

/**
 * @param {Cell} cell
 * @param {Camera} camera
 * @returns {Point}
 */
export function centerOf(cell, { size, left, top }) {
  const [along, line] = asRows(cell);
  const [x, y] = onHexes() ? asRows([along + 0.5 + shove(cell) / 2, corner + line * pitch]) : [along + 0.5, line + 0.5];
  return [left + x * size, top + y * size];
}

/**
 * Returns the cell at a point, on the map or not.
 * @param {Point} point
 * @param {Camera} camera
 * @returns {Cell}
 */
export function cellAt([x, y], camera) {
  const [along, down] = asRows([(x - camera.left) / camera.size, (y - camera.top) / camera.size]);
  if (!onHexes()) return [Math.floor(along), Math.floor(down)];
  const above = Math.floor((down - corner) / pitch);
  const [a, b] = [above, above + 1].map((line) => asRows([Math.floor(along - shove(asRows([0, line])) / 2), line]));
  const [toA, toB] = [a, b].map((cell) => Math.hypot(centerOf(cell, camera)[0] - x, centerOf(cell, camera)[1] - y));
  return toA <= toB ? a : b;
}

/**
 * Yields each cell that may show in a frame, or each stride-th in both directions.
 * @param {Camera} camera
 * @param {Point} frame
 * @returns {Generator<Cell>}
 */
export function* visibleCells(camera, [width, height], stride = 1) {
  const [left, top] = clamp(state.scene.rows, cellAt([-camera.size, -camera.size], camera));
  const [right, bottom] = clamp(state.scene.rows, cellAt([width + camera.size, height + camera.size], camera));
  for (let y = top - (top % stride); y <= bottom; y += stride) {
    for (let x = left - (left % stride); x <= right; x += stride) yield [x, y];
  }
}

const hexCorners = [0, 1, 2, 3, 4, 5].map((i) => /** @type {Point} */ ([corner * Math.sin((i * Math.PI) / 3), corner * Math.cos((i * Math.PI) / 3)]));

/**
 * Adds a cell's outline to a path.
 * @param {CanvasPath} path
 * @param {Cell} cell
 * @param {Camera} camera
 */
export function traceCell(path, cell, camera) {
  const [[x, y], { size }] = [centerOf(cell, camera), camera];
  if (!onHexes()) return path.rect(x - size / 2, y - size / 2, size, size);
  [...hexCorners, hexCorners[0]].map(asRows).forEach(([dx, dy], i) => path[i ? "lineTo" : "moveTo"](x + dx * size, y + dy * size));
}

/**
 * Returns the cells that the mover covers at a position. There are none for a point.
 * @param {Cell} at
 * @returns {Cell[]}
 */
export function bodyAt(at) {
  return (state.looks.body[onHexes() ? asRows(at)[1] & 1 : 0] ?? []).map(([dx, dy]) => [at[0] + dx, at[1] + dy]);
}

/**
 * Returns the ways that a mover can face, by name. On hexes each points two cells
 * ahead, since that offset, unlike a neighbour's, is the same wherever the start is dragged.
 * @returns {Map<string, Cell>}
 */
export function compass() {
  const names = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
  const unit = { size: 1, left: 0, top: 0 };
  /** @type {Cell[]} */
  const ways = onHexes()
    ? /** @type {Cell[]} */ ([[2, 0], [1, 2], [-1, 2], [-2, 0], [-1, -2], [1, -2]]).map(asRows)
    : [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
  return new Map(ways.map((way) => [names.at(Math.round((angleOf([0, 0], way, unit) * 4) / Math.PI)) ?? "", way]));
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @param {Camera} camera
 */
export function angleOf(from, to, camera) {
  const [a, b] = [centerOf(from, camera), centerOf(to, camera)];
  return Math.atan2(b[1] - a[1], b[0] - a[0]);
}
