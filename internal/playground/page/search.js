// Steps through the breadth-first search, a move at a time, beside the one that marks only cells.

import { byId, onClick, plural, sentence } from "./dom.js";
import { amountsOf, drawLayers } from "./layers.js";
import { state, update, view } from "./store.js";

/** @import { Search, Searches } from "./types.js" */

const waveTime = 650;

/** @param {Search} search */
function lastWave({ visits, goal }) {
  return (visits[goal] ?? visits[visits.length - 1]).moves;
}

function waves() {
  const searches = state.searches.value;
  return searches ? Math.max(lastWave(searches.perCell), lastWave(searches.perState)) : 0;
}

const currentWave = () => Math.min(state.wave, waves());

/**
 * @param {Searches} searches
 * @param {number} wave
 */
function story({ perCell, perState }, wave) {
  if (wave === 0) return "Both searches begin at the start. Each step tries every move from the cells in the queue.";
  const dropped = perCell.visits.filter((visit) => visit.dropped && visit.moves <= wave);
  const latest = dropped.find((visit) => visit.moves === wave);
  const lead = `After ${plural(wave, "move")}: `;
  if (latest && wave < waves()) {
    const first = perCell.visits.find((visit) => String(visit.at) === String(latest.at)) ?? latest;
    return (
      `${lead}an arrival at ${latest.at} has ${amountsOf(latest)}, but the cell was already marked by one with ` +
      `${amountsOf(first)}. One mark per cell turns it away; a mark per amount keeps both.`
    );
  }
  if (dropped.length === 0) return `${lead}no arrival with more left has been turned away, so the searches agree.`;
  const harmless = perCell.goal >= 0 === perState.goal >= 0 && (perCell.goal < 0 || lastWave(perCell) === lastWave(perState));
  const moral = wave < waves() ? "" : harmless ? " Here that did no harm." : ` The shortest route needed ${dropped.length === 1 ? "it" : "one of them"}.`;
  return `${lead}one mark per cell has turned away ${plural(dropped.length, "arrival")} with more left.${moral}`;
}

/**
 * @param {string} id
 * @param {Search} search
 * @param {Search} truth
 * @param {number} wave
 */
function showVerdict(id, search, truth, wave) {
  /** @param {Search} s */
  const outcome = (s) => (s.goal < 0 ? "no route" : plural(lastWave(s), "move"));
  const verdict = byId(id, HTMLElement);
  const marks = search.visits.filter((visit) => visit.moves <= wave && !visit.dropped).length;
  const [className, textContent] =
    wave < lastWave(search)
      ? ["", `Searching, with ${plural(marks, "mark")}`]
      : outcome(search) === outcome(truth)
        ? ["right", `Right: ${outcome(search)}`]
        : ["wrong", `Wrong: ${outcome(search)}`];
  Object.assign(verdict, { className: `verdict ${className}`, textContent });
}

function draw() {
  const { value: searches, error, pending } = state.searches;
  const problem = error?.message ?? state.checked.error?.problem;
  byId("search-problem", HTMLElement).textContent = problem ? sentence(problem) : "";
  byId("search", HTMLElement).hidden = !searches;
  if (!searches || pending) return;
  const wave = currentWave();
  Object.assign(byId("wave", HTMLInputElement), { max: String(waves()), value: String(wave) });
  byId("story", HTMLElement).textContent = story(searches, wave);
  showVerdict("per-cell-verdict", searches.perCell, searches.perState, wave);
  showVerdict("per-state-verdict", searches.perState, searches.perState, wave);
  drawLayers(byId("per-cell", HTMLElement), searches.perCell, wave, false);
  drawLayers(byId("per-state", HTMLElement), searches.perState, wave, true);
}

export function showSearch() {
  const slider = byId("wave", HTMLInputElement);
  let timer = 0;
  /** @param {number} wave */
  const stopAt = (wave) => {
    clearInterval(timer);
    timer = 0;
    byId("wave-play", HTMLElement).textContent = "Play";
    update({ wave: Math.min(Math.max(wave, 0), waves()) });
  };
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  onClick("wave-back", () => stopAt(currentWave() - 1));
  onClick("wave-next", () => stopAt(currentWave() + 1));
  onClick("wave-play", () => {
    if (timer) return stopAt(currentWave());
    byId("wave-play", HTMLElement).textContent = "Pause";
    update({ wave: currentWave() < waves() ? currentWave() + 1 : 0 });
    timer = setInterval(() => (state.wave + 1 < waves() ? update({ wave: state.wave + 1 }) : stopAt(waves())), waveTime);
  });
  view(() => [state.searches, state.checked.error, state.wave, state.layout], draw);
}
