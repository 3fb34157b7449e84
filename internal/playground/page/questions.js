// Decides what to ask the server after each change. The route goes first, since it is quick and the eye is on it.

import { call } from "./api.js";
import { ask } from "./board.js";
import { budgetInForce, sliderEnd, tradedResource } from "./budgets.js";
import { Lane } from "./lane.js";
import { follow, state, update } from "./store.js";

/** @import { Description, Drop, Reach, Route, Searches, Why } from "./types.js" */

const routePatience = 200;
const otherPatience = 60;

/** @type {Lane<{text: string, looks: Description}>} */
const rules = new Lane(routePatience, ({ value, error, pending }) =>
  update({ checked: { value: value?.text, error, pending }, looks: value?.looks ?? state.looks }),
);
/** @type {Lane<Route>} */
const route = new Lane(routePatience, (reply) => update({ route: reply }));
/** @type {Lane<Why>} */
const why = new Lane(otherPatience, (reply) => update({ why: reply }));
/** @type {Lane<Reach>} */
const reach = new Lane(otherPatience, (reply) => update({ reach: reply }));
/** @type {Lane<Drop[]>} */
const tradeoff = new Lane(otherPatience, (reply) => update({ tradeoff: reply }));
/** @type {Lane<Searches>} */
const searches = new Lane(otherPatience, (reply) => update({ searches: reply }));

/** @param {Response} response */
async function readReach(response) {
  const costs = new Float64Array(await response.arrayBuffer());
  let dearest = 0;
  for (let i = 0; i < costs.length; i++) dearest = Math.max(dearest, costs[i]);
  return { costs, dearest };
}

function askWhatChanged() {
  const { scene } = state;
  rules.want([scene.rules], async (signal) => ({ text: scene.rules, looks: await call("rules", scene.rules, signal) }));
  if (state.checked.value !== scene.rules) {
    if (state.checked.error) for (const lane of [route, why, reach, tradeoff, searches]) lane.clear();
    return;
  }

  const budget = budgetInForce();
  const start = [scene.rows, scene.rules, String(scene.from), scene.maxCost];
  const ends = [...start, String(scene.to)];
  const amounts = Object.values(budget);
  /** @type {(name: string, more?: object) => (signal: AbortSignal) => Promise<any>} */
  const json = (name, more) => async (signal) => (await ask(name, scene, signal, { budget, ...more })).json();

  route.want([...ends, ...amounts, scene.closest], json("route"));

  if (state.route.pending || state.route.value?.found !== false) why.clear();
  else why.want([...ends, ...amounts], json("why"));

  if (scene.hideReach || scene.stepping) reach.clear();
  else reach.want([...start, ...amounts], async (signal) => readReach(await ask("reach", scene, signal, { budget })));

  const resource = tradedResource();
  if (resource) {
    const whole = { ...budget, [resource.name]: sliderEnd(resource) };
    tradeoff.want([...ends, ...Object.values(whole), resource.name], json("tradeoff", { budget: whole, resource: resource.name }));
  } else {
    tradeoff.clear();
  }

  if (scene.stepping) searches.want([...ends, ...amounts], json("trace"));
  else searches.clear();
}

export function startAsking() {
  follow(askWhatChanged);
}
