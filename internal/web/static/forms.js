// Sends forms without leaving the page.
import { doubleTap, steps } from "./doubletap.js";
import { isDraftStep, saveDraft } from "./draft.js";
import { inTurn, load, newsUnlessRefused, self, tell } from "./page.js";
import { keepPress } from "./presses.js";
import { forgetSent } from "./unsent.js";

const tries = 3;

/** @typedef {{name: string, value: string, method: string, action: string, shows?: string}} Press */

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Press}
 */
function pressOf(form, button) {
  return {
    name: button?.getAttribute("name") ?? "",
    value: button?.getAttribute("value") ?? "",
    method: button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "get",
    action: button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname,
    shows: button?.dataset.shows ?? "",
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Press} press
 */
function fieldsOf(form, press) {
  const fields = new FormData(form);
  if (press.name) fields.append(press.name, press.value);
  return fields;
}

// A form may have been drawn for an earlier address of this page, such as one with a dialog.
document.addEventListener("formdata", (event) => {
  if (event instanceof FormDataEvent && event.formData.has("back")) event.formData.set("back", self());
});

/** @param {FormData} fields */
const encoded = (fields) => new URLSearchParams([...fields].flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])));

/**
 * Asks for the page as a form describes it. The form is read only when its turn comes.
 * @param {HTMLFormElement} form
 * @param {Press} press
 * @param {AbortSignal} [signal]
 */
export function preview(form, press, signal) {
  const send = async () => {
    if (signal?.aborted || !form.isConnected) return;
    const fields = fieldsOf(form, press);
    if (form.hasAttribute("data-draft")) return saveDraft(press.action, form.enctype === "multipart/form-data" ? fields : encoded(fields), press.value !== "");
    if (press.method === "post") return load(press.action, { method: "post", body: fields, signal }, form);
    for (const name of ["form", "back", "once"]) fields.delete(name);
    return load(`${press.action}?${encoded(fields)}`, { headers: newsUnlessRefused(), ...(signal && { signal }) }, form);
  };
  return inTurn(keepPress(form, press, send)).then(
    () => tell(""),
    () => signal?.aborted || tell(`Statline cannot be reached just now.${form.hasAttribute("data-draft") ? " What you typed is still here." : ""}`),
  );
}

/** The mark of each form whose sending may or may not have arrived, so that sending it again acts once. @type {WeakMap<HTMLFormElement, string>} */
const unanswered = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {Press} press
 */
async function post(form, press) {
  const fields = fieldsOf(form, press);
  const once = unanswered.get(form) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  fields.set("once", once);
  unanswered.set(form, once);
  const body = form.enctype === "multipart/form-data" ? fields : encoded(fields);
  for (let attempt = 1; ; attempt++) {
    try {
      const headers = form.closest("#fight") ? newsUnlessRefused() : {}; // the fight is in all news
      const agreed = await load(press.action, { method: "post", body, headers }, form, () => forgetSent(form, fields));
      unanswered.delete(form);
      tell("");
      if (agreed) {
        clearSent(form, fields);
        scrollUpTo(press.shows);
      } else form.querySelector(".error")?.scrollIntoView({ block: "nearest" });
      return;
    } catch {
      tell("Statline cannot be reached just now. What you typed is still here: try again.");
      if (attempt === tries) return;
      await new Promise((resume) => setTimeout(resume, 500 * attempt));
    }
  }
}

/**
 * Shows what a press has put on the page, if that begins above the screen.
 * @param {string} [id]
 */
function scrollUpTo(id) {
  const made = id && document.getElementById(id);
  if (made && made.getBoundingClientRect().top < 0) made.scrollIntoView();
}

/**
 * Empties what was sent, but not what has been typed since. Real dice count for one roll only.
 * @param {HTMLFormElement} form
 * @param {FormData} sent
 */
function clearSent(form, sent) {
  for (const control of form.querySelectorAll("input:not([type]), textarea")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) continue;
    const kept = form.hasAttribute("data-keep-input") && control.name !== "faces";
    if (!kept && control.value === sent.get(control.name)) control.value = control.defaultValue;
  }
  const untouched = [...form.querySelectorAll("textarea, input:not([type])")].every(
    (control) => "defaultValue" in control && "value" in control && control.value === control.defaultValue,
  );
  if (untouched && !form.hasAttribute("data-keep-input")) form.reset();
}

/** @type {WeakMap<HTMLFormElement, {what: string, step: boolean, until: number}>} */
const lastPress = new WeakMap();

// A press that follows typing is a new one, however soon it comes.
document.addEventListener("input", ({ target }) => {
  const form = target instanceof HTMLInputElement ? target.form : target instanceof Element && target.closest("form");
  if (form) lastPress.delete(form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const button = event.submitter;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.hasAttribute("data-plain") || button?.hasAttribute("data-plain")) return forgetSent(form, new FormData(form));
  event.preventDefault();
  const press = pressOf(form, button);
  if (press.method !== "post" || isDraftStep(button)) {
    lastPress.delete(form);
    if (isDraftStep(button)) typing?.abort(); // the press sends what was typed, and a later save would wipe its answer
    return preview(form, press);
  }

  const what = JSON.stringify(press);
  const last = lastPress.get(form);
  const step = steps(button);
  if (last?.what === what && performance.now() < last.until && !(step && last.step)) return;
  const thisPress = { what, step, until: Infinity };
  const started = performance.now();
  lastPress.set(form, thisPress);
  inTurn(() => post(form, press)).finally(() => (thisPress.until = started + doubleTap));
});

/** @type {AbortController | undefined} */
let typing;

// Inside data-auto, any input presses the button that it names. A newer input takes over from the last.
document.addEventListener("input", (event) => {
  const area = event.target instanceof Element ? event.target.closest("[data-auto]") : null;
  const button = area && document.getElementById(area.getAttribute("data-auto") ?? "");
  if (!(button instanceof HTMLButtonElement) || !button.form) return;
  const form = button.form;
  typing?.abort();
  const { signal } = (typing = new AbortController());
  const isText = event.target instanceof HTMLTextAreaElement || (event.target instanceof HTMLInputElement && event.target.type === "text");
  if (isText) setTimeout(() => preview(form, pressOf(form, button), signal), Number(area?.getAttribute("data-pause") ?? 120));
  else preview(form, pressOf(form, button));
});

// Enter in a field of a suggestion presses the button beside it, and not the form's first.
document.addEventListener("keydown", (event) => {
  const button = event.key === "Enter" && event.target instanceof HTMLInputElement && document.getElementById(event.target.dataset.enter ?? "");
  if (!button) return;
  event.preventDefault();
  button.click();
});
