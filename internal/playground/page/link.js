// Links: follows one, copies one, and keeps the page's address from ever being a link to an older scene.

import { call } from "./api.js";
import { attempt, notify, onClick } from "./dom.js";
import { widthOf } from "./edits.js";
import { begin } from "./history.js";
import { follow, state } from "./store.js";
import { whereLinksOpen } from "./transport.js";

/** @import { Scene } from "./types.js" */

const quietTime = 500;
/** A larger map gets a link only when one is asked for. */
const mostCellsInAddress = 128 * 128;

/** @returns {Promise<Scene | undefined>} */
export async function linkedScene() {
  return location.hash.length > 1 ? call("follow-link", location.hash.slice(1)) : undefined;
}

const bareAddress = () => location.href.split("#")[0];

async function updateAddress() {
  const { scene } = state;
  const address = `${bareAddress()}#${await call("link", scene)}`;
  if (scene === state.scene) history.replaceState(history.state, "", address);
  return address;
}

async function copyLink() {
  const address = updateAddress();
  // Safari lets a click write to the clipboard only at once, so the text goes in as a promise.
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": address.then((text) => new Blob([text], { type: "text/plain" })) })]);
  const copied = write().then(
    () => `Link copied. It opens ${whereLinksOpen}.`,
    () => "The link is in the address bar: copy it from there.",
  );
  await address;
  notify(await copied);
}

export function keepLink() {
  let linked = state.scene;
  let timer = 0;
  follow(() => {
    if (state.scene === linked) return;
    linked = state.scene;
    if (location.hash) history.replaceState(history.state, "", bareAddress());
    clearTimeout(timer);
    // If this fails the address stays bare. Copy link says why.
    if (widthOf(linked.rows) * linked.rows.length <= mostCellsInAddress) timer = setTimeout(() => updateAddress().catch(() => {}), quietTime);
  });
  addEventListener("hashchange", () =>
    attempt(async () => {
      const scene = await linkedScene();
      if (scene) begin(scene);
    }),
  );
  onClick("copy-link", copyLink);
}
