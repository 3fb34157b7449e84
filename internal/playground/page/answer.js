// States the answer in words: the cost, or why there is no route and what would mend that.

import { call, silent } from "./api.js";
import { attempt, byId, capitalized, plural, rounded, sentence } from "./dom.js";
import { valueLayer, withLayer } from "./edits.js";
import { edit } from "./history.js";
import { state, view } from "./store.js";
import { hasUnknownSymbols } from "./terrain.js";

/** @typedef {{label: string, apply: () => unknown}} Remedy */
/** @typedef {{headline: string, detail: string, good?: boolean, remedy?: Remedy}} Words */

/** @returns {Words} */
function noRoute() {
  const { route, why } = state;
  const reason = why.value?.text ?? why.error?.message;
  let detail = reason ? sentence(reason) : "";
  if (route.value?.to) detail += ` The closest cell is ${route.value.to}, at cost ${rounded(route.value.cost ?? 0)}.`;
  const offer = why.value?.offer;
  const remedy = offer && {
    label: capitalized(offer.label),
    apply: () => edit({ budget: offer.budget, have: offer.have, maxCost: offer.maxCost }),
  };
  return { headline: "No route", detail, remedy };
}

/** @returns {Remedy | undefined} */
function remedyForMisfit() {
  const { scene, looks } = state;
  if (hasUnknownSymbols()) return { label: "Add them to the rules", apply: async () => edit({ rules: await call("fit-rules", scene) }) };
  const missing = looks.layers.find((name) => name !== valueLayer && !Object.hasOwn(scene.layers ?? {}, name));
  if (missing) return { label: `Add the layer ${missing}`, apply: () => edit(withLayer(scene, missing)) };
}

/** @returns {Words} */
function words() {
  const { checked, route } = state;
  const error = checked.error ?? route.error;
  if (error?.status === silent) return { headline: "No answer", detail: sentence(error.message) };
  if (checked.error) return { headline: "No answer", detail: "The rules have a mistake." };
  if (route.error) return { headline: "No answer", detail: sentence(route.error.message), remedy: remedyForMisfit() };
  if (!route.value) return { headline: "Searching…", detail: "", good: true };
  if (!route.value.found) return noRoute();

  const { cost = 0, from, to, steps = [] } = route.value;
  const left = Object.entries(steps.at(-1)?.left ?? {}).map(([name, amount]) => `${name} ${amount}`);
  const ending = left.length > 0 ? ` Left: ${left.join(", ")}.` : "";
  return { headline: `Cost ${rounded(cost)}`, detail: `${plural(steps.length, "move")} from ${from} to ${to}.${ending}`, good: true };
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
      Object.assign(button, { hidden: !remedy, textContent: remedy?.label, onclick: () => remedy && attempt(remedy.apply) });
    },
  );
}
