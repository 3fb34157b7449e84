// The brushes: what each does to the cells that it passes over, and the buttons that pick one.

import { byId, make } from "./dom.js";
import { groundOf, labelOf, onTrail, paintLayer, paintNumber, paintSymbols, sameCell, trailOf, valueLayer, widthOf } from "./edits.js";
import { edit } from "./history.js";
import { numberBox } from "./numbers.js";
import { markers, penFor, write } from "./pen.js";
import { state, update, view } from "./store.js";
import { inkOn } from "./terrain.js";

/** @import { Trail } from "./edits.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Cell, Scene, Terrain } from "./types.js" */

/**
 * @typedef {object} Brush
 * @property {string} id
 * @property {string} name
 * @property {(trail: Trail, at: Cell, first: boolean) => Partial<Scene>} apply
 * @property {(pen: Pen) => void} [icon]
 * @property {boolean} [inMenu] keeps it off the first screen
 * @property {string} [layer]
 */

/** On a map with a longer side than this, the brush's width can be set. */
const largeSide = 40;

/**
 * @param {Terrain} terrain
 * @param {number} index
 * @returns {Brush[]}
 */
function terrainBrush({ name, color, symbols: [symbol] }, index) {
  /** @param {Pen} pen */
  const icon = (pen) => {
    Object.assign(pen, { fillStyle: color, strokeStyle: "#88888880" }).fillRect(0, 0, 20, 20);
    pen.strokeRect(0, 0, 20, 20);
    write(pen, labelOf(state.scene, symbol), [10, 10], labelOf(state.scene, symbol).length > 2 ? 9 : 12, inkOn(color));
  };
  return symbol ? [{ id: `terrain ${index}`, name, icon, apply: (trail) => ({ rows: paintSymbols(state.scene.rows, trail, symbol) }) }] : [];
}

/** @param {Trail} trail */
function erase(trail) {
  const { scene } = state;
  const [via, visit, block] = [scene.via, scene.visit, scene.block].map((cells) => cells?.filter((cell) => !onTrail(trail, cell)));
  const ground = groundOf(state.looks)?.symbols[0];
  return { via, visit, block, rows: ground ? paintSymbols(scene.rows, trail, ground) : scene.rows };
}

/**
 * A press puts a mark on a cell, or takes off the one that is there.
 * @param {"via" | "visit" | "block"} id
 * @param {string} name
 * @returns {Brush}
 */
function markBrush(id, name) {
  /** @type {Brush["apply"]} */
  const apply = (_, at, first) => {
    const cells = state.scene[id] ?? [];
    const others = cells.filter((cell) => !sameCell(cell, at));
    return first ? { [id]: others.length < cells.length ? others : [...cells, at] } : {};
  };
  return { id, name, apply, inMenu: true };
}

/**
 * @param {string} layer
 * @returns {Brush}
 */
function layerBrush(layer) {
  /** @type {Brush["apply"]} */
  const apply = (trail) => {
    const { scene, brushValue } = state;
    return layer === valueLayer && !scene.layers?.[layer] ? paintNumber(scene, trail, brushValue) : { layers: paintLayer(scene, layer, trail, brushValue) };
  };
  return { id: `layer ${layer}`, name: layer, layer, apply };
}

const layerNames = () => [...new Set([...state.looks.layers, ...Object.keys(state.scene.layers ?? {})])];

/** @returns {Brush[]} */
export function brushes() {
  return [
    ...state.looks.terrains.flatMap(terrainBrush),
    ...layerNames().map(layerBrush),
    { id: "eraser", name: "eraser", apply: erase },
    { id: "from", name: "start", icon: (pen) => markers.from(pen, [10, 10], 8), apply: (_, from) => ({ from }) },
    { id: "to", name: "goal", icon: (pen) => markers.to(pen, [10, 11], 8), apply: (_, to) => ({ to }) },
    markBrush("via", "stop, in order"),
    markBrush("visit", "stop, in any order"),
    markBrush("block", "blocked cell"),
    { id: "look", name: "look and pan", apply: () => ({}), inMenu: true },
  ];
}

/** @param {string} [id] */
export function brushFor(id = state.brush) {
  const all = brushes();
  return all.find((brush) => brush.id === id) ?? all[0];
}

/**
 * Starts a stroke, and returns the function that carries it on to a cell. That function is the stroke's gesture.
 * @param {Brush} brush
 * @param {Cell} start
 */
export function beginStroke(brush, start) {
  /** @type {Cell | undefined} */
  let last;
  /** @param {Cell} at */
  const stroke = (at) => {
    if (!sameCell(at, last)) edit(brush.apply(trailOf(state.scene.rows, last ?? at, at, state.brushWidth), at, !last), stroke);
    last = at;
  };
  stroke(start);
  return stroke;
}

/** @param {Brush} brush */
function makeButton({ id, name, icon }) {
  const swatch = make("canvas", { hidden: !icon });
  icon?.(penFor(swatch, 20, 20));
  return make("button", { value: id, onclick: () => update({ brush: id }) }, swatch, name);
}

export function showBrushes() {
  const holder = byId("brushes", HTMLElement);
  const menu = make("select", { id: "more-brushes", ariaLabel: "More brushes", onchange: () => menu.value && update({ brush: menu.value }) });
  const width = numberBox(byId("brush-width", HTMLInputElement), (brushWidth) => update({ brushWidth }));
  const value = numberBox(byId("brush-value", HTMLInputElement), (brushValue) => update({ brushValue }));
  view(
    () => [state.looks, ...layerNames()],
    () => {
      const options = brushes().flatMap(({ id, name, inMenu }) => (inMenu ? [make("option", { value: id }, name)] : []));
      menu.replaceChildren(make("option", { value: "" }, "More"), ...options);
      holder.replaceChildren(...brushes().flatMap((brush) => (brush.inMenu ? [] : [makeButton(brush)])), menu);
    },
  );
  const isLarge = () => Math.max(widthOf(state.scene.rows), state.scene.rows.length) > largeSide;
  view(
    () => [state.looks, state.brush, state.brushWidth, isLarge(), ...layerNames()],
    () => {
      const { id, inMenu = false, layer } = brushFor();
      for (const button of holder.querySelectorAll("button")) button.ariaPressed = String(button.value === id);
      menu.value = inMenu ? id : "";
      menu.classList.toggle("chosen", inMenu);
      byId("brush-width-label", HTMLElement).hidden = !isLarge() && state.brushWidth === 1;
      byId("brush-value-label", HTMLElement).hidden = layer === undefined;
      width.show(state.brushWidth);
      value.show(state.brushValue);
    },
  );
}
