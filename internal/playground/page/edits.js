// Changes to a map's rows. Each returns new rows, and leaves those that it does not touch as they are.

/** @import { Cell, Description, Scene } from "./types.js" */
/** @typedef {Map<number, [first: number, end: number]>} Trail */

/** As a cost it changes nothing, and as a height it is level. */
const blankValue = 1;

/** @param {string[]} rows */
export function widthOf(rows) {
  return [...rows[0]].length;
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 */
export function symbolAt(rows, [x, y]) {
  return [...(rows[y] ?? "")][x];
}

/** The layer that every map has: its cells' own numbers. */
export const valueLayer = "value";

/**
 * Returns the number that a character of the rows stands for, or else the symbol itself.
 * @param {Scene} scene
 * @param {string} character
 */
export function labelOf({ tiles }, character) {
  return tiles?.[character]?.number ?? character;
}

/**
 * Makes the cells on a trail a number, and finds a character to stand for it if need be.
 * @param {Scene} scene
 * @param {Trail} trail
 * @param {number} value
 */
export function paintNumber({ rows, tiles }, trail, value) {
  const known = /^\d$/.test(String(value)) ? String(value) : Object.entries(tiles ?? {}).find(([, { number }]) => Number(number) === value)?.[0];
  if (known) return { rows: paintSymbols(rows, trail, known) };
  let code = 0x10fffd;
  while (tiles?.[String.fromCodePoint(code)]) code--;
  const character = String.fromCodePoint(code);
  return { rows: paintSymbols(rows, trail, character), tiles: { ...tiles, [character]: { number: String(value) } } };
}

/**
 * @param {Cell} a
 * @param {Cell | undefined} b
 */
export function sameCell(a, b) {
  return a[0] === b?.[0] && a[1] === b[1];
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @returns {Cell}
 */
export function clamp(rows, [x, y]) {
  return [Math.min(Math.max(x, 0), widthOf(rows) - 1), Math.min(Math.max(y, 0), rows.length - 1)];
}

/** @param {Description} looks */
export function groundOf({ terrains }) {
  return terrains.find(({ ground, symbols }) => ground && symbols.length > 0) ?? terrains.find(({ symbols }) => symbols.length > 0);
}

/**
 * Returns the cells that a square brush passes over on a line, by row.
 * @param {string[]} rows
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} side
 * @returns {Trail}
 */
export function trailOf(rows, from, to, side) {
  /** @type {Trail} */
  const trail = new Map();
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  for (let step = 0; step <= steps; step++) {
    const [left, top] = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps) - ((side - 1) >> 1));
    for (let y = Math.max(top, 0); y < Math.min(top + side, rows.length); y++) {
      const [first, end] = trail.get(y) ?? [Infinity, 0];
      trail.set(y, [Math.min(first, Math.max(left, 0)), Math.max(end, left + side)]);
    }
  }
  return trail;
}

/**
 * @param {Trail} trail
 * @param {Cell} cell
 */
export function onTrail(trail, [x, y]) {
  const [first, end] = trail.get(y) ?? [0, 0];
  return first <= x && x < end;
}

/**
 * @param {string[]} rows
 * @param {Trail} trail
 * @param {string} symbol
 */
export function paintSymbols(rows, trail, symbol) {
  return rows.map((row, y) => (trail.has(y) ? [...row].fill(symbol, ...(trail.get(y) ?? [])).join("") : row));
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Trail} trail
 * @param {number} value
 */
export function paintLayer(scene, name, trail, value) {
  const { layers } = withLayer(scene, name);
  return { ...layers, [name]: layers[name].map((row, y) => (trail.has(y) ? [...row].fill(value, ...(trail.get(y) ?? [])) : row)) };
}

/**
 * Adds a layer if the scene lacks it.
 * @param {Scene} scene
 * @param {string} name
 */
export function withLayer({ rows, layers = {} }, name) {
  if (Object.hasOwn(layers, name)) return { layers };
  /** @type {number[]} */
  const row = Array(widthOf(rows)).fill(blankValue);
  return { layers: { ...layers, [name]: rows.map(() => row) } };
}

/**
 * @param {Scene} scene
 * @param {number} width
 * @param {number} height
 * @param {string} ground fills new cells
 * @returns {Scene}
 */
export function resize(scene, width, height, ground) {
  /** @type {<T>(rows: Iterable<T>[], blank: T) => T[][]} */
  const fit = (rows, blank) =>
    Array.from({ length: height }, (_, y) => {
      const old = [...(rows[y] ?? [])];
      return Array.from({ length: width }, (_, x) => old[x] ?? blank);
    });
  const rows = fit(scene.rows, ground).map((row) => row.join(""));
  const layers = Object.fromEntries(Object.entries(scene.layers ?? {}).map(([name, layer]) => [name, fit(layer, blankValue)]));
  const [via, visit, block] = [scene.via, scene.visit, scene.block].map((cells) => cells?.filter(([x, y]) => x < width && y < height));
  return { ...scene, rows, layers, via, visit, block, from: clamp(rows, scene.from), to: clamp(rows, scene.to) };
}
