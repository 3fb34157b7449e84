// A box for a number, which says beside itself what is wrong with one.

import { make } from "./dom.js";
import { endGesture } from "./history.js";

/** @param {HTMLInputElement} input */
function whatItTakes({ step, min, max }) {
  const range = max ? ` from ${min} to ${Number(max).toLocaleString("en")}` : min ? ` that is ${min} or more` : "";
  return `a ${step === "any" ? "" : "whole "}number${range}`;
}

/**
 * @param {HTMLInputElement} input its attributes say what it takes. If it is on the page, the message goes under its row.
 * @param {(value: number | undefined, gesture: unknown) => string | void} use is given each good value, and may object to it
 * @param {"input" | "change"} [when] "change" waits until the number is whole
 */
export function numberBox(input, use, when = "input") {
  const message = make("p", { className: "complaint", role: "alert", id: `${input.id}-complaint` });
  input.setAttribute("aria-describedby", message.id);
  input.closest(".row")?.after(message);
  const typed = () => (input.value === "" ? undefined : input.valueAsNumber);
  /** @param {string} words */
  const complain = (words) => {
    message.textContent = words;
    input.ariaInvalid = String(words !== "");
  };
  /** @type {(number | undefined)[]} the value last shown and the last typed since, which the page may draw only after the next key */
  let known = [];
  input.addEventListener(when, () => {
    if (!input.validity.valid) return complain(`Type ${whatItTakes(input)}. The last good one is in use.`);
    known = [...known.slice(0, 1), typed()];
    complain(use(typed(), input) ?? "");
  });
  input.addEventListener("change", endGesture);
  input.addEventListener("blur", endGesture);
  return {
    input,
    message,
    /** @param {number | undefined} value replaces what is being typed only if it has changed in another way */
    show(value) {
      const isNews = !known.includes(value);
      known = [value];
      if (!isNews && document.activeElement === input) return;
      if (typed() !== value || !input.validity.valid) input.value = String(value ?? "");
      complain("");
    },
  };
}
