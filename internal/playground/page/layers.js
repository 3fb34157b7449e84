// Draws a traced search as copies of the map: one for each amount left, or one for all.

import { make, plural } from "./dom.js";
import { widthOf } from "./edits.js";
import { centerOf, disc, markers, penFor, strokeMove, themeColor, traceMove, write } from "./pen.js";
import { state } from "./store.js";
import { detailedCell, drawCells, drawDetail } from "./terrain.js";

/** @import { Search, Visit } from "./types.js" */

const mostLayers = 24;
const gap = 8;

/** @param {Visit} visit */
export function amountsOf({ left }) {
  return `${left.map((amount, i) => `${amount} ${state.looks.resources[i]?.name}`).join(", ") || "nothing"} left`;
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
 */
function drawLayer(search, layer, wave, size) {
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
  const accent = "#1c6fe0";
  strokeMove(pen, path, { color: accent, dash: [] }, Math.max(size * 0.12, 2));

  for (const visit of kept) {
    const [paper, ink] = route.has(visit) ? [accent, "#ffffff"] : [visit.moves === wave ? "#ffd75e" : "#c9d8ec", "#1f2933"];
    const center = centerOf(visit.at, size);
    disc(pen, center, size * (size < 28 ? 0.42 : 0.28), paper, "");
    if (size >= detailedCell) write(pen, String(visit.moves), center, Math.max(size * 0.3, 9), ink);
  }
  const bad = themeColor("bad");
  for (const { at } of shown.filter(({ dropped }) => dropped)) disc(pen, centerOf(at, size), size * 0.4, "", bad);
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
    const name = byAmount ? amountsOf(visit) : "whatever is left";
    if (!layers.get(name)?.push(visit)) layers.set(name, [visit]);
  }
  const mostFirst = [...layers].sort(([, [a]], [, [b]]) => a.left.reduce((order, amount, i) => order || b.left[i] - amount, 0));
  const { rows } = state.scene;
  const across = Math.max(Math.round(Math.sqrt((Math.min(layers.size, mostLayers) * rows.length) / widthOf(rows) / 1.2)), 1);
  const size = Math.min(Math.floor((holder.clientWidth - gap * (across - 1)) / across) / widthOf(rows), 56);
  holder.replaceChildren(
    ...mostFirst
      .slice(0, mostLayers)
      .map(([name, layer]) => make("figure", {}, make("figcaption", {}, name), drawLayer(search, layer, wave, size >= 8 ? Math.floor(size) : size))),
    layers.size > mostLayers ? `and ${plural(layers.size - mostLayers, "more layer")}` : "",
  );
}
