// Changes the map by pointer and by keyboard: the brushes, the two ends, and the map's size.

import { byId, make, notify, onClick } from "./dom.js";
import { clamp, distance, groundOf, paint, resize, symbolAt, widthOf } from "./edits.js";
import { markers, penFor, write } from "./pen.js";
import { edit, state, update, view } from "./store.js";
import { inkOn } from "./terrain.js";

/** @import { Cell, Opening, State } from "./types.js" */

const canvas = byId("map", HTMLCanvasElement);
const ends = /** @type {const} */ (["to", "from"]);

const cellSize = () => canvas.getBoundingClientRect().height / state.scene.rows.length;

/** @param {PointerEvent} event */
function cellUnder(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return clamp(state.scene.rows, [Math.floor((event.clientX - left) / cellSize()), Math.floor((event.clientY - top) / cellSize())]);
}

/**
 * Returns the end whose marker is under the pointer. On a large map a marker covers many cells.
 * @param {PointerEvent} event
 */
function endUnder(event) {
  const reach = Math.floor((event.pointerType === "touch" ? 18 : 12) / cellSize());
  return ends.find((end) => distance(state.scene[end], cellUnder(event)) <= reach);
}

/**
 * Starts a stroke, and returns the function that carries it on to a cell.
 * A stroke that starts on the brush's own terrain rubs it out.
 * @param {State["brush"]} brush
 * @param {Cell} start
 * @param {number} radius
 * @returns {(cell: Cell) => void}
 */
function beginStroke(brush, start, radius) {
  const gesture = {};
  if (typeof brush === "string") {
    return (cell) => distance(cell, state.scene[brush]) > 0 && edit({ [brush]: cell }, gesture);
  }
  const ground = groundOf(state.looks);
  const terrain = state.looks.terrains[brush] ?? ground;
  const symbol = (terrain.symbols.includes(symbolAt(state.scene.rows, start)) ? ground : terrain).symbols[0];
  let last = start;
  return (cell) => {
    const rows = paint(state.scene.rows, last, cell, radius, symbol);
    last = cell;
    if (rows !== state.scene.rows) edit({ rows }, gesture);
  };
}

/** @param {Cell | undefined} cursor */
function moveCursor(cursor) {
  if (String(cursor) !== String(state.cursor)) update({ cursor });
}

function followPointer() {
  /** @type {((cell: Cell) => void) | undefined} */
  let stroke;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    // The brush is never too fine to see.
    stroke = beginStroke(endUnder(event) ?? state.brush, cellUnder(event), Math.floor(3 / cellSize()));
    stroke(cellUnder(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    stroke?.(cellUnder(event));
    moveCursor(cellUnder(event));
    canvas.classList.toggle("grab", endUnder(event) !== undefined);
  });
  canvas.addEventListener("lostpointercapture", () => (stroke = undefined));
  canvas.addEventListener("pointerleave", () => moveCursor(undefined));
}

function followKeys() {
  /** @type {Record<string, Cell | undefined>} */
  const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor(state.cursor ?? state.scene.from));
  canvas.addEventListener("blur", () => moveCursor(undefined));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const at = clamp(state.scene.rows, state.cursor ?? state.scene.from);
    const [arrow, stride] = [arrows[key], event.shiftKey ? 10 : 1];
    if (arrow) moveCursor(clamp(state.scene.rows, [at[0] + arrow[0] * stride, at[1] + arrow[1] * stride]));
    else if (key === " " || key === "enter") beginStroke(state.brush, at, 0)(at);
    else if (key === "s" || key === "g") beginStroke(key === "s" ? "from" : "to", at, 0)(at);
    else if (state.looks.terrains[Number(key) - 1]) update({ brush: Number(key) - 1 });
    else return;
    event.preventDefault();
  });
}

function showBrushes() {
  /** @type {Map<State["brush"], HTMLButtonElement>} */
  const buttons = new Map();
  /** @type {(brush: State["brush"], name: string) => CanvasRenderingContext2D} */
  const add = (brush, name) => {
    const swatch = make("canvas");
    buttons.set(brush, make("button", { onclick: () => update({ brush }) }, swatch, name));
    return penFor(swatch, 20, 20);
  };
  view(
    () => [state.looks],
    () => {
      buttons.clear();
      state.looks.terrains.forEach((terrain, i) => {
        const pen = add(i, terrain.name);
        Object.assign(pen, { fillStyle: terrain.color, strokeStyle: "#88888880" }).fillRect(0, 0, 20, 20);
        pen.strokeRect(0, 0, 20, 20);
        write(pen, terrain.symbols[0], [10, 10], 13, inkOn(terrain.color));
      });
      markers.from(add("from", "start"), [10, 10], 8);
      markers.to(add("to", "goal"), [10, 11], 8);
      byId("brushes", HTMLElement).replaceChildren(...buttons.values());
      if (!buttons.has(state.brush) && state.looks.terrains.length > 0) update({ brush: 0 });
    },
  );
  view(
    () => [state.looks, state.brush],
    () => buttons.forEach((button, brush) => (button.ariaPressed = String(brush === state.brush))),
  );
}

/** @param {Opening} limits */
function showSize({ maxCells, maxSide }) {
  const inputs = [byId("width", HTMLInputElement), byId("height", HTMLInputElement)];
  const size = () => [widthOf(state.scene.rows), state.scene.rows.length];
  const show = () => size().forEach((side, i) => (inputs[i].valueAsNumber = side));
  /** @type {(scene: State["scene"], width: number, height: number) => void} */
  const change = (scene, width, height) => edit(resize(scene, width, height, groundOf(state.looks).symbols[0]));
  view(size, show);
  for (const input of inputs) {
    input.max = String(maxSide);
    input.required = true;
    input.addEventListener("change", () => {
      const [width, height] = inputs.map((side) => side.valueAsNumber);
      if (input.validity.valid && width * height <= maxCells) return change(state.scene, width, height);
      notify(`A side is a whole number from 1 to ${maxSide}, and a map has at most ${maxCells} cells.`);
      show();
    });
  }
  onClick("clear", () => change({ ...state.scene, rows: [] }, size()[0], size()[1]));
}

/** @param {Opening} opening */
export function allowPainting(opening) {
  followPointer();
  followKeys();
  showBrushes();
  showSize(opening);
}
