// Draws a traced search as copies of the map: one for each amount left, or one for all.

import { make, plural } from "./dom.js";
import { sameCell, widthOf } from "./edits.js";
import { centerOf, extent } from "./geometry.js";
import { blue, disc, finish, ink, markers, penFor, red, strokeMove, themeColor, white, write } from "./pen.js";
import { same, state } from "./store.js";
import { detailedCell, drawTerrain } from "./terrain.js";

/** @import { Pen } from "./pen.js" */
/** @import { Camera, Point, Search, Searches, Visit } from "./types.js" */

/** The room for the numbers of the rows and columns. */
const ruler = 16;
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
 * Returns the first arrival on the shortest route that one mark per cell turned away.
 * @param {Searches} searches
 */
export function missedArrival({ perCell, perState }) {
  const route = [...routeOf(perState, Infinity)];
  return perCell.visits.find((visit) => visit.dropped && route.some(({ at, left }) => sameCell(at, visit.at) && same(left, visit.left)));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
function drawRulers(pen, camera) {
  const { rows } = state.scene;
  const [stride, soft] = [camera.size >= 18 ? 1 : 5 * Math.ceil(4 / camera.size), themeColor("soft")];
  for (let x = 0; x < widthOf(rows); x += stride) write(pen, String(x), [centerOf([x, 0], camera)[0], ruler / 2], 11, soft);
  for (let y = 0; y < rows.length; y += stride) write(pen, String(y), [ruler / 2, centerOf([0, y], camera)[1]], 11, soft);
}

/**
 * @param {Search} search
 * @param {Visit[]} layer
 * @param {{wave: number, missed?: Visit}} moment
 * @param {number} size of a cell
 * @param {boolean} withAmounts
 */
function drawLayer(search, layer, { wave, missed }, size, withAmounts) {
  const canvas = make("canvas");
  const camera = { size, left: ruler, top: ruler };
  const [width, height] = extent().map((side) => ruler + side * size);
  const pen = penFor(canvas, width, height);
  const shown = layer.filter(({ moves }) => moves <= wave);
  const kept = shown.filter(({ dropped }) => !dropped);
  const route = routeOf(search, wave);
  drawTerrain(pen, camera, [width, height]);
  drawRulers(pen, camera);
  markers.to(pen, centerOf(state.scene.to, camera), Math.max(size * 0.38, 4));

  // A move that changes what is left is drawn in the layer where it lands.
  const path = new Path2D();
  for (const { at, parent } of kept.filter((visit) => route.has(visit) && visit.parent >= 0)) {
    path.moveTo(...centerOf(search.visits[parent].at, camera));
    path.lineTo(...centerOf(at, camera));
  }
  strokeMove(pen, path, { color: blue, dash: [] }, Math.max(size * 0.12, 2));

  // Rings go first, so that they hide no number.
  for (const visit of shown.filter(({ dropped }) => dropped)) {
    disc(pen, centerOf(visit.at, camera), size * (size < 28 ? 0.5 : 0.38), "", "");
    finish(pen, "", red, visit === missed ? Math.max(size * 0.16, 4) : 1.5);
  }
  for (const visit of kept) {
    const [paper, lettering] = route.has(visit) ? [blue, white] : [visit.moves === wave ? "#ffd75e" : "#b3c7e6", ink];
    const center = centerOf(visit.at, camera);
    disc(pen, center, size * (size < 28 ? 0.42 : 0.28), paper, "");
    if (size >= detailedCell) write(pen, String(visit.moves), center, Math.max(size * 0.3, 9), lettering);
    if (withAmounts && size >= 28) {
      /** @type {Point} */
      const corner = [center[0] + size * 0.3, center[1] + size * 0.3];
      disc(pen, corner, Math.max(size * 0.16, 6), white, "");
      write(pen, visit.left.join("|"), corner, Math.max(size * 0.22, 9), ink);
    }
  }
  return canvas;
}

/**
 * @param {HTMLElement} holder
 * @param {Search} search
 * @param {{wave: number, missed?: Visit}} moment
 * @param {boolean} byAmount
 */
export function drawLayers(holder, search, moment, byAmount) {
  /** @type {Map<string, Visit[]>} */
  const layers = new Map();
  for (const visit of search.visits) {
    const name = byAmount ? amountsOf(visit) : "one layer for every amount";
    if (!layers.get(name)?.push(visit)) layers.set(name, [visit]);
  }
  const mostFirst = [...layers].sort(([, [a]], [, [b]]) => a.left.reduce((order, amount, i) => order || b.left[i] - amount, 0));
  const { rows } = state.scene;
  const across = Math.max(Math.round(Math.sqrt((Math.min(layers.size, mostLayers) * rows.length) / widthOf(rows) / 1.2)), 1);
  const room = Math.min((Math.floor((holder.clientWidth - gap * (across - 1)) / across) - ruler) / extent()[0], 60);
  const size = room >= 8 ? Math.floor(room) : Math.max(room, 1);
  const withAmounts = !byAmount && state.looks.resources.length === 1;
  holder.replaceChildren(
    ...mostFirst
      .slice(0, mostLayers)
      .map(([name, layer]) => make("figure", {}, make("figcaption", {}, name), drawLayer(search, layer, moment, size, withAmounts))),
    layers.size > mostLayers ? `and ${plural(layers.size - mostLayers, "more layer")}` : "",
  );
}
