// How a request reaches the Go handler. The static site has a file of its own in this one's place.

export const silence = "the playground's server does not answer; is “overland play” still running? Your work is kept";
export const whereLinksOpen = "wherever “overland play” is running";

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
export function send(path, body, signal) {
  return fetch(path, { method: "POST", body, signal });
}
