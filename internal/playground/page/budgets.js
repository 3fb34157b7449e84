// The amounts of the query: a slider for each resource, with what it starts with and what it must keep.

import { byId, make } from "./dom.js";
import { edit, endGesture } from "./history.js";
import { numberBox } from "./numbers.js";
import { state, view } from "./store.js";

/** @import { Resource } from "./types.js" */
/** @typedef {"budget" | "have" | "keep"} Kind */

const maxAmount = 1e9;

/** New rules start with their own amounts. */
export const noAmounts = { budget: undefined, have: undefined, keep: undefined };

/**
 * @param {Kind} kind
 * @param {string} name
 */
function amountOf(kind, name) {
  const amounts = state.scene[kind] ?? {};
  return Object.hasOwn(amounts, name) ? amounts[name] : undefined;
}

/** @param {Resource} resource */
export function budgetOf({ name, capacity }) {
  return amountOf("budget", name) ?? capacity;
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
 * @param {Kind} kind
 * @param {string} name
 * @param {number | undefined} amount
 * @param {unknown} [gesture]
 */
export function setAmount(kind, name, amount, gesture) {
  const { [name]: _, ...others } = state.scene[kind] ?? {};
  edit({ [kind]: amount === undefined ? others : { ...state.scene[kind], [name]: amount } }, gesture);
}

/**
 * @param {Resource} resource
 * @param {number} index
 */
function makeControls(resource, index) {
  const { name } = resource;
  /** @type {(kind: Kind, ariaLabel: string, placeholder: string) => ReturnType<typeof numberBox>} */
  const box = (kind, ariaLabel, placeholder) =>
    numberBox(
      make("input", { type: "number", id: `${kind}-${index}`, min: "0", max: String(maxAmount), required: !placeholder, ariaLabel, placeholder }),
      (amount, gesture) => setAmount(kind, name, amount, gesture),
    );
  const [budget, have, keep] = [box("budget", name, ""), box("have", `${name} at the start`, String(resource.start ?? "full")), box("keep", `${name} in reserve`, "0")];
  const slider = make("input", { type: "range", min: "0", id: `slider-${index}`, onchange: endGesture });
  slider.style.accentColor = resource.color;
  slider.addEventListener("input", () => setAmount("budget", name, slider.valueAsNumber, slider));
  return {
    main: [make("div", { className: "row" }, make("label", { htmlFor: slider.id }, name), slider, budget.input), budget.message],
    more: [
      make("div", { className: "row options" }, make("label", {}, `${name} at the start`, have.input), make("label", {}, "Reserve", keep.input)),
      have.message,
      keep.message,
    ],
    show() {
      // Changing the slider's length under the user's hand would make it jump.
      if (!state.pressed || !slider.max) slider.max = String(sliderEnd(resource));
      slider.valueAsNumber = budgetOf(resource);
      budget.show(budgetOf(resource));
      have.show(amountOf("have", name));
      keep.show(amountOf("keep", name));
    },
  };
}

export function showBudgets() {
  /** @type {ReturnType<typeof makeControls>[]} */
  let controls = [];
  view(
    () => [JSON.stringify(state.looks.resources)],
    () => {
      controls = state.looks.resources.map(makeControls);
      byId("budgets", HTMLElement).replaceChildren(...controls.flatMap(({ main }) => main));
      byId("levels", HTMLElement).replaceChildren(...controls.flatMap(({ more }) => more));
    },
  );
  view(
    () => [state.looks, state.scene, state.pressed],
    () => controls.forEach(({ show }) => show()),
  );
}
