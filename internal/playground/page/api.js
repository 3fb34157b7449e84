// Requests to the server.

import { send, silence } from "./transport.js";

/** What the server refused, and where in a file the mistake is, if it is in one. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {{error: string, problem?: string, line?: number, column?: number}} body
   */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.problem = body.problem ?? body.error;
    this.line = body.line ?? 0;
    this.column = body.column ?? 0;
  }
}

/** The status of a request that got no reply. */
export const silent = 0;

/** @param {unknown} error */
export function failureOf(error) {
  return error instanceof Failure ? error : new Failure(-1, { error: error instanceof Error ? error.message : String(error) });
}

/**
 * @param {string} name
 * @param {unknown} request
 * @param {AbortSignal} [signal] stops the search too
 */
export async function post(name, request, signal) {
  const response = await send(`api/${name}`, JSON.stringify(request), signal).catch(() => {
    throw new Failure(silent, { error: silence });
  });
  if (!response.ok) throw new Failure(response.status, await response.json());
  return response;
}

/**
 * @template T
 * @param {string} name
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function call(name, request, signal) {
  return (await post(name, request, signal)).json();
}
