// Drawing on a canvas: the marks and lines that the map, its legend and the search share.

import { distance } from "./edits.js";

/** @import { Cell, Move } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {[x: number, y: number]} Point */

// A map has the same colours in both themes, as it has in a saved picture.
export const white = "#ffffff";
export const ink = "#1f2933";
export const blue = "#1c6fe0";

/**
 * Clears a canvas at a size in CSS pixels, sharp on any screen.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function penFor(canvas, width, height) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [across, down] = [width, height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineCap = pen.lineJoin = "round";
  pen.textBaseline = "middle";
  return pen;
}

/** @param {"soft" | "line" | "card" | "control"} name */
export function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {number} size
 * @param {string} color
 * @param {CanvasTextAlign} [align]
 */
export function write(pen, text, [x, y], size, color, align = "center") {
  Object.assign(pen, { font: `500 ${size}px system-ui, sans-serif`, fillStyle: color, textAlign: align });
  pen.fillText(text, x, y + size * 0.06);
}

/**
 * Fills and outlines the current path. An empty colour leaves that part out.
 * @param {Pen} pen
 * @param {string} fill
 * @param {string} edge
 * @param {number} width
 */
export function finish(pen, fill, edge, width) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: width });
  if (fill) pen.fill();
  if (edge) pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {Point} at
 * @param {number} radius
 * @param {string} fill
 * @param {string} edge
 */
export function disc(pen, [x, y], radius, fill, edge) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  finish(pen, fill, edge, Math.max(radius * 0.16, 1.5));
}

/** @type {Record<"from" | "to", (pen: Pen, at: Point, radius: number) => void>} */
export const markers = {
  from: (pen, at, radius) => disc(pen, at, radius * 0.9, ink, white),
  to(pen, [x, y], radius) {
    pen.beginPath();
    for (let i = 0; i < 10; i++) {
      const reach = radius * (i % 2 ? 0.58 : 1.2);
      pen.lineTo(x + reach * Math.sin((i * Math.PI) / 5), y - reach * Math.cos((i * Math.PI) / 5));
    }
    pen.closePath();
    finish(pen, "#ffc531", ink, Math.max(radius * 0.11, 1.2));
  },
};

/**
 * @param {Cell} cell
 * @param {number} size
 * @returns {Point}
 */
export function centerOf([x, y], size) {
  return [(x + 0.5) * size, (y + 0.5) * size];
}

/**
 * Adds a move to a path that is at its start: a line to the next cell, and an arc to any other.
 * @param {Path2D} path
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} size of a cell
 * @param {number} width of the map, in cells
 */
export function traceMove(path, from, to, size, width) {
  const [x, y] = centerOf(to, size);
  if (distance(from, to) <= 1) return path.lineTo(x, y);
  const [dx, dy] = [(to[0] - from[0]) * size, (to[1] - from[1]) * size];
  const bow = Math.min(0.4, Math.max(1.6 * size, 28) / Math.hypot(dx, dy));
  // The arc bows upwards or to the right, unless that would take it off the map.
  let side = (dx === 0 ? dy > 0 : dx > 0) ? 1 : -1;
  if (y - dy / 2 - (side * bow * dx) / 2 < 0 || x - dx / 2 + (side * bow * dy) / 2 > width * size) side = -side;
  path.quadraticCurveTo(x - dx / 2 + side * bow * dy, y - dy / 2 - side * bow * dx, x, y);
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {Pick<Move, "color" | "dash">} move
 * @param {number} width
 */
export function strokeMove(pen, path, move, width) {
  Object.assign(pen, { strokeStyle: white, lineWidth: width * 1.7 });
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: move.color, lineWidth: width });
  pen.setLineDash(move.dash.map((length) => length * width));
  pen.stroke(path);
  pen.setLineDash([]);
}
