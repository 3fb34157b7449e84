// Draws the map. The cells are kept on a canvas of their own, so that a drag redraws only what stands on them.

import { camera } from "./camera.js";
import { byId, make } from "./dom.js";
import { drawArrows, drawCursor, drawMarks } from "./marks.js";
import { penFor } from "./pen.js";
import { drawRoute } from "./route.js";
import { currentReach, shown } from "./shading.js";
import { state, view } from "./store.js";
import { drawTerrain } from "./terrain.js";

const canvas = byId("map", HTMLCanvasElement);
const backdrop = make("canvas");

/** @param {string[]} heat */
function drawBackdrop(heat) {
  const [pen, tint, next] = [penFor(backdrop, ...state.frame), shown(), currentReach()?.next];
  drawTerrain(pen, camera(), state.frame, tint && { ...tint, heat });
  if (next) drawArrows(pen, camera(), next);
}

function drawMap() {
  const pen = penFor(canvas, ...state.frame);
  pen.drawImage(backdrop, 0, 0, backdrop.width / devicePixelRatio, backdrop.height / devicePixelRatio);
  if (state.route.value) drawRoute(pen, camera(), state.route.value);
  drawMarks(pen, camera());
  if (state.cursor) drawCursor(pen, camera(), state.cursor);
}

/** @param {string[]} heat the colours of a shading */
export function showMap(heat) {
  const cells = () => [state.scene.rows, state.looks, shown()?.shading, currentReach()?.next, state.camera, state.frame, state.resizes];
  view(cells, () => drawBackdrop(heat));
  view(() => [...cells(), state.scene, state.route.value, state.cursor, state.brushWidth], drawMap);
}
