// States the answer in words: the cost, or why there is no route and what would mend that.

import { budgetOf, setBudget } from "./budgets.js";
import { byId, plural, rounded, sentence } from "./dom.js";
import { withoutUnknown } from "./edits.js";
import { edit, state, view } from "./store.js";

/** @typedef {{headline: string, detail: string, good?: boolean, remedy?: {label: string, apply: () => void}}} Words */

/** @returns {Words} */
function noRoute() {
  const { route, why, looks } = state;
  const reason = why.value?.text ?? why.error?.message;
  let detail = reason ? sentence(reason) : "";
  if (route.value?.to) detail += ` The closest cell is ${route.value.to}, at cost ${rounded(route.value.cost ?? 0)}.`;
  const needs = Object.entries(why.value?.needs ?? {});
  const [name, amount] = needs.find(([name, amount]) => looks.resources.some((r) => r.name === name && budgetOf(r) < amount)) ?? [];
  const remedy = name && amount ? { label: `Give it ${amount}`, apply: () => setBudget(name, amount) } : undefined;
  return { headline: "No route", detail, remedy };
}

/** @returns {Words} */
function words() {
  const { checked, route, scene, looks } = state;
  if (checked.error) {
    return { headline: "No answer", detail: checked.error.status ? "The rules have a mistake." : sentence(checked.error.message) };
  }
  if (route.error) {
    const rows = withoutUnknown(scene.rows, looks);
    const remedy = rows === scene.rows ? undefined : { label: "Clear unknown symbols", apply: () => edit({ rows }) };
    return { headline: "No answer", detail: sentence(route.error.message), remedy };
  }
  if (!route.value) return { headline: "Searching…", detail: "", good: true };
  if (!route.value.found) return noRoute();

  const { cost = 0, from, to, steps = [] } = route.value;
  const left = Object.entries(steps.at(-1)?.left ?? {}).map(([name, amount]) => `${amount} ${name}`);
  const ending = left.length > 0 ? `, with ${left.join(", ")} left` : "";
  return { headline: `Cost ${rounded(cost)}`, detail: `${plural(steps.length, "move")} from ${from} to ${to}${ending}.`, good: true };
}

export function showAnswer() {
  const answer = byId("answer", HTMLElement);
  const button = byId("remedy", HTMLButtonElement);
  view(
    () => [state.checked, state.route, state.why],
    () => {
      const { headline, detail, good, remedy } = words();
      byId("headline", HTMLElement).textContent = headline;
      byId("detail", HTMLElement).textContent = detail;
      answer.classList.toggle("no", !good);
      answer.ariaBusy = String(Boolean(state.checked.pending || state.route.pending || state.why.pending));
      Object.assign(button, { hidden: !remedy, textContent: remedy?.label, onclick: remedy?.apply ?? null });
    },
  );
}
