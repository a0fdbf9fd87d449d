// Keeps long texts, such as notes and pasted cells, in the tab's storage until they are sent, so that a reload or a side trip loses none.
import { stored } from "./remember.js";

/** @param {ParentNode} scope */
const textsIn = (scope) => [...scope.querySelectorAll("textarea")].filter((area) => area.form?.matches("[method=post]:not([data-draft])"));

/** @param {HTMLTextAreaElement} area */
const keyOf = (area) => `unsent ${location.pathname} ${area.id}`;

/**
 * What the edit started from, by which the server sees that someone else has saved since.
 * @param {HTMLTextAreaElement} area
 */
const baseOf = (area) => area.closest("[data-guard]")?.querySelector("[name=was]");

document.addEventListener("input", ({ target }) => {
  const area = target instanceof HTMLTextAreaElement && textsIn(document).includes(target) ? target : null;
  if (!area) return;
  const isUnsent = area.value !== area.defaultValue || area.form?.querySelector(".error"); // a refusal draws what was typed
  stored(keyOf(area), isUnsent ? { text: area.value, base: baseOf(area)?.getAttribute("value") } : null);
});

/**
 * Forgets the texts that a form has delivered, but not one that has been edited since.
 * @param {HTMLFormElement} form
 * @param {FormData} sent
 */
export function forgetSent(form, sent) {
  for (const area of textsIn(form)) if (area.value === sent.get(area.name)) stored(keyOf(area), null);
}

export function recallUnsent() {
  for (const area of textsIn(document)) {
    const unsent = stored(keyOf(area));
    if (!unsent || unsent.text === area.defaultValue) {
      if (unsent && !area.form?.querySelector(".error")) stored(keyOf(area), null); // it arrived, and its answer did not
      continue;
    }
    area.value = unsent.text;
    baseOf(area)?.setAttribute("value", unsent.base);
    area.closest("details")?.setAttribute("open", "");
  }
}
