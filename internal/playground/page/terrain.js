// Draws a map's cells. They are kept as bitmaps of a pixel a cell, so that a frame only stretches them.

import { groundOf, widthOf } from "./edits.js";
import { centerOf, finish, write } from "./pen.js";
import { same, state } from "./store.js";

/** @import { Pen } from "./pen.js" */
/** @import { Reach } from "./types.js" */

/** Cells of at least this many pixels get lines between them, and letters. */
export const detailedCell = 14;
const unknownColor = "#ffb8e4";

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
 * Returns a colour as one element of an image's pixels.
 * @param {string} color
 */
function pixelOf(color) {
  return new Uint32Array(Uint8Array.of(...channels(color), 255).buffer)[0];
}

export function terrainsBySymbol() {
  return new Map(state.looks.terrains.flatMap((terrain) => terrain.symbols.map((symbol) => [symbol, terrain])));
}

class Bitmap {
  canvas = document.createElement("canvas");
  image = new ImageData(1, 1);
  pixels = new Uint32Array(1);
  /** @type {unknown[]} */
  inputs = [];

  /**
   * Starts afresh if the inputs or the map's size changed, and reports whether it did.
   * @param {unknown[]} inputs
   */
  renew(...inputs) {
    const [width, height] = [widthOf(state.scene.rows), state.scene.rows.length];
    if (same([width, height, ...inputs], this.inputs)) return false;
    this.inputs = [width, height, ...inputs];
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    return true;
  }

  commit() {
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  /**
   * @param {Pen} pen
   * @param {number} size
   */
  draw(pen, size) {
    pen.imageSmoothingEnabled = size * devicePixelRatio < 2;
    pen.drawImage(this.canvas, 0, 0, this.canvas.width * size, this.canvas.height * size);
  }
}

const cells = new Bitmap();
const heat = new Bitmap();
/** @type {string[]} */
let rowsDrawn = [];

/**
 * @param {Pen} pen
 * @param {number} size of a cell
 */
export function drawCells(pen, size) {
  const { rows } = state.scene;
  if (cells.renew(state.looks)) rowsDrawn = [];
  if (rows !== rowsDrawn) {
    const pixels = new Map([...terrainsBySymbol()].map(([symbol, terrain]) => [symbol, pixelOf(terrain.color)]));
    const unknown = pixelOf(unknownColor);
    rows.forEach((row, y) => {
      if (row === rowsDrawn[y]) return;
      let i = y * cells.image.width;
      for (const symbol of row) cells.pixels[i++] = pixels.get(symbol) ?? unknown;
    });
    rowsDrawn = rows;
    cells.commit();
  }
  cells.draw(pen, size);
}

/**
 * Tints the cells in reach. On ground the tint is strong; other terrain must still show through,
 * and so it is also paled where it is out of reach.
 * @param {Pen} pen
 * @param {number} size
 * @param {Reach} reach
 * @param {string[]} colors
 */
export function drawHeat(pen, size, reach, colors) {
  if (heat.renew(reach, state.looks) && reach.costs.length === heat.pixels.length) {
    const ground = pixelOf(groundOf(state.looks).color);
    const blocked = new Set(state.looks.terrains.filter((terrain) => terrain.blocked).map(({ color }) => pixelOf(color)));
    const bands = colors.map(pixelOf);
    const scale = (bands.length - 1) / (reach.dearest || 1);
    const bytes = heat.image.data;
    for (let i = 0; i < reach.costs.length; i++) {
      const under = cells.pixels[i];
      if (reach.costs[i] >= 0) {
        heat.pixels[i] = bands[Math.round(reach.costs[i] * scale)];
        bytes[4 * i + 3] = under === ground ? 150 : 50;
      } else if (under !== ground && !blocked.has(under)) {
        heat.pixels[i] = ground;
        bytes[4 * i + 3] = 110;
      }
    }
    heat.commit();
  }
  heat.draw(pen, size);
}

/**
 * Draws the lines between cells, and the letters that tell terrains apart without colour.
 * @param {Pen} pen
 * @param {number} size
 */
export function drawDetail(pen, size) {
  if (size < detailedCell) return;
  const { rows } = state.scene;
  const [width, height] = [widthOf(rows) * size, rows.length * size];
  pen.beginPath();
  for (let x = 0; x <= width; x += size) pen.rect(x, 0, 0, height);
  for (let y = 0; y <= height; y += size) pen.rect(0, y, width, 0);
  finish(pen, "", "#88888838", 1);

  const terrains = terrainsBySymbol();
  const [scale, offset] = size >= 28 ? [0.3, 0.3 * size] : [0.55, 0];
  rows.forEach((row, y) =>
    [...row].forEach((symbol, x) => {
      const terrain = terrains.get(symbol);
      if (terrain && !terrain.lettered) return;
      const [cx, cy] = centerOf([x, y], size);
      write(pen, symbol, [cx - offset, cy - offset], size * scale, inkOn(terrain ? terrain.color : unknownColor));
    }),
  );
}
