// Drawing on a canvas: the marks and lines that the map, its legend and the search share.

/** @import { Move, Point } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

// A map has the same colours in both themes, as it has in a saved picture.
export const white = "#ffffff";
export const ink = "#1f2933";
export const blue = "#1c6fe0";
export const red = "#d9341c";
const violet = "#7a3fc4";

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

/** @type {Record<"from" | "to" | "via" | "visit" | "block", (pen: Pen, at: Point, radius: number, order?: number) => void>} */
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
  via(pen, [x, y], radius, order = 0) {
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 3);
    finish(pen, violet, white, 1.5);
    write(pen, String(order + 1), [x, y], radius * 1.3, white);
  },
  visit(pen, [x, y], radius) {
    pen.beginPath();
    for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) pen.lineTo(x + 1.2 * radius * dx, y + 1.2 * radius * dy);
    pen.closePath();
    finish(pen, violet, white, 1.5);
  },
  block(pen, [x, y], radius) {
    disc(pen, [x, y], radius, red, white);
    Object.assign(pen, { fillStyle: white }).fillRect(x - 0.6 * radius, y - 0.16 * radius, 1.2 * radius, 0.32 * radius);
  },
};

/**
 * Adds an arrowhead to a path.
 * @param {Path2D} path
 * @param {Point} tip
 * @param {number} angle
 * @param {number} length
 */
export function traceArrowhead(path, [x, y], angle, length) {
  path.moveTo(x - length * Math.cos(angle - 0.65), y - length * Math.sin(angle - 0.65));
  path.lineTo(x, y);
  path.lineTo(x - length * Math.cos(angle + 0.65), y - length * Math.sin(angle + 0.65));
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
