// Makes the page match a newer rendering of itself without replacing elements,
// so that focus, scrolling and whatever is being typed stay as they are.

/**
 * @param {Element} old
 * @param {Element} next
 * @param {Element | null} sent The form whose sending brought the new rendering, if one did.
 */
export function morph(old, next, sent) {
  if (old.isEqualNode(next) || old.hasAttribute("data-keep") || next.hasAttribute("data-unchanged") || (old !== sent && isInUse(old, sent))) return;
  morphAttributes(old, next, sent);
  morphChildren(old, next, sent);
}

/**
 * A refused form stays as it is through live updates, unless it shows the sheet's numbers.
 * One that guards against two edits at once keeps what it started from while it is being edited.
 * @param {Element} element
 * @param {Element | null} sent
 */
function isInUse(element, sent) {
  if (!(element instanceof HTMLFormElement) || element.getAttribute("method") !== "post" || element.hasAttribute("data-draft")) return false;
  const edited = [...element.querySelectorAll("textarea")].some((area) => area.value !== area.defaultValue);
  const refused = element.querySelector(".error") !== null && element.querySelector(".number") === null;
  // What a plain form was sent with is in its markup, and not typed into it, so a new rendering would wipe it.
  return (refused && (!sent || element.hasAttribute("data-plain"))) || (edited && element.hasAttribute("data-guard"));
}

/**
 * The reason for a refusal stays until its reader next sends something.
 * @param {Node} node
 * @param {Element | null} sent
 */
const outlasts = (node, sent) => !sent && node instanceof Element && node.matches("form:not([data-draft]) .error");

/**
 * @param {Element} old
 * @param {Element} next
 * @param {Element | null} sent
 */
function morphAttributes(old, next, sent) {
  // Which tab is open is the reader's choice. So is what is unfolded, unless it holds the error for what they sent.
  const ownsOpen = old instanceof HTMLDialogElement || (old instanceof HTMLDetailsElement && !(sent && next.querySelector(".error")));
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if ((name === "open" && ownsOpen) || (name === "data-open" && value && old.hasAttribute(name)) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

/**
 * What makes two nodes the same. An option goes by its value, so that a choice stays when its list grows.
 * @param {Node} node
 */
const keyOf = (node) => `${node.nodeName}#${node instanceof Element ? node.getAttribute(node instanceof HTMLOptionElement ? "value" : "id") : ""}`;

/**
 * @param {Element} old
 * @param {Element} next
 * @param {Element | null} sent
 */
function morphChildren(old, next, sent) {
  const wanted = [...next.childNodes];
  /** @type {Map<string, ChildNode[]>} */
  const unmatched = new Map();
  for (const child of old.childNodes) {
    const alike = unmatched.get(keyOf(child));
    if (alike) alike.push(child);
    else unmatched.set(keyOf(child), [child]);
  }
  const matches = wanted.map((node) => unmatched.get(keyOf(node))?.shift());
  for (const nodes of unmatched.values()) nodes.forEach((node) => outlasts(node, sent) || node.remove());

  let place = old.firstChild;
  wanted.forEach((node, i) => {
    const match = matches[i];
    if (!match) {
      old.insertBefore(node, place);
      if (node instanceof Element && node.matches("#events > li")) node.classList.add("arrived");
      return;
    }
    // Moving an element would take its focus, so what stands before it moves instead.
    while (place && place !== match && match.contains(document.activeElement)) {
      const before = place;
      place = place.nextSibling;
      old.append(before);
    }
    if (match === place) place = place.nextSibling;
    else old.insertBefore(match, place);
    if (match instanceof Element && node instanceof Element) morph(match, node, sent);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
  });
}
