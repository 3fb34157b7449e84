// Draws a map's cells, shaded by a number for each. They are kept as a bitmap of a pixel a cell, so that a frame only stretches it.

import { make, rounded } from "./dom.js";
import { labelOf, widthOf } from "./edits.js";
import { centerOf, extent, onHexes, traceCell, visibleCells } from "./geometry.js";
import { finish, write } from "./pen.js";
import { same, state } from "./store.js";

/** @import { Pen } from "./pen.js" */
/** @import { Camera, Point, Shading } from "./types.js" */
/** @typedef {{shading: Shading, heat: string[], numbered: boolean}} Tint */

/** Cells of at least this many pixels get lines between them, and letters. */
export const detailedCell = 14;
/** Smaller hexes than this are drawn as squares, which is quicker and looks the same. */
const shapedHex = 7;
const unknown = { color: "#ffb8e4", ground: false, blocked: true, lettered: true };

/** @param {string} color as #rrggbb */
function channels(color) {
  return [1, 3, 5].map((i) => parseInt(color.slice(i, i + 2), 16));
}

/** @param {string} paper */
export function inkOn(paper) {
  const [red, green, blue] = channels(paper);
  return 299 * red + 587 * green + 114 * blue < 135000 ? "#ffffffc0" : "#1f2933c0";
}

/**
 * Returns a mix of two colours as one element of an image's pixels.
 * @param {string} under
 * @param {string} over
 * @param {number} share
 */
function pixelOf(under, over, share) {
  const top = channels(over);
  return new Uint32Array(Uint8Array.of(...channels(under).map((level, i) => level + (top[i] - level) * share), 255).buffer)[0];
}

/**
 * @param {Float64Array} values
 * @param {number} least is lowered to the least value if it is Infinity
 * @returns {Shading}
 */
export function shadingOf(values, least) {
  let [low, most] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > most) most = values[i];
  }
  return least === Infinity ? { values, least: low, most } : { values, least, most: Math.max(most, least) };
}

/** @type {{rows: string[], inputs: unknown[], kinds: Uint16Array}} */
let sorted = { rows: [], inputs: [], kinds: new Uint16Array() };

/** Returns the index of each cell's terrain, or one past the last for a symbol that the rules lack. */
export function terrainIndices() {
  const [{ rows }, { terrains }] = [state.scene, state.looks];
  const width = widthOf(rows);
  const inputs = [terrains, width, rows.length];
  if (!same(inputs, sorted.inputs)) sorted = { rows: [], inputs, kinds: new Uint16Array(width * rows.length) };
  if (rows === sorted.rows) return sorted.kinds;
  const indices = new Map(terrains.flatMap(({ symbols }, i) => symbols.map((symbol) => [symbol, i])));
  const others = [...terrains, { rest: true }].findIndex(({ rest }) => rest);
  rows.forEach((row, y) => {
    let i = y * width;
    if (row !== sorted.rows[y]) for (const symbol of row) sorted.kinds[i++] = indices.get(symbol) ?? others;
  });
  sorted.rows = rows;
  return sorted.kinds;
}

export const hasUnknownSymbols = () => terrainIndices().includes(state.looks.terrains.length);

const bitmap = { canvas: make("canvas"), image: new ImageData(1, 1), inputs: /** @type {unknown[]} */ ([]) };

/**
 * On ground the tint is strong. Other terrain must still show through, and so it is also paled where it has no value.
 * @param {Tint} [tint]
 */
function updateBitmap(tint) {
  const [{ rows }, { terrains }] = [state.scene, state.looks];
  const inputs = [rows, terrains, tint?.shading];
  if (same(inputs, bitmap.inputs)) return;
  bitmap.inputs = inputs;
  const [width, height] = [widthOf(rows), rows.length];
  if (bitmap.image.width !== width || bitmap.image.height !== height) {
    Object.assign(bitmap.canvas, { width, height });
    bitmap.image = new ImageData(width, height);
  }
  const [kinds, pixels, heat] = [terrainIndices(), new Uint32Array(bitmap.image.data.buffer), tint?.heat ?? []];
  const palettes = [...terrains, unknown].map(({ color, ground, blocked }) =>
    Uint32Array.of(pixelOf(color, "#f4f1ea", tint && !ground && !blocked ? 0.43 : 0), ...heat.map((band) => pixelOf(color, band, ground ? 0.6 : 0.2))),
  );
  const { values = new Float64Array(), least = 0, most = 0 } = tint?.shading ?? {};
  const scale = (heat.length - 1) / (most - least || 1);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = palettes[kinds[i]][tint && values[i] >= least ? 1 + Math.round((values[i] - least) * scale) : 0];
  }
  bitmap.canvas.getContext("2d")?.putImageData(bitmap.image, 0, 0);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Point} frame
 */
function drawHexes(pen, camera, frame) {
  const { data, width } = bitmap.image;
  for (const cell of visibleCells(camera, frame)) {
    const i = 4 * (cell[1] * width + cell[0]);
    pen.beginPath();
    traceCell(pen, cell, camera);
    pen.fillStyle = `rgb(${data[i]} ${data[i + 1]} ${data[i + 2]})`;
    pen.fill();
  }
}

/**
 * Draws the lines between cells, the letters that tell terrains apart without colour, and a layer's numbers.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Point} frame
 * @param {Tint} [tint]
 */
function drawDetail(pen, camera, frame, tint) {
  const [{ size }, { rows }, kinds] = [camera, state.scene, terrainIndices()];
  const cells = [...visibleCells(camera, frame)];
  const [width, height] = extent().map((side) => side * size);
  pen.beginPath();
  for (const [x, y] of cells) {
    if (onHexes()) {
      traceCell(pen, [x, y], camera);
      continue;
    }
    if (y === cells[0][1]) pen.rect(camera.left + x * size, camera.top, 0, height);
    if (x === cells[0][0]) pen.rect(camera.left, camera.top + y * size, width, 0);
  }
  finish(pen, "", onHexes() ? "#88888860" : "#88888838", 1);

  const [scale, offset] = size >= 28 ? [0.3, (onHexes() ? 0.24 : 0.3) * size] : [0.55, 0];
  const symbols = new Map([...new Set(cells.map(([, y]) => y))].map((y) => [y, [...rows[y]]]));
  for (const [x, y] of cells) {
    const i = y * bitmap.image.width + x;
    const { color, lettered } = state.looks.terrains[kinds[i]] ?? unknown;
    const [cx, cy] = centerOf([x, y], camera);
    const value = tint?.numbered ? tint.shading.values[i] : NaN;
    const label = labelOf(state.scene, symbols.get(y)?.[x] ?? "");
    if (lettered && Number(label) !== value && label.length * scale < 1.3) write(pen, label, [cx - offset, cy - offset], size * scale, inkOn(color));
    if (!Number.isNaN(value) && size >= 22) write(pen, rounded(value), [cx + size * 0.44, cy + size * 0.3], Math.max(size * 0.24, 9), inkOn(color), "right");
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Point} frame
 * @param {Tint} [tint]
 */
export function drawTerrain(pen, camera, frame, tint) {
  const { size, left, top } = camera;
  updateBitmap(tint);
  if (onHexes() && size >= shapedHex) {
    drawHexes(pen, camera, frame);
  } else {
    const [width, height] = extent();
    pen.imageSmoothingEnabled = size * devicePixelRatio < 1;
    pen.drawImage(bitmap.canvas, left, top, width * size, height * size);
  }
  if (size >= detailedCell) drawDetail(pen, camera, frame, tint);
}
