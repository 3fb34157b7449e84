// Keeps the page's address a link to the scene, so that a reload or a bookmark loses nothing.

import { call } from "./api.js";
import { attempt, notify, onClick } from "./dom.js";
import { follow, replace, state } from "./store.js";

/** @import { Scene } from "./types.js" */

const quietTime = 500;

/** @returns {Promise<Scene | undefined>} */
export async function linkedScene() {
  return location.hash.length > 1 ? call("follow-link", location.hash.slice(1)) : undefined;
}

async function updateAddress() {
  const { scene } = state;
  /** @type {string} */
  const link = await call("link", scene);
  if (scene === state.scene) history.replaceState(null, "", `#${link}`);
}

async function copyLink() {
  await updateAddress();
  await navigator.clipboard.writeText(location.href).then(
    () => notify("Link copied. It opens wherever “overland play” is running."),
    () => notify("The link is in the address bar: copy it from there."),
  );
}

export function keepLink() {
  let linked = state.scene;
  let timer = 0;
  follow(() => {
    if (state.scene === linked) return;
    linked = state.scene;
    clearTimeout(timer);
    // The address stays as it was if the scene is too large for one. Copy link says so.
    timer = setTimeout(() => updateAddress().catch(() => {}), quietTime);
  });
  addEventListener("hashchange", () =>
    attempt(async () => {
      const scene = await linkedScene();
      if (scene) replace(scene);
    }),
  );
  onClick("copy-link", copyLink);
}
