// Draws a traced search as copies of the map: one for each amount left, or one for all.

import { make, plural } from "./dom.js";
import { widthOf } from "./edits.js";
import { blue, centerOf, disc, ink, markers, penFor, strokeMove, traceMove, white, write } from "./pen.js";
import { state } from "./store.js";
import { detailedCell, drawCells, drawDetail } from "./terrain.js";

/** @import { Point } from "./pen.js" */
/** @import { Search, Visit } from "./types.js" */

const mostLayers = 24;
const gap = 8;

/** @param {Visit} visit */
export function amountsOf({ left }) {
  return left.map((amount, i) => `${state.looks.resources[i]?.name} = ${amount}`).join(", ") || "no resources";
}

/**
 * Returns the visits on the route, once the search has got that far.
 * @param {Search} search
 * @param {number} wave
 */
function routeOf({ visits, goal }, wave) {
  /** @type {Set<Visit>} */
  const route = new Set();
  for (let i = visits[goal]?.moves <= wave ? goal : -1; i >= 0; i = visits[i].parent) route.add(visits[i]);
  return route;
}

/**
 * @param {Search} search
 * @param {Visit[]} layer
 * @param {number} wave
 * @param {number} size of a cell
 * @param {boolean} withAmounts
 */
function drawLayer(search, layer, wave, size, withAmounts) {
  const { rows, to } = state.scene;
  const canvas = make("canvas");
  const pen = penFor(canvas, widthOf(rows) * size, rows.length * size);
  const shown = layer.filter(({ moves }) => moves <= wave);
  const kept = shown.filter(({ dropped }) => !dropped);
  const route = routeOf(search, wave);
  drawCells(pen, size);
  drawDetail(pen, size);
  markers.to(pen, centerOf(to, size), Math.max(size * 0.38, 4));

  // A move that changes what is left is drawn in the layer where it lands.
  const path = new Path2D();
  for (const { at, parent } of kept.filter((visit) => route.has(visit) && visit.parent >= 0)) {
    path.moveTo(...centerOf(search.visits[parent].at, size));
    traceMove(path, search.visits[parent].at, at, size, widthOf(rows));
  }
  strokeMove(pen, path, { color: blue, dash: [] }, Math.max(size * 0.12, 2));

  for (const visit of kept) {
    const [paper, lettering] = route.has(visit) ? [blue, white] : [visit.moves === wave ? "#ffd75e" : "#b3c7e6", ink];
    const center = centerOf(visit.at, size);
    disc(pen, center, size * (size < 28 ? 0.42 : 0.28), paper, "");
    if (size >= detailedCell) write(pen, String(visit.moves), center, Math.max(size * 0.3, 9), lettering);
    if (withAmounts && size >= 40) {
      /** @type {Point} */
      const corner = [center[0] + size * 0.3, center[1] + size * 0.3];
      disc(pen, corner, size * 0.15, white, "");
      write(pen, visit.left.join("|"), corner, size * 0.2, ink);
    }
  }
  for (const { at } of shown.filter(({ dropped }) => dropped)) disc(pen, centerOf(at, size), size * 0.4, "", "#d9341c");
  return canvas;
}

/**
 * @param {HTMLElement} holder
 * @param {Search} search
 * @param {number} wave
 * @param {boolean} byAmount
 */
export function drawLayers(holder, search, wave, byAmount) {
  /** @type {Map<string, Visit[]>} */
  const layers = new Map();
  for (const visit of search.visits) {
    const name = byAmount ? amountsOf(visit) : "one layer for every amount";
    if (!layers.get(name)?.push(visit)) layers.set(name, [visit]);
  }
  const mostFirst = [...layers].sort(([, [a]], [, [b]]) => a.left.reduce((order, amount, i) => order || b.left[i] - amount, 0));
  const { rows } = state.scene;
  const across = Math.max(Math.round(Math.sqrt((Math.min(layers.size, mostLayers) * rows.length) / widthOf(rows) / 1.2)), 1);
  const room = Math.min(Math.floor((holder.clientWidth - gap * (across - 1)) / across) / widthOf(rows), 60);
  const size = room >= 8 ? Math.floor(room) : room;
  const withAmounts = !byAmount && state.looks.resources.length === 1;
  holder.replaceChildren(
    ...mostFirst
      .slice(0, mostLayers)
      .map(([name, layer]) => make("figure", {}, make("figcaption", {}, name), drawLayer(search, layer, wave, size, withAmounts))),
    layers.size > mostLayers ? `and ${plural(layers.size - mostLayers, "more layer")}` : "",
  );
}
