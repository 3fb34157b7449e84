// The step plot of cost against budget. Pointing at it sets the budget.

import { budgetOf, setBudget, sliderEnd, tradedResource } from "./budgets.js";
import { byId, make, rounded } from "./dom.js";
import { disc, finish, penFor, themeColor, write } from "./pen.js";
import { endGesture, state, update, view } from "./store.js";

/** @import { Point } from "./pen.js" */
/** @import { Drop, Resource } from "./types.js" */

const card = byId("tradeoff-card", HTMLElement);
const canvas = byId("tradeoff", HTMLCanvasElement);
const height = 124;
const margin = { left: 44, right: 14, top: 10, bottom: 20 };

/**
 * @param {Resource} resource
 * @param {Drop[]} drops
 * @param {string} note is shown if there are no drops
 */
function plot(resource, drops, note) {
  const width = /** @type {HTMLElement} */ (card.firstElementChild).clientWidth;
  const pen = penFor(canvas, width, height);
  const [end, soft] = [sliderEnd(resource), themeColor("soft")];
  const [right, floor] = [width - margin.right, height - margin.bottom];
  const [dearest, cheapest] = [drops[0]?.cost ?? 0, drops.at(-1)?.cost ?? 0];
  /** @type {(budget: number, cost: number) => Point} */
  const at = (budget, cost) => [
    margin.left + ((right - margin.left) * Math.min(budget, end)) / end,
    margin.top + (floor - 12 - margin.top) * (dearest > cheapest ? (dearest - cost) / (dearest - cheapest) : 0.5),
  ];

  const [firstRoute] = at(drops[0]?.budget ?? end, 0);
  Object.assign(pen, { fillStyle: themeColor("control") }).fillRect(margin.left, 0, firstRoute - margin.left, floor);
  if (firstRoute - margin.left > 56) write(pen, note, [(margin.left + firstRoute) / 2, floor / 2], 12, soft);
  pen.beginPath();
  pen.rect(margin.left, floor, right - margin.left, 0);
  finish(pen, "", themeColor("line"), 1);
  write(pen, "0", [margin.left, floor + 11], 12, soft);
  write(pen, resource.name, [(margin.left + right) / 2, floor + 11], 12, soft);
  write(pen, String(end), [right + 6, floor + 11], 12, soft, "right");

  const [now] = at(budgetOf(resource), 0);
  pen.beginPath();
  pen.rect(now, 0, 0, floor);
  finish(pen, "", soft, 1);
  if (drops.length === 0) return;

  for (const cost of new Set([dearest, cheapest])) {
    write(pen, cost < 100 ? rounded(cost) : cost.toFixed(0), [margin.left - 8, at(0, cost)[1]], 12, soft, "right");
  }
  pen.beginPath();
  drops.forEach(({ budget, cost }, i) => {
    pen.lineTo(...at(budget, cost));
    pen.lineTo(...at(drops[i + 1]?.budget ?? end, cost));
  });
  finish(pen, "", resource.color, 2.5);
  const current = drops.findLast(({ budget }) => budget <= budgetOf(resource));
  if (current) disc(pen, at(budgetOf(resource), current.cost), 5.5, resource.color, themeColor("card"));
}

function draw() {
  const resource = tradedResource();
  const { value: drops = [], error, pending } = state.tradeoff;
  card.hidden = !resource;
  if (!resource) return;
  const note = state.tradeoff.value ? "no route" : error ? "no answer" : "";
  plot(resource, drops, note);
  canvas.ariaBusy = String(Boolean(pending));
  canvas.title = error?.message ?? "";
  canvas.ariaLabel = drops.slice(0, 20).map(({ budget, cost }) => `${budget} ${resource.name}: cost ${rounded(cost)}`).join("; ") || note;
}

/** @param {PointerEvent} event */
function pick(event) {
  const resource = tradedResource();
  if (!resource || event.buttons !== 1) return;
  const share = (event.offsetX - margin.left) / (canvas.clientWidth - margin.left - margin.right);
  const budget = Math.round(Math.min(Math.max(share, 0), 1) * sliderEnd(resource));
  if (budget !== budgetOf(resource)) setBudget(resource.name, budget, canvas);
}

export function showTradeoff() {
  const select = byId("resource", HTMLSelectElement);
  select.addEventListener("change", () => update({ resource: select.selectedIndex }));
  canvas.addEventListener("pointerdown", pick);
  canvas.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pick(event));
  canvas.addEventListener("pointerup", endGesture);
  view(
    () => [state.looks],
    () => {
      select.replaceChildren(...state.looks.resources.map((resource) => make("option", { selected: resource === tradedResource() }, resource.name)));
      select.hidden = select.length < 2;
    },
  );
  view(() => [state.looks, state.tradeoff, state.scene.budget, state.resource, state.dark, state.layout], draw);
}
