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
  /** @type {[number | undefined] | undefined} */
  let shown;
  input.addEventListener(when, () => complain(input.validity.valid ? (use(typed(), input) ?? "") : `Type ${whatItTakes(input)}. The last good one is in use.`));
  input.addEventListener("change", endGesture);
  input.addEventListener("blur", endGesture);
  return {
    input,
    message,
    /** @param {number | undefined} value replaces what is being typed only if it has changed */
    show(value) {
      if (shown && shown[0] === value && document.activeElement === input) return;
      shown = [value];
      if (typed() !== value || !input.validity.valid) input.value = String(value ?? "");
      complain("");
    },
  };
}
