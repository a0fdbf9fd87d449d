// A press that changes a draft's data-state, such as placing a score, waits in the tab's storage until it is answered.
// So a reload on a slow network loses none.
import { isLeaving } from "./draft.js";
import { stored } from "./remember.js";

/** @typedef {import("./forms.js").Press} Press */
/** @typedef {{press: Press, from?: string}} Waiting `from` is the state that the press was sent with, once it has been. */

const form = document.querySelector("[data-state]")?.closest("form");
const key = `presses ${form?.dataset.draft}`;

const state = () => [...(form?.querySelectorAll("[data-state] input") ?? [])].map((input) => `${input.getAttribute("name")}=${input.getAttribute("value")}`).join("&");

/** @type {Waiting[]} */
let waiting = [];

/**
 * Keeps a press from now until it is answered.
 * @param {HTMLFormElement} pressed
 * @param {Press} press
 * @param {() => Promise<unknown>} send
 * @returns {() => Promise<unknown>} What to call in place of send.
 */
export function keepPress(pressed, press, send) {
  if (pressed !== form || press.value === "") return send;
  /** @type {Waiting} */
  const kept = { press };
  waiting.push(kept);
  stored(key, waiting);
  return async () => {
    // Leaving has cut the last press short, and this one must follow it.
    if (isLeaving() && waiting.some(({ from }) => from === state())) return;
    kept.from = state();
    stored(key, waiting);
    try {
      await send();
    } finally {
      if (!isLeaving()) stored(key, (waiting = waiting.slice(waiting.indexOf(kept) + 1)));
    }
  };
}

/**
 * Makes the presses again that this page was drawn without. Each sends the whole state, so one that did arrive counts once.
 * @param {(form: HTMLFormElement, press: Press) => unknown} repeat
 */
export function resumePresses(repeat) {
  if (!form) return;
  /** @type {Waiting[]} */
  const left = stored(key) ?? [];
  const first = left.findLastIndex(({ from }) => from === state());
  stored(key, waiting);
  for (const { press } of first < 0 ? left.filter(({ from }) => from === undefined) : left.slice(first)) repeat(form, press);
}
