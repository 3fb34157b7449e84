// The step plot of cost against budget. Pointing at it sets the budget.

import { budgetOf, setAmount, sliderEnd, tradedResource } from "./budgets.js";
import { byId, make, rounded } from "./dom.js";
import { endGesture } from "./history.js";
import { disc, finish, penFor, themeColor, write } from "./pen.js";
import { state, update, view } from "./store.js";

/** @import { Drop, Point, Resource } from "./types.js" */

const card = byId("tradeoff-card", HTMLElement);
const canvas = byId("tradeoff", HTMLCanvasElement);
const height = 124;
const margin = { left: 48, right: 14, top: 24, bottom: 20 };

/** The last budget on the axis as it is drawn. Each budget has a strip of its own. */
let end = 0;

/**
 * Returns the slider's end, unless that would crowd all the steps to the left.
 * @param {Resource} resource
 * @param {Drop[]} drops
 */
function axisEnd(resource, drops) {
  const lastDrop = Math.max(drops.at(-1)?.budget ?? Infinity, 5);
  return sliderEnd(resource) > 4 * lastDrop ? 2 * lastDrop : sliderEnd(resource);
}

/**
 * @param {Resource} resource
 * @param {Drop[]} drops
 * @param {string} note is shown if there are no drops
 */
function plot(resource, drops, note) {
  const width = /** @type {HTMLElement} */ (card.firstElementChild).clientWidth;
  const pen = penFor(canvas, width, height);
  const soft = themeColor("soft");
  const [right, floor] = [width - margin.right, height - margin.bottom];
  const [dearest, cheapest] = [drops[0]?.cost ?? 0, drops.at(-1)?.cost ?? 0];
  /** @type {(budget: number, cost: number) => Point} */
  const at = (budget, cost) => [
    margin.left + ((right - margin.left) * Math.min(budget, end + 1)) / (end + 1),
    margin.top + (floor - 12 - margin.top) * (dearest > cheapest ? (dearest - cost) / (dearest - cheapest) : 0.5),
  ];

  const [firstRoute] = at(drops[0]?.budget ?? Infinity, 0);
  Object.assign(pen, { fillStyle: themeColor("control") }).fillRect(margin.left, 0, firstRoute - margin.left, floor);
  if (firstRoute - margin.left > 56) write(pen, note, [(margin.left + firstRoute) / 2, floor / 2], 12, soft);
  pen.beginPath();
  pen.rect(margin.left, floor, right - margin.left, 0);
  finish(pen, "", themeColor("line"), 1);
  write(pen, "cost", [margin.left - 8, 7], 12, soft, "right");
  write(pen, "0", [at(0.5, 0)[0], floor + 11], 12, soft);
  write(pen, resource.name, [(margin.left + right) / 2, floor + 11], 12, soft);
  write(pen, String(end), [Math.min(at(end + 0.5, 0)[0] + 6, width), floor + 11], 12, soft, "right");

  const [now] = at(budgetOf(resource) + 0.5, 0);
  pen.beginPath();
  pen.rect(now, margin.top - 4, 0, floor - margin.top + 4);
  finish(pen, "", soft, 1);
  if (drops.length === 0) return;

  for (const cost of new Set([dearest, cheapest])) {
    write(pen, cost < 100 ? rounded(cost) : cost.toFixed(0), [margin.left - 8, at(0, cost)[1]], 12, soft, "right");
  }
  pen.beginPath();
  drops.forEach(({ budget, cost }, i) => {
    pen.lineTo(...at(budget, cost));
    pen.lineTo(...at(drops[i + 1]?.budget ?? Infinity, cost));
  });
  finish(pen, "", resource.color, 2.5);
  const current = drops.findLast(({ budget }) => budget <= budgetOf(resource));
  if (current) disc(pen, at(budgetOf(resource) + 0.5, current.cost), 5.5, resource.color, themeColor("card"));
}

function draw() {
  const resource = tradedResource();
  const { value: drops = [], error, pending } = state.tradeoff;
  card.hidden = !resource;
  canvas.ariaBusy = String(Boolean(pending));
  if (!resource) return;
  const note = state.tradeoff.value ? "no route" : error ? "no answer" : "";
  // An axis that moved under the pointer would change the budget by itself.
  if (state.pointedBudget === undefined) end = axisEnd(resource, drops);
  plot(resource, drops, note);
  const budget = state.pointedBudget ?? budgetOf(resource);
  const cost = drops.findLast((drop) => drop.budget <= budget)?.cost;
  byId("tradeoff-reading", HTMLOutputElement).value = note && `${resource.name} ${budget}: ${cost === undefined ? note : `cost ${rounded(cost)}`}`;
  canvas.title = error?.message ?? "";
  canvas.ariaLabel = drops.slice(0, 20).map(({ budget, cost }) => `${budget} ${resource.name}: cost ${rounded(cost)}`).join("; ") || note;
}

/** @param {MouseEvent} event */
function budgetUnder(event) {
  const share = (event.offsetX - margin.left) / (canvas.clientWidth - margin.left - margin.right);
  return Math.min(Math.max(Math.floor(share * (end + 1)), 0), end);
}

/** @param {MouseEvent} event */
function pick(event) {
  const resource = tradedResource();
  if (resource) setAmount("budget", resource.name, budgetUnder(event), canvas);
}

/** @param {PointerEvent} event */
function followMouse(event) {
  if (event.pointerType === "touch") return;
  update({ pointedBudget: budgetUnder(event) });
  if (event.buttons === 1) pick(event);
}

export function showTradeoff() {
  const select = byId("resource", HTMLSelectElement);
  select.addEventListener("change", () => update({ resource: select.selectedIndex }));
  canvas.addEventListener("pointerdown", followMouse);
  canvas.addEventListener("pointermove", followMouse);
  canvas.addEventListener("pointerleave", () => update({ pointedBudget: undefined }));
  // A finger that scrolls the page makes no click.
  canvas.addEventListener("click", (event) => {
    pick(event);
    endGesture();
  });
  view(
    () => [state.looks],
    () => {
      select.replaceChildren(...state.looks.resources.map((resource) => make("option", { selected: resource === tradedResource() }, resource.name)));
      select.hidden = select.length < 2;
    },
  );
  view(() => [state.looks, state.tradeoff, state.scene.budget, state.resource, state.pointedBudget, state.dark, state.resizes], draw);
}
