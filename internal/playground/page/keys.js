// Works the map by keyboard.

import { beginStroke, brushFor, brushes } from "./brushes.js";
import { camera, reveal, zoom, zoomStep } from "./camera.js";
import { byId } from "./dom.js";
import { clamp } from "./edits.js";
import { centerOf } from "./geometry.js";
import { moveCursor } from "./pointer.js";
import { state, update } from "./store.js";

/** @import { Cell } from "./types.js" */

/** @type {Record<string, Cell | undefined>} */
const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const zooms = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep, 0: 0 };

export function followKeys() {
  const canvas = byId("map", HTMLCanvasElement);
  /** @type {((cell: Cell) => void) | undefined} while Space is held */
  let stroke;
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor(state.cursor ?? state.scene.from));
  canvas.addEventListener("blur", () => {
    stroke = undefined;
    moveCursor(undefined);
  });
  canvas.addEventListener("keyup", (event) => {
    if (event.key === " " || event.key === "Enter") stroke = undefined;
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const at = clamp(state.scene.rows, state.cursor ?? state.scene.from);
    const [arrow, factor, brush] = [arrows[key], zooms[key], brushes()[Number(key) - 1]];
    if (arrow) {
      const stride = event.shiftKey ? 10 : 1;
      const next = clamp(state.scene.rows, [at[0] + arrow[0] * stride, at[1] + arrow[1] * stride]);
      moveCursor(next);
      reveal(next);
      stroke?.(next);
    } else if (key === " " || key === "enter") stroke ??= beginStroke(brushFor(), at);
    else if (key === "s" || key === "g") beginStroke(brushFor(key === "s" ? "from" : "to"), at);
    else if (factor !== undefined) zoom(factor, centerOf(at, camera()));
    else if (brush) update({ brush: brush.id });
    else return;
    event.preventDefault();
  });
}
