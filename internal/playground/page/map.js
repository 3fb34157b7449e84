// Draws the map with its reach, its route and its legend.

import { byId, make, rounded } from "./dom.js";
import { symbolAt, widthOf } from "./edits.js";
import { blue, centerOf, disc, finish, ink, markers, penFor, strokeMove, traceMove, white, write } from "./pen.js";
import { state, update, view } from "./store.js";
import { drawCells, drawDetail, drawHeat, terrainsBySymbol } from "./terrain.js";

/** @import { Pen } from "./pen.js" */
/** @import { Route } from "./types.js" */

const canvas = byId("map", HTMLCanvasElement);
const frame = byId("map-frame", HTMLElement);
const largestCell = 72;

/** Returns the side of a cell, in CSS pixels. */
function fitCell() {
  const { rows } = state.scene;
  frame.style.setProperty("--shape", String(widthOf(rows) / rows.length));
  const size = Math.min(frame.clientWidth / widthOf(rows), frame.clientHeight / rows.length, largestCell);
  return size >= 8 ? Math.floor(size) : size;
}

/**
 * @param {Pen} pen
 * @param {number} size
 * @param {Route} route
 */
function drawRoute(pen, size, { from, steps }) {
  if (!from || !steps) return;
  const paths = new Map(state.looks.moves.map((move) => [move.name, new Path2D()]));
  const width = widthOf(state.scene.rows);
  steps.forEach((step, i) => {
    const path = paths.get(step.move);
    const before = steps[i - 1];
    if (step.move !== before?.move) path?.moveTo(...centerOf(before?.to ?? from, size));
    if (path) traceMove(path, before?.to ?? from, step.to, size, width);
  });
  for (const move of state.looks.moves) {
    strokeMove(pen, paths.get(move.name) ?? new Path2D(), move, Math.min(Math.max(size * 0.13, 2.2), 5));
  }
}

/**
 * Writes what is left on each cell where it changes, if it fits there.
 * @param {Pen} pen
 * @param {number} size
 * @param {Route} route
 */
function drawAmounts(pen, size, { steps = [] }) {
  const font = Math.min(size * 0.42, 14);
  if (font < 7) return;
  const amounts = steps.map((step) => state.looks.resources.map(({ name }) => step.left[name]).join("|"));
  steps.forEach((step, i) => {
    const text = amounts[i];
    const half = Math.max(font * 0.75, font * 0.3 * text.length + 2);
    if (text === "" || text === amounts[i - 1] || half > size * 0.55) return;
    const [x, y] = centerOf(step.to, size);
    pen.beginPath();
    pen.roundRect(x - half, y - font * 0.75, 2 * half, font * 1.5, font);
    finish(pen, white, state.looks.moves.find((move) => move.name === step.move)?.color ?? "", 1.5);
    write(pen, text, [x, y], font, ink);
  });
}

/** @param {string[]} heat */
function drawMap(heat) {
  const { scene, cursor } = state;
  if (scene.stepping || state.looks.terrains.length === 0) return;
  const size = fitCell();
  const pen = penFor(canvas, widthOf(scene.rows) * size, scene.rows.length * size);
  const radius = Math.max(0.3 * size, 7);
  const route = state.route.value;
  drawCells(pen, size);
  if (state.reach.value) drawHeat(pen, size, state.reach.value, heat);
  drawDetail(pen, size);
  if (route) {
    drawRoute(pen, size, route);
    if (!route.found && route.to) disc(pen, centerOf(route.to, size), radius * 0.8, white, ink);
    drawAmounts(pen, size, route);
  }
  // On a large map a marker is wider than its cell, and at the edge it would be cut off.
  const sides = [widthOf(scene.rows) * size, scene.rows.length * size];
  for (const end of /** @type {const} */ (["from", "to"])) {
    const [x, y] = centerOf(scene[end], size).map((at, axis) => Math.min(Math.max(at, radius), sides[axis] - radius));
    markers[end](pen, [x, y], radius);
  }
  if (cursor) {
    const [x, y] = centerOf(cursor, size);
    const half = Math.max(size / 2 - 1, 4);
    pen.beginPath();
    pen.rect(x - half, y - half, 2 * half, 2 * half);
    finish(pen, "", white, 4);
    finish(pen, "", blue, 2);
  }
}

/** @param {string[]} heat */
function drawLegend(heat) {
  const entries = state.looks.moves.map((move) => {
    const sample = make("canvas");
    strokeMove(penFor(sample, 34, 10), new Path2D("M3 5H31"), move, 3);
    return make("span", {}, sample, move.name);
  });
  if (state.reach.value) {
    const scale = make("canvas");
    const pen = penFor(scale, heat.length, 10);
    Object.assign(pen, { fillStyle: white }).fillRect(0, 0, heat.length, 10);
    pen.globalAlpha = 0.6;
    heat.forEach((color, x) => Object.assign(pen, { fillStyle: color }).fillRect(x, 0, 1, 10));
    entries.push(make("span", {}, "cost 0", scale, rounded(state.reach.value.dearest)));
  }
  if (state.reach.error && !state.route.error) entries.push(make("span", {}, `No reach: ${state.reach.error.message}`));
  byId("legend", HTMLElement).replaceChildren(...entries);
}

function describeCursor() {
  const { cursor, scene, reach } = state;
  const symbol = cursor && symbolAt(scene.rows, cursor);
  if (!cursor || !symbol) return "";
  const words = [String(cursor), terrainsBySymbol().get(symbol)?.name ?? `“${symbol}” is in no terrain`];
  const cost = reach.pending ? undefined : reach.value?.costs[cursor[1] * widthOf(scene.rows) + cursor[0]];
  if (cost !== undefined) words.push(cost < 0 ? "out of reach" : `cost ${rounded(cost)}`);
  return words.join(" · ");
}

/** @param {string[]} heat the colours of the reach */
export function showMap(heat) {
  new ResizeObserver(() => update({ layout: state.layout + 1 })).observe(frame);
  view(
    () => [state.looks, state.reach.value?.dearest, state.reach.error, state.route.error],
    () => drawLegend(heat),
  );
  view(
    () => [state.scene, state.looks, state.route.value, state.reach.value, state.cursor, state.layout],
    () => drawMap(heat),
  );
  view(
    () => [state.reach.pending],
    () => (byId("legend", HTMLElement).ariaBusy = String(Boolean(state.reach.pending))),
  );
  view(
    () => [describeCursor()],
    () => (byId("cursor", HTMLOutputElement).value = describeCursor()),
  );
}
