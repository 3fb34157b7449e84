// Decides what to ask the server after each change. The route goes first, since it is quick and the eye is on it.

import { call, silent } from "./api.js";
import { ask } from "./board.js";
import { sliderEnd, tradedResource } from "./budgets.js";
import { widthOf } from "./edits.js";
import { Lane } from "./lane.js";
import { follow, state, update } from "./store.js";
import { shadingOf } from "./terrain.js";

/** @import { Description, Drop, Route, Searches, Shading, Why } from "./types.js" */

const retryTime = 1000;
const routePatience = 200;
const otherPatience = 60;

/** @type {Lane<{text: string, looks: Description}>} */
const rules = new Lane(routePatience, ({ value, error, pending }) =>
  update({ checked: { error, pending }, soundRules: value?.text ?? state.soundRules, looks: value?.looks ?? state.looks }),
);
/** @type {Lane<Route>} */
const route = new Lane(routePatience, (reply) => update({ route: reply }));
/** @type {Lane<Why>} */
const why = new Lane(otherPatience, (reply) => update({ why: reply }));
/** @type {Lane<Shading>} */
const reach = new Lane(otherPatience, (reply) => update({ reach: reply }));
/** @type {Lane<Drop[]>} */
const tradeoff = new Lane(otherPatience, (reply) => update({ tradeoff: reply }));
/** @type {Lane<Searches>} */
const searches = new Lane(otherPatience, (reply) => update({ searches: reply }));

function askWhatChanged() {
  const { scene, retries } = state;
  rules.want([scene.rules, scene.tiles, retries], async (signal) => ({
    text: scene.rules,
    looks: await call("rules", { rules: scene.rules, tiles: scene.tiles }, signal),
  }));
  if (state.checked.pending || state.checked.error) {
    if (state.checked.error) for (const lane of [route, why, reach, tradeoff, searches]) lane.clear();
    return;
  }

  const { from, to, via, visit, block, within, facing, budget, have, keep, maxCost } = scene;
  /** @type {(...settings: unknown[]) => unknown[]} */
  const inputs = (...settings) => [scene.rows, scene.tiles, scene.layers, scene.rules, retries, JSON.stringify([block, have, maxCost, settings])];
  const [start, goal] = [[from, facing], [to, via, visit, within, keep]];
  /** @type {(name: string, more?: object) => (signal: AbortSignal) => Promise<any>} */
  const json = (name, more) => async (signal) => (await ask(name, scene, signal, more)).json();
  /** @type {(name: string) => (signal: AbortSignal) => Promise<Shading>} */
  const table = (name) => async (signal) => {
    const numbers = new Float64Array(await (await ask(name, scene, signal)).arrayBuffer());
    const cells = widthOf(scene.rows) * scene.rows.length;
    return { ...shadingOf(numbers.subarray(0, cells), 0), next: name === "field" ? numbers.subarray(cells) : undefined };
  };

  route.want(inputs(start, goal, budget, scene.closest), json("route"));

  if (state.route.pending || state.route.value?.found !== false) why.clear();
  else why.want(inputs(start, goal, budget), json("why"));

  if (scene.stepping || (scene.hideReach && !scene.arrows)) reach.clear();
  else if (scene.arrows) reach.want(inputs(goal, budget), table("field"));
  else reach.want(inputs(start, budget), table("reach"));

  const resource = tradedResource();
  if (resource) {
    const whole = { ...budget, [resource.name]: sliderEnd(resource) };
    tradeoff.want(inputs(start, goal, whole, resource.name), json("tradeoff", { budget: whole, resource: resource.name }));
  } else {
    tradeoff.clear();
  }

  if (scene.stepping) searches.want(inputs(start, goal, budget), json("trace"));
  else searches.clear();
}

function retryIfSilent() {
  const replies = [state.checked, state.route, state.why, state.reach, state.tradeoff, state.searches];
  if (replies.some(({ error, pending }) => error?.status === silent && !pending)) update({ retries: state.retries + 1 });
}

export function startAsking() {
  follow(askWhatChanged);
  setInterval(retryIfSilent, retryTime);
}
