// Changes to a map's rows. Each returns new rows, and leaves those that it does not touch as they are.

/** @import { Cell, Description, Scene } from "./types.js" */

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

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function distance(a, b) {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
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
  return terrains.find((terrain) => terrain.ground) ?? terrains[0];
}

/**
 * Paints a line of squares, each reaching radius cells from its middle. It returns the same rows if nothing changed.
 * @param {string[]} rows
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} radius
 * @param {string} symbol
 */
export function paint(rows, from, to, radius, symbol) {
  /** @type {Map<number, string[]>} */
  const touched = new Map();
  const steps = Math.max(distance(from, to), 1);
  for (let step = 0; step <= steps; step++) {
    const [x, y] = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
    for (let row = Math.max(y - radius, 0); row <= Math.min(y + radius, rows.length - 1); row++) {
      const cells = touched.get(row) ?? [...rows[row]];
      touched.set(row, cells.fill(symbol, Math.max(x - radius, 0), x + radius + 1));
    }
  }
  const painted = rows.map((row, y) => touched.get(y)?.join("") ?? row);
  return painted.some((row, y) => row !== rows[y]) ? painted : rows;
}

/**
 * @param {Scene} scene
 * @param {number} width
 * @param {number} height
 * @param {string} ground fills new cells
 * @returns {Partial<Scene>}
 */
export function resize(scene, width, height, ground) {
  const rows = Array.from({ length: height }, (_, y) => {
    const kept = [...(scene.rows[y] ?? "")].slice(0, width);
    return kept.join("") + ground.repeat(width - kept.length);
  });
  return { rows, from: clamp(rows, scene.from), to: clamp(rows, scene.to) };
}

/**
 * Turns every symbol that the rules lack into ground. It returns the same rows if there is none.
 * @param {string[]} rows
 * @param {Description} looks
 */
export function withoutUnknown(rows, looks) {
  const known = new Set(looks.terrains.flatMap((terrain) => terrain.symbols));
  const ground = groundOf(looks).symbols[0];
  const mended = rows.map((row) => Array.from(row, (symbol) => (known.has(symbol) ? symbol : ground)).join(""));
  return mended.some((row, y) => row !== rows[y]) ? mended : rows;
}
