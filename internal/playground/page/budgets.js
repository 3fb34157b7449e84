// The controls of the query: a slider for each resource, and the options under them.

import { byId, make } from "./dom.js";
import { edit, endGesture, state, view } from "./store.js";

/** @import { Resource } from "./types.js" */

const maxAmount = 1e9;

/** @param {Resource} resource */
export function budgetOf({ name, capacity }) {
  const { budget = {} } = state.scene;
  return Object.hasOwn(budget, name) ? budget[name] : capacity;
}

/** Returns the budget of each resource. The scene may also hold some for resources that its rules no longer have. */
export function budgetInForce() {
  return Object.fromEntries(state.looks.resources.map((resource) => [resource.name, budgetOf(resource)]));
}

/** @returns {Resource | undefined} */
export function tradedResource() {
  return state.looks.resources[state.resource] ?? state.looks.resources[0];
}

/**
 * A slider goes to twice the rules' capacity, and doubles again to hold a larger budget that was typed.
 * @param {Resource} resource
 */
export function sliderEnd(resource) {
  let end = Math.max(2 * resource.capacity, 10);
  while (end < budgetOf(resource)) end *= 2;
  return Math.min(end, maxAmount);
}

/**
 * @param {string} name
 * @param {number} amount
 * @param {unknown} [gesture]
 */
export function setBudget(name, amount, gesture) {
  edit({ budget: { ...state.scene.budget, [name]: amount } }, gesture);
}

/**
 * @param {Resource} resource
 * @param {number} index
 */
function makeSlider(resource, index) {
  const slider = make("input", { type: "range", min: "0", id: `budget-${index}` });
  const number = make("input", { type: "number", min: "0", max: String(maxAmount), required: true, ariaLabel: resource.name });
  slider.style.accentColor = resource.color;
  const show = () => {
    // Changing the slider's length under the user's hand would make it jump.
    if (!slider.matches(":active")) slider.max = String(sliderEnd(resource));
    slider.valueAsNumber = budgetOf(resource);
    if (number.valueAsNumber !== budgetOf(resource)) number.valueAsNumber = budgetOf(resource);
  };
  for (const input of [slider, number]) {
    input.addEventListener("input", () => input.validity.valid && setBudget(resource.name, input.valueAsNumber, input));
    input.addEventListener("change", () => {
      endGesture();
      show();
    });
  }
  return { show, row: make("div", { className: "row" }, make("label", { htmlFor: slider.id }, resource.name), slider, number) };
}

function showOptions() {
  const reach = byId("show-reach", HTMLInputElement);
  const closest = byId("closest", HTMLInputElement);
  const maxCost = byId("max-cost", HTMLInputElement);
  const typedCost = () => (maxCost.value === "" ? undefined : maxCost.valueAsNumber);
  reach.addEventListener("change", () => edit({ hideReach: !reach.checked }));
  closest.addEventListener("change", () => edit({ closest: closest.checked }));
  maxCost.addEventListener("input", () => maxCost.validity.valid && edit({ maxCost: typedCost() }, maxCost));
  view(
    () => [state.scene],
    () => {
      reach.checked = !state.scene.hideReach;
      closest.checked = Boolean(state.scene.closest);
      if (typedCost() !== state.scene.maxCost) maxCost.value = String(state.scene.maxCost ?? "");
    },
  );
}

export function showBudgets() {
  /** @type {ReturnType<typeof makeSlider>[]} */
  let sliders = [];
  view(
    () => [state.looks],
    () => {
      sliders = state.looks.resources.map(makeSlider);
      byId("budgets", HTMLElement).replaceChildren(...sliders.map(({ row }) => row));
    },
  );
  view(
    () => [state.looks, state.scene.budget],
    () => sliders.forEach(({ show }) => show()),
  );
  showOptions();
}
