// How a request reaches the Go handler on the static site, where it runs as WebAssembly in a worker.

export const silence = "the playground's engine could not start; reload the page. Your work is kept";
export const whereLinksOpen = "for anyone who can see this site";

/** @type {Map<number, {resolve: (response: Response) => void, reject: (reason: unknown) => void}>} */
const waiting = new Map();
/** @type {Worker | undefined} */
let worker;
let lastId = 0;

/** A worker that fails is dropped, and the next request starts another. */
function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onmessage = ({ data: { id, status, body } }) => {
    waiting.get(id)?.resolve(new Response(body, { status }));
    waiting.delete(id);
  };
  started.onerror = (event) => {
    started.terminate();
    worker = undefined;
    for (const { reject } of waiting.values()) reject(event);
    waiting.clear();
  };
  return started;
}

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export function send(path, body, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    waiting.set(id, { resolve, reject });
    worker ??= startWorker();
    worker.postMessage({ id, path, body });
    signal?.addEventListener("abort", () => {
      worker?.postMessage({ id, cancel: true });
      reject(signal.reason);
    });
  });
}
