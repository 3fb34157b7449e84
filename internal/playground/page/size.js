// The map's width and height, and Clear.

import { byId, onClick } from "./dom.js";
import { groundOf, resize, widthOf } from "./edits.js";
import { edit } from "./history.js";
import { numberBox } from "./numbers.js";
import { state, view } from "./store.js";

/** @import { Opening, Scene } from "./types.js" */

const size = () => [widthOf(state.scene.rows), state.scene.rows.length];
const ground = () => groundOf(state.looks)?.symbols[0] ?? ".";

/** @param {Opening} limits */
export function showSize({ maxCells, maxSide }) {
  /** @type {{whole: Scene, cropped: Scene} | undefined} lets a map that was made smaller grow back as it was */
  let last;
  const boxes = ["width", "height"].map((id, axis) => {
    const input = Object.assign(byId(id, HTMLInputElement), { max: String(maxSide) });
    /** @param {number} side */
    const change = (side = 1) => {
      const [width, height] = size().with(axis, side);
      if (width * height > maxCells) return `A map has at most ${maxCells.toLocaleString("en")} cells.`;
      const whole = last?.cropped === state.scene ? last.whole : state.scene;
      edit(resize(whole, width, height, ground()));
      last = { whole, cropped: state.scene };
    };
    return numberBox(input, change, "change");
  });
  view(size, () => size().forEach((side, axis) => boxes[axis].show(side)));
  onClick("clear", () => {
    const [width, height] = size();
    edit(resize({ ...state.scene, rows: [], via: undefined, visit: undefined, block: undefined, note: undefined }, width, height, ground()));
  });
}
