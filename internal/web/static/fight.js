// The keys of a fight: each presses or focuses the control that names it in aria-keyshortcuts.
import { inTurn, isUnreachable } from "./page.js";

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog")) return;
  if (target instanceof HTMLElement && target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (key === "Escape" && target.closest("#fight")) target.blur();
    return;
  }
  const control = [...document.querySelectorAll("#fight [aria-keyshortcuts]")].find((c) => c.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase());
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control.matches("input:not([type])")) control.focus();
  else control.click();
});

// Not every browser unfolds what a link leads into, and none does twice.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "to-join") document.getElementById("join-tool")?.setAttribute("open", "");
});

// Enter leaves the field for its button, or the next key would be typed into it.
document.addEventListener("submit", ({ submitter }) => {
  if (document.activeElement?.matches("#fight input:not([type])")) submitter?.focus({ preventScroll: true });
});

// An attack is let go as it is sent, so that a slow phone lays the rows out again while it waits. One that fails is taken up again.
document.addEventListener("submit", ({ target: form, submitter }) => {
  const attack = submitter?.matches(".target") && document.querySelector(".attack :checked");
  if (!(attack instanceof HTMLInputElement) || !(form instanceof HTMLFormElement)) return;
  const letGo = () => (attack.checked = false);
  form.addEventListener("formdata", letGo, { once: true });
  inTurn(async () => {
    form.removeEventListener("formdata", letGo);
    if (isUnreachable() || form.querySelector(".error")) attack.checked = true;
  });
});
