// Requests to the server.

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

/**
 * @param {unknown} error
 * @returns {Failure}
 */
export function failureOf(error) {
  if (error instanceof Failure) return error;
  return new Failure(0, { error: "the playground's server does not answer; is “overland play” still running?" });
}

/**
 * @param {string} name
 * @param {unknown} request
 * @param {AbortSignal} [signal] stops the server's search too
 */
export async function post(name, request, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request), signal });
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
