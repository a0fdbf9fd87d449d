// Every page works without this. It adds live updates, dragging, and staying in place.
import { resumeDraft } from "./draft.js";
import "./drag.js";
import { preview } from "./forms.js";
import "./live.js";
import "./tabs.js";
import { focusOpener, inTurn, load, newsUnlessRefused, self, settle, showAddress, stepBack, tell } from "./page.js";
import { resumePresses } from "./presses.js";
import { isStale, recallChoices, withTicks } from "./remember.js";
import { recallUnsent } from "./unsent.js";

/**
 * @param {string} address
 * @param {boolean} fresh Whether a link leads there, as against the history.
 */
function goSoftly(address, fresh = false) {
  inTurn(async () => {
    const ticked = fresh ? withTicks(address) : address;
    await load(ticked, { headers: fresh ? newsUnlessRefused() : {} }); // a link opens a dialog, and changes nothing else
    if (ticked !== address && isStale()) await load(address);
    tell("");
    if (fresh) recallChoices(address);
  }).catch(() => tell("Statline cannot be reached just now."));
}

/** @param {HTMLElement} button */
function copy(button) {
  const field = document.getElementById(button.dataset.copy ?? "");
  if (!(field instanceof HTMLInputElement)) return;
  field.select();
  // The clipboard API needs HTTPS, which a table in a living room does not have.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

/** @param {HTMLDialogElement} dialog */
function close(dialog) {
  dialog.close();
  if (dialog.matches(".question")) return; // which has no place in the history
  dialog.remove(); // or a live update would open it again
  focusOpener();
  document.body.dataset.self = dialog.dataset.close;
  const address = self();
  inTurn(async () => {
    await stepBack();
    // An answer that was on its way may have brought the dialog back, and only the server clears a refusal.
    if (document.querySelector("dialog, .error")) goSoftly(address);
    else showAddress(address);
  });
}

// A page from the back-forward cache has forms whose marks are spent, so the server would take them for repeats. Its draft may be old too.
addEventListener("pageshow", (event) => event.persisted && !document.body.dataset.events && document.querySelector("[data-draft]") && location.reload());
addEventListener("pageshow", (event) => event.persisted && document.body.dataset.events && goSoftly(self()));

addEventListener("popstate", () => {
  const dialog = document.querySelector("dialog:not(.question)");
  if (dialog instanceof HTMLDialogElement && !history.state?.dialog) close(dialog);
  else if (!dialog && history.state?.dialog) goSoftly(location.href);
});

/** @param {HTMLElement} button */
function tickAllOrNone(button) {
  const boxes = [...(button.closest("form")?.querySelectorAll("input") ?? [])].filter((box) => box.name === button.dataset.tick);
  const all = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !all;
}

// A press on the backdrop has the dialog as its target, but lies outside it.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) close(target);
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.metaKey || event.ctrlKey || event.shiftKey) return;
  const target = event.target.closest("a[data-soft], [data-copy], [data-print], [data-tick]");
  if (!(target instanceof HTMLElement)) return;
  const dialog = target.closest("dialog");
  if (target.hasAttribute("data-copy")) copy(target);
  else if (target.hasAttribute("data-print")) print();
  else if (target.hasAttribute("data-tick")) tickAllOrNone(target);
  else if (target instanceof HTMLAnchorElement) {
    event.preventDefault();
    if (dialog && dialog.dataset.close === target.getAttribute("href")) close(dialog);
    else goSoftly(target.href, true);
  }
});

document.addEventListener("cancel", (event) => event.target instanceof HTMLDialogElement && close(event.target), true);

settle();
resumeDraft();
resumePresses(preview);
recallUnsent();

// A form that was refused comes back under the address that it was sent to.
const refusal = document.querySelector("form .error");
if (refusal) history.replaceState(history.state, "", self());
refusal?.scrollIntoView({ block: "center" });
