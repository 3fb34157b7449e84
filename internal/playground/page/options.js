// The options of the query that belong to no resource.

import { byId, make } from "./dom.js";
import { sameCell } from "./edits.js";
import { compass } from "./geometry.js";
import { edit } from "./history.js";
import { numberBox } from "./numbers.js";
import { state, view } from "./store.js";

function showFacing() {
  const select = byId("facing", HTMLSelectElement);
  select.addEventListener("change", () => edit({ facing: compass().get(select.value) }));
  view(
    () => [state.looks, state.scene.facing],
    () => {
      const { facing } = state.scene;
      const ways = [...compass()];
      const current = facing ? (ways.find(([, way]) => sameCell(way, facing))?.[0] ?? String(facing)) : "any way";
      const names = new Set(["any way", ...ways.map(([name]) => name), current]);
      select.replaceChildren(...[...names].map((name) => make("option", { selected: name === current }, name)));
    },
  );
}

export function showOptions() {
  const [reach, closest, arrows] = ["show-reach", "closest", "arrows"].map((id) => byId(id, HTMLInputElement));
  reach.addEventListener("change", () => edit({ hideReach: !reach.checked }));
  closest.addEventListener("change", () => edit({ closest: closest.checked }));
  arrows.addEventListener("change", () => edit({ arrows: arrows.checked }));
  const maxCost = numberBox(byId("max-cost", HTMLInputElement), (maxCost, gesture) => edit({ maxCost }, gesture));
  const within = numberBox(byId("within", HTMLInputElement), (within, gesture) => edit({ within }, gesture));
  showFacing();
  view(
    () => [state.scene],
    () => {
      const { scene } = state;
      [reach.checked, closest.checked, arrows.checked] = [!scene.hideReach, Boolean(scene.closest), Boolean(scene.arrows)];
      maxCost.show(scene.maxCost);
      within.show(scene.within);
    },
  );
  // A setting that changes the answer is never out of sight.
  const anyMore = ({ have, keep, facing, within, arrows } = state.scene) => Boolean(facing || within || arrows) || Object.keys({ ...have, ...keep }).length > 0;
  view(
    () => [anyMore(), state.scene.note],
    () => (byId("more", HTMLDetailsElement).open = anyMore() || byId("more", HTMLElement).contains(document.activeElement)),
  );
}
