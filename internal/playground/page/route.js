// Draws a route: its moves, which way they go, and what is left along it.

import { sameCell } from "./edits.js";
import { centerOf } from "./geometry.js";
import { disc, finish, ink, strokeMove, traceArrowhead, white, write } from "./pen.js";
import { state } from "./store.js";
import { detailedCell } from "./terrain.js";

/** @import { Pen } from "./pen.js" */
/** @import { Camera, Cell, Point, Route, Step } from "./types.js" */
/** @typedef {Step & {from: Cell}} Leg */

/** @type {(a: Point, b: Point) => boolean} whether a line is wholly past one edge of the frame */
const outOfSight = (a, b) => state.frame.some((side, axis) => Math.max(a[axis], b[axis]) < -40 || Math.min(a[axis], b[axis]) > side + 40);

/**
 * A move is a straight line over the cells that it crosses. A link, which crosses none, is an arc. Two moves that undo each other keep to the right.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Leg[]} legs
 */
function drawMoves(pen, camera, legs) {
  const { size } = camera;
  const detailed = size >= detailedCell;
  const made = new Set(detailed ? legs.map(({ from, to }) => `${from} ${to}`) : []);
  const width = Math.min(Math.max(size * 0.13, 2.2), 5);
  for (const move of state.looks.moves) {
    const [line, heads] = [new Path2D(), new Path2D()];
    let [joined, lastAngle] = [false, NaN];
    for (const { move: name, from, to } of legs) {
      const [a, b] = [centerOf(from, camera), centerOf(to, camera)];
      if (name !== move.name || (outOfSight(a, b) && !move.link)) {
        [joined, lastAngle] = [false, NaN];
        continue;
      }
      if (sameCell(from, to)) {
        disc(pen, a, Math.max(size * 0.38, 4), "", "");
        finish(pen, "", move.color, width * 0.7);
        continue;
      }
      const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
      const [angle, length] = [Math.atan2(dy, dx), Math.hypot(dx, dy)];
      /** @type {(share: number, right: number) => Point} a point some share of the way along, and some pixels to the right */
      const at = (share, right) => [a[0] + dx * share - (dy * right) / length, a[1] + dy * share + (dx * right) / length];
      const aside = move.link ? 0.15 * length : detailed && made.has(`${to} ${from}`) ? 0.17 * size : 0;
      const inset = move.link ? 0 : aside / length;
      if (!joined) line.moveTo(...a);
      if (move.link) {
        line.quadraticCurveTo(...at(0.5, 2 * aside), ...b);
      } else {
        line.lineTo(...at(inset, aside));
        line.lineTo(...at(1 - inset, aside));
      }
      const turned = !(Math.abs(angle - lastAngle) < 0.01);
      if (detailed && turned) traceArrowhead(heads, at(0.5 + (0.09 * size) / length, aside), angle, Math.min(size * 0.24, 11));
      [joined, lastAngle] = [true, angle];
    }
    strokeMove(pen, line, move, width);
    pen.lineWidth = width * 0.75;
    pen.stroke(heads);
  }
}

/**
 * Writes what is left on each cell where it changes, if it fits there.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Leg[]} legs
 */
function drawAmounts(pen, camera, legs) {
  const font = Math.min(camera.size * 0.42, 14);
  if (font < 7) return;
  const amounts = legs.map(({ left }) => state.looks.resources.map(({ name }) => left[name]).join("|"));
  legs.forEach((leg, i) => {
    const [text, [x, y]] = [amounts[i], centerOf(leg.to, camera)];
    const half = Math.max(font * 0.75, font * 0.3 * text.length + 2);
    if (text === "" || text === amounts[i - 1] || half > camera.size * 0.55 || outOfSight([x, y], [x, y])) return;
    pen.beginPath();
    pen.roundRect(x - half, y - font * 0.75, 2 * half, font * 1.5, font);
    finish(pen, white, state.looks.moves.find((move) => move.name === leg.move)?.color ?? "", 1.5);
    write(pen, text, [x, y], font, ink);
  });
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Route} route
 */
export function drawRoute(pen, camera, { found, from, to, steps = [] }) {
  if (!from || !to) return;
  const legs = steps.map((step, i) => ({ ...step, from: steps[i - 1]?.to ?? from }));
  drawMoves(pen, camera, legs);
  if (!found) disc(pen, centerOf(to, camera), Math.max(camera.size * 0.24, 5), white, ink);
  drawAmounts(pen, camera, legs);
}
