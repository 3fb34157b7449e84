// Starts the Go program, which takes over onmessage, and hands it the requests that came meanwhile.

/** @typedef {{importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go */
const scope = /** @type {typeof self & {Go: new () => Go, importScripts(url: string): void}} */ (self);

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

async function run() {
  scope.importScripts("wasm_exec.js");
  const go = new scope.Go();
  // Not instantiateStreaming, which fails on a host that does not know the file's type.
  const { instance } = await WebAssembly.instantiate(await (await fetch("overland.wasm")).arrayBuffer(), go.importObject);
  const running = go.run(instance);
  for (const event of early.splice(0)) self.onmessage?.(event);
  await running;
  throw new Error("the Go program ended");
}

run().catch(reportError);
