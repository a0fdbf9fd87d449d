// Keeps, for as long as the tab is open, what was chosen in each roll's dialog and whether rolls are secret.

/**
 * A browser may refuse storage, and then nothing is remembered.
 * @param {string} key
 * @param {unknown} [value] Stored, if it is given.
 */
export function stored(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** The address by which each dialog was opened, so that a sword and a bow remember their own. @type {WeakMap<Element, string>} */
const openedBy = new WeakMap();

// What is typed is for one roll, and so is the choice to use something up.
const choices = "#panel [data-auto] :is(select, [type=checkbox], [type=radio]):not([data-once] *)";

/** @param {Element} control */
const keyOf = (control) => `${control.getAttribute("name")}=${control.getAttribute("value")}`;

document.addEventListener("submit", ({ target: form }) => {
  if (!(form instanceof HTMLFormElement)) return;
  const address = openedBy.get(form);
  const chosen = [...document.querySelectorAll(choices)].map((c) => [keyOf(c), c instanceof HTMLSelectElement ? c.value : c.matches(":checked")]);
  if (address) stored(address, Object.fromEntries(chosen));
});

/**
 * Adds what was ticked last time to a dialog's address, so that its first odds are the right ones.
 * @param {string} address
 */
export function withTicks(address) {
  const url = new URL(address, location.href);
  const given = new URLSearchParams(url.search);
  for (const [key, was] of Object.entries(stored(address) ?? {})) {
    const [name = "", ...value] = key.split("=");
    if (was === true && !given.has(name)) url.searchParams.append(name, value.join("="));
  }
  return String(url.searchParams) === String(given) ? address : url.href;
}

/** Targets that are not chosen again unasked. */
const goneBy = ":is(.aim.down, .aim.away)";

/** Whether the open dialog has a choice that is no longer a good one. */
export const isStale = () => document.querySelector(`#check-problem, #panel ${goneBy} :checked`) !== null;

/**
 * Makes the same choices as last time in a dialog that has just opened, where they are still on offer.
 * @param {string} address
 */
export function recallChoices(address) {
  const form = document.querySelector("#check:not(:has([name=ask]))");
  if (!form) return;
  openedBy.set(form, address);
  const chosen = stored(address) ?? {};
  const named = new URL(address, location.href).searchParams; // a sword's button is for the sword
  let changed;
  for (const control of document.querySelectorAll(choices)) {
    const was = named.has(control.getAttribute("name") ?? "") ? undefined : chosen[keyOf(control)];
    if (control instanceof HTMLSelectElement && was !== control.value && [...control.options].some((option) => option.value === was)) control.value = was;
    else if (control instanceof HTMLInputElement && was === true && !control.checked && !control.closest(goneBy)) control.checked = true;
    else continue;
    changed = control;
  }
  document.querySelector("#other-aims:has(:checked)")?.setAttribute("open", "");
  changed?.dispatchEvent(new Event("input", { bubbles: true })); // for the odds
}

const secrets = "#check-secret, #roll-secret";

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(secrets)) stored(target.id, target.checked);
});

export function recallSecrecy() {
  for (const box of document.querySelectorAll(secrets)) {
    if (box instanceof HTMLInputElement) box.checked = stored(box.id) ?? box.checked;
  }
}
