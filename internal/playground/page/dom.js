// Small helpers for the document. Text only ever goes in as text, never as markup.

import { failureOf } from "./api.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action may be asynchronous, and its failure is shown
 */
export function onClick(id, action) {
  byId(id, HTMLButtonElement).addEventListener("click", () => attempt(action));
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(sentence(failureOf(error).message));
  }
}

let noticeTimer = 0;

/** @param {string} message */
export function notify(message) {
  const notice = byId("notice", HTMLElement);
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 2000 + 70 * message.length);
}

/**
 * Gives a message of the server's a capital and a full stop. A file's name at its start is left alone.
 * @param {string} message
 */
export function sentence(message) {
  return capitalized(message).replace(/[^.?…]$/, "$&.");
}

/** @param {string} words */
export function capitalized(words) {
  return words.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} cost */
export function rounded(cost) {
  return String(Number(Math.abs(cost) < 1 ? cost.toPrecision(2) : cost.toFixed(2)));
}
