// A lane keeps one kind of question up to date without ever queueing behind stale ones.

import { failureOf } from "./api.js";
import { same } from "./store.js";

/** @import { Reply } from "./types.js" */

// A question that has been slow waits until its inputs have been still for a moment, which leaves
// the processor to the quick ones. It is tried now and then all the same, in case it has become quick.
const settleTime = 120;
const retryTime = 500;

/** @template T */
export class Lane {
  /** @type {unknown[] | undefined} */
  #inputs;
  /** @type {((signal: AbortSignal) => Promise<T>) | undefined} */
  #next;
  /** @type {{controller: AbortController, since: number} | undefined} */
  #running;
  /** @type {Reply<T>} */
  #reply = {};
  /** When the last request ended, if it was slow. */
  #slowUntil = 0;
  #timer = 0;
  #patience;
  #deliver;

  /**
   * @param {number} patience how many milliseconds a stale request may take before it is cancelled.
   *   Cancelling at once would show nothing at all during a drag that is faster than the replies.
   * @param {(reply: Reply<T>) => void} deliver
   */
  constructor(patience, deliver) {
    this.#patience = patience;
    this.#deliver = deliver;
  }

  /**
   * Asks the question, unless it has been asked with the same inputs.
   * @param {unknown[]} inputs
   * @param {(signal: AbortSignal) => Promise<T>} question
   */
  want(inputs, question) {
    if (same(inputs, this.#inputs)) return;
    this.#inputs = inputs;
    this.#next = question;
    if (!this.#reply.pending) this.#set({ ...this.#reply, pending: true });
    this.#schedule();
  }

  /** Drops the question and its answer. */
  clear() {
    if (!this.#inputs) return;
    this.#inputs = this.#next = undefined;
    clearTimeout(this.#timer);
    this.#running?.controller.abort();
    this.#set({});
  }

  /** @param {Reply<T>} reply */
  #set(reply) {
    this.#reply = reply;
    this.#deliver(reply);
  }

  #schedule() {
    clearTimeout(this.#timer);
    const running = this.#running;
    if (running) {
      this.#timer = setTimeout(() => running.controller.abort(), Math.ceil(running.since + this.#patience - performance.now()));
    } else if (this.#slowUntil) {
      this.#timer = setTimeout(() => this.#run(), Math.min(settleTime, this.#slowUntil + retryTime - performance.now()));
    } else {
      this.#run();
    }
  }

  async #run() {
    const question = this.#next;
    if (!question) return;
    const controller = new AbortController();
    const since = performance.now();
    this.#next = undefined;
    this.#running = { controller, since };
    /** @type {Reply<T>} */
    const reply = await question(controller.signal).then(
      (value) => ({ value }),
      (error) => ({ error: failureOf(error) }),
    );
    this.#running = undefined;
    this.#slowUntil = performance.now() - since >= this.#patience ? performance.now() : 0;
    const stale = this.#next !== undefined;
    if (!controller.signal.aborted && !(stale && reply.error)) this.#set({ ...reply, pending: stale });
    if (this.#next) this.#schedule();
  }
}
