// Fetches renderings of the page and shows them, one at a time and in order.
import { ask } from "./confirm.js";
import { morph } from "./morph.js";
import { fitOffers } from "./offers.js";
import { recallSecrecy } from "./remember.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const slowAfter = 300; // milliseconds

/**
 * Runs task after those before it, so that quick taps each see the page that the last one left.
 * @param {() => Promise<unknown>} task
 */
export function inTurn(task) {
  const done = queue.then(task);
  const last = (queue = done.catch(() => {}));
  const { classList } = document.documentElement;
  classList.add("busy");
  const timer = setTimeout(() => classList.add("slow"), slowAfter); // a quick answer is not worth drawing the page twice
  last.then(() => {
    clearTimeout(timer);
    if (queue === last) classList.remove("busy", "slow");
  });
  return done;
}

/** What is said for as long as the page shows something that has gone. */
let standing = "";

let told = "";

/** Whether the page is saying that something failed for want of a connection. */
export const isUnreachable = () => told !== "";

/** @param {string} text */
export function tell(text) {
  told = text;
  const status = document.getElementById("connection");
  if (status) status.textContent = text || standing;
}

/** @param {string} address */
const pathOf = (address) => new URL(address, location.href).pathname;

/** The address that renders this page again. */
export const self = () => document.body.dataset.self ?? location.href;

/** Another site's link may have chosen this, so the server must not compress it beside the table's words. */
const arrivedAt = self();

/** Leaves a dialog's place in the history. */
export function stepBack() {
  return new Promise((done) => {
    if (!history.state?.dialog) return done(null);
    addEventListener("popstate", done, { once: true });
    history.back();
  });
}

/**
 * Puts this page's query in the address bar. The browser draws the tab's icon again each time, so an address that is there stays.
 * @param {string} address
 */
export function showAddress(address) {
  const { pathname, search } = new URL(address, location.href);
  if (pathname === location.pathname && search !== location.search) history.replaceState(history.state, "", address + location.hash);
}

const patience = 20_000;

const hasUnsavedText = () => [...document.querySelectorAll("textarea")].some((area) => area.closest("[data-guard]") && area.value !== area.defaultValue);

/** What had the focus before a dialog, which may since have given way to another. @type {Element | null} */
let opener = null;

export function focusOpener() {
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

/**
 * Fetches a page. If it is this one, it is shown in place; otherwise the browser goes there.
 * @param {string} address
 * @param {RequestInit} request
 * @param {Element | null} sent The form that asked for it.
 * @param {() => void} [accepted] Called if the server agrees, before the page is changed or left.
 * @returns {Promise<boolean>} Whether the server agreed.
 */
export async function load(address, request = {}, sent = null, accepted) {
  const headers = new Headers(request.headers);
  if (address !== arrivedAt || request.method === "post") headers.set("Statline-Script", "on");
  // A refusal stays through live updates, so a part that shows one is not what its hash says.
  const parts = document.querySelector(".error") ? [] : [...document.querySelectorAll("[data-hash]")];
  headers.set("Statline-Hashes", parts.map((part) => part.getAttribute("data-hash")).join(" "));
  const response = await fetch(address, { signal: AbortSignal.timeout(patience), ...request, headers });
  const text = await response.text();
  if (!response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(text);
  if (response.status >= 500 && !sent) throw new Error(response.statusText); // a passing fault is no reason to give the page up
  if (response.ok) accepted?.();
  const next = new DOMParser().parseFromString(text, "text/html");
  localiseTimes(next); // or each would differ from the one on show, and be laid out again
  const question = next.getElementById("question");
  if (question instanceof HTMLFormElement) {
    const body = await ask(question);
    return body !== null && load(address, { method: "post", body }, sent);
  }
  const nextSelf = next.body.dataset.self ?? response.url;
  if (response.ok && pathOf(nextSelf) !== pathOf(self())) {
    location.assign(nextSelf);
    // Nothing more is to happen on this page, unless Back brings it out of the browser's cache.
    return new Promise((done) => addEventListener("pageshow", () => done(true), { once: true }));
  }
  const gone = response.status === 404 && !next.querySelector("[data-guard]") && hasUnsavedText();
  if (gone || standing) {
    standing = gone ? "This sheet is no longer yours. Copy your notes before you leave it." : "";
    tell("");
    if (gone) return false;
  }
  const focused = document.activeElement?.getAttribute("id");
  const opensDialog = !history.state?.dialog && !document.querySelector("dialog") && next.querySelector("dialog") !== null;
  const closesDialog = document.querySelector("dialog") !== null && !next.querySelector("dialog");
  if (opensDialog) opener = document.activeElement;
  document.title = next.title || document.title;
  const reused = reuseDialog(next);
  if (next.body.dataset.news) showNews(next.body, sent);
  else morph(document.body, next.body, sent);
  // These have moved to another parent.
  for (const empty of document.querySelectorAll("[data-unchanged]")) empty.replaceWith(...parts.filter((part) => part.id === empty.id));
  // A dialog has its own place in the history, so that Back closes it.
  if (closesDialog) await stepBack().then(focusOpener);
  if (opensDialog) history.pushState({ dialog: true }, "", nextSelf);
  else showAddress(nextSelf);
  if (reused) focusWithin(reused);
  else if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  settle();
  return response.ok;
}

/**
 * Empties the open dialog for another that takes its place, as closing or opening one restyles the whole page.
 * @param {Document} next
 */
function reuseDialog(next) {
  const [open, wanted] = [document.querySelector("dialog"), next.querySelector("dialog")];
  if (!open || !wanted || open.id === wanted.id) return null;
  open.id = wanted.id;
  open.replaceChildren();
  return open;
}

/**
 * Starts at the top of a dialog, with the focus where opening it would put it.
 * @param {HTMLDialogElement} dialog
 */
function focusWithin(dialog) {
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("a[href], button");
  dialog.scrollTop = 0;
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/**
 * Shows an answer that holds only the parts that have changed, and only the new events.
 * @param {HTMLElement} news
 * @param {Element | null} sent
 */
function showNews(news, sent) {
  for (const part of news.children) {
    const old = document.getElementById(part.id);
    if (old && part.id === "events") {
      for (const event of part.children) event.classList.add("arrived");
      old.prepend(...part.children);
      [...old.children].slice(Number(news.dataset.news)).forEach((event) => event.remove());
    } else if (old) morph(old, part, sent);
  }
  Object.assign(document.body.dataset, { self: news.dataset.self, seq: news.dataset.seq });
}

/** Does for the page what only a script can. */
export function settle() {
  fitOffers();
  recallSecrecy();
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(":modal")) continue;
    dialog.removeAttribute("open");
    dialog.showModal();
  }
}

// Making a format takes far longer than using one.
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {Document} page */
function localiseTimes(page) {
  const today = new Date().toDateString();
  for (const time of page.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const text = (at.toDateString() === today ? clock : calendar).format(at);
    if (time.firstChild && time.firstChild.nodeValue !== text) time.firstChild.nodeValue = text;
  }
}

localiseTimes(document);

/** The headers that ask for no more than has changed. A page with no log, such as an error's, has nothing to patch. */
const onlyNews = () => ({ "Statline-Shown": (document.getElementById("events") && document.body.dataset.seq) || "" });

/** The same, for something that the reader does. Only a whole page clears a refusal. */
export const newsUnlessRefused = () => (document.querySelector(".error") ? {} : onlyNews());

let wantedSeq = 0;

/**
 * Brings the page up to an event of the log, unless its own action has. Calls that come while one is waiting share it.
 * @param {number} seq
 */
export function refresh(seq) {
  const waiting = wantedSeq > 0;
  wantedSeq = Math.max(wantedSeq, seq);
  if (waiting) return Promise.resolve();
  return inTurn(async () => {
    const behind = wantedSeq > Number(document.body.dataset.seq);
    wantedSeq = 0;
    if (behind) await load(self(), { headers: onlyNews() });
  });
}
