// The server stores a form with data-draft each time that it is sent. The form always shows that draft with the
// edits that the server lacks over it. Those wait in the tab's storage, so a reload or a lost connection keeps them too.
import { load } from "./page.js";
import { stored } from "./remember.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const form = document.querySelector("form[data-draft]");

/** @type {Record<string, string | boolean>} */
const unsaved = stored("unsaved") ?? {};

/** The next page may have been drawn before a save that is answered now, so that must not forget its edits. */
let leaving = false;

export const isLeaving = () => leaving;

const controls = () => /** @type {Control[]} */ ([...(form?.querySelectorAll("input[name]:not([type=hidden], [type=file]), select[name], textarea[name]") ?? [])]);

/**
 * A field belongs to the nearest data-draft, so that one game's option is not taken for another's.
 * @param {Control} control
 */
const keyOf = (control) => [control.closest("[data-draft]")?.getAttribute("data-draft"), control.name, control.type === "checkbox" && control.value].join(" ");

/**
 * Whether a button only adds to its form's draft, so that every press counts and none is final.
 * @param {Element | null} button
 */
export const isDraftStep = (button) => Boolean(button?.closest("form[data-draft]")) && !button?.hasAttribute("formmethod");

// A control that has been touched ignores new renderings, which a step, another device or a change of rules can bring.
function follow() {
  for (const control of controls()) {
    const edit = unsaved[keyOf(control)];
    if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
      control.checked = edit === undefined ? control.defaultChecked : edit === true || edit === control.value;
      continue;
    }
    const saved = control instanceof HTMLSelectElement ? ([...control.options].find((o) => o.defaultSelected) ?? control.options[0])?.value : control.defaultValue;
    const value = String(edit ?? saved ?? "");
    if (control.value !== value) control.value = value;
  }
}

/**
 * Sends the draft. It is never cut short, or an older one could arrive after a newer.
 * @param {string} action
 * @param {URLSearchParams | FormData} body
 * @param {boolean} pressed Whether it was asked to do more than save.
 */
export async function saveDraft(action, body, pressed) {
  if (!form) return;
  const sent = controls().map((control) => /** @type {const} */ ([keyOf(control), unsaved[keyOf(control)]]));
  const forget = () => {
    if (leaving) return;
    for (const [key, edit] of sent) if (unsaved[key] === edit) delete unsaved[key];
    stored("unsaved", unsaved);
  };
  for (const input of form.querySelectorAll("input")) if (input.type === "file") input.value = ""; // or it would be sent again, over later edits
  await load(action, { method: "post", body }, form, forget);
  follow();
  form.dispatchEvent(new Event("saved"));
  if (pressed) form.querySelector(form.getAttribute("data-reveals") ?? "[data-reveal]")?.scrollIntoView({ block: "nearest" });
}

/** Sends what was typed just before leaving, or with no connection. */
export function resumeDraft() {
  follow();
  controls().find((control) => keyOf(control) in unsaved && (control.type !== "radio" || control.matches(":checked")))?.dispatchEvent(new Event("input", { bubbles: true }));
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    const control = controls().find((control) => control === target);
    if (!control) return;
    unsaved[keyOf(control)] = control.type === "checkbox" ? control.matches(":checked") : control.value;
    stored("unsaved", unsaved);
  });
  new MutationObserver(follow).observe(form, { subtree: true, attributes: true, childList: true });
  addEventListener("online", resumeDraft);
  addEventListener("beforeunload", () => (leaving = true));
  for (const staying of ["input", "submit"]) addEventListener(staying, () => (leaving = false), true); // as after a download
}
