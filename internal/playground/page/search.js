// Steps through the breadth-first search, a move at a time, beside the one that marks only cells.

import { byId, onClick, plural, sentence } from "./dom.js";
import { sameCell } from "./edits.js";
import { state, update, view } from "./store.js";
import { amountsOf, drawLayers, missedArrival } from "./traces.js";

/** @import { Search, Searches, Visit } from "./types.js" */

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

/** @param {Search} search */
const outcome = (search) => (search.goal < 0 ? "no route" : plural(lastWave(search), "move"));

/**
 * Returns the arrival whose loss made one mark per cell wrong, if it is wrong.
 * @param {Searches} searches
 */
function costlyArrival(searches) {
  return outcome(searches.perCell) === outcome(searches.perState) ? undefined : missedArrival(searches);
}

/**
 * @param {Searches} searches
 * @param {number} wave
 * @param {Visit | undefined} missed
 */
function story({ perCell }, wave, missed) {
  if (wave === 0) return "Both searches begin at the start. Each step tries every move from the cells in the queue.";
  const dropped = perCell.visits.filter((visit) => visit.dropped && visit.moves <= wave);
  const latest = missed?.moves === wave ? missed : dropped.find((visit) => visit.moves === wave);
  const lead = `After ${plural(wave, "move")}: `;
  if (latest && wave < waves()) {
    const first = perCell.visits.find((visit) => sameCell(visit.at, latest.at)) ?? latest;
    return (
      `${lead}an arrival at ${latest.at} has ${amountsOf(latest)}, but the cell was already marked by one with ` +
      `${amountsOf(first)}. One mark per cell turns it away${latest === missed ? ", and so loses the shortest route" : ""}; a mark per amount keeps both.`
    );
  }
  if (dropped.length === 0) return `${lead}no arrival with more left has been turned away, so the searches agree.`;
  const tally = `${lead}one mark per cell has turned away ${plural(dropped.length, "arrival")} with more left.`;
  if (missed && missed.moves <= wave) return `${tally} The shortest route needed the one at ${missed.at}, after ${plural(missed.moves, "move")}: the thick ring.`;
  return wave === waves() && !missed ? `${tally} Here that did no harm.` : tally;
}

/**
 * @param {string} id
 * @param {Search} search
 * @param {Search} truth
 * @param {number} wave
 */
function showVerdict(id, search, truth, wave) {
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
  if (!searches || pending || !state.scene.stepping) return;
  const [wave, missed] = [currentWave(), costlyArrival(searches)];
  Object.assign(byId("wave", HTMLInputElement), { max: String(waves()), value: String(wave) });
  byId("story", HTMLElement).textContent = story(searches, wave, missed);
  showVerdict("per-cell-verdict", searches.perCell, searches.perState, wave);
  showVerdict("per-state-verdict", searches.perState, searches.perState, wave);
  drawLayers(byId("per-cell", HTMLElement), searches.perCell, { wave, missed }, false);
  drawLayers(byId("per-state", HTMLElement), searches.perState, { wave }, true);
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
  view(() => [state.searches, state.checked.error, state.wave, state.resizes, state.dark], draw);
}
