// Says what the map's lines, numbers, colours and marks mean, and what is under the cursor.

import { byId, make, rounded } from "./dom.js";
import { labelOf, symbolAt, widthOf } from "./edits.js";
import { disc, markers, penFor, strokeMove, white } from "./pen.js";
import { currentReach, shown } from "./shading.js";
import { state, view } from "./store.js";
import { terrainIndices } from "./terrain.js";

/** @import { Pen } from "./pen.js" */

const markNames = /** @type {const} */ ([["via", "stop, in order"], ["visit", "stop, in any order"], ["block", "blocked"]]);

/**
 * @param {number} width
 * @param {(pen: Pen) => void} draw
 */
function sample(width, draw) {
  const canvas = make("canvas");
  draw(penFor(canvas, width, 18));
  return canvas;
}

/** @param {string[]} heat */
function drawLegend(heat) {
  const { looks, scene, reach, route } = state;
  /** @type {(Node | string)[][]} */
  const entries = looks.moves.map((move) => [
    move.stay
      ? sample(18, (pen) => disc(pen, [9, 9], 7, "", move.color))
      : sample(34, (pen) => strokeMove(pen, new Path2D("M3 9H31"), move, 3)),
    move.name,
  ]);
  if (looks.resources.length > 0) {
    const badge = make("b", { className: "badge" }, looks.resources.map(({ capacity }) => capacity).join("|"));
    entries.push([badge, `${looks.resources.map(({ name }) => name).join("|")} left`]);
  }
  for (const [kind, name] of markNames) {
    if (scene[kind]?.length) entries.push([sample(18, (pen) => markers[kind](pen, [9, 9], 7)), name]);
  }
  const tint = shown();
  if (tint) {
    const scale = sample(heat.length, (pen) => {
      Object.assign(pen, { fillStyle: white }).fillRect(0, 4, heat.length, 10);
      heat.forEach((color, x) => Object.assign(pen, { fillStyle: `${color}99` }).fillRect(x, 4, 1, 10));
    });
    entries.push([`${tint.name} ${rounded(tint.shading.least)}`, scale, rounded(tint.shading.most)]);
  }
  if (reach.error && !route.error) entries.push([`No ${scene.arrows ? "arrows" : "reach"}: ${reach.error.message}`]);
  byId("legend", HTMLElement).replaceChildren(...entries.map((parts) => make("span", {}, ...parts)));
}

function describeCursor() {
  const { cursor, scene, looks, reach } = state;
  const symbol = cursor && symbolAt(scene.rows, cursor);
  if (!cursor || !symbol) return "";
  const [x, y] = cursor;
  const index = y * widthOf(scene.rows) + x;
  const words = [String(cursor), looks.terrains[terrainIndices()[index]]?.name ?? `“${labelOf(scene, symbol)}” is in no terrain`];
  if (scene.tiles?.[symbol]) words.push(`tile ${labelOf(scene, symbol)}`);
  for (const [name, layer] of Object.entries(scene.layers ?? {})) words.push(`${name} ${rounded(layer[y][x])}`);
  const cost = reach.pending ? undefined : currentReach()?.values[index];
  if (cost !== undefined) words.push(cost < 0 ? (scene.arrows ? "no route" : "out of reach") : `cost ${rounded(cost)}`);
  return words.join(" · ");
}

/** @param {string[]} heat the colours of a shading */
export function showLegend(heat) {
  view(
    () => {
      const { looks, scene, reach, route } = state;
      const tint = shown();
      return [looks, scene.via, scene.visit, scene.block, reach.error, route.error, tint?.name, tint?.shading.least, tint?.shading.most];
    },
    () => drawLegend(heat),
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
