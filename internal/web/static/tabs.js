// Switches the parts of a sheet with no request. The style sheet shows the part that data-open names.

/** @param {Element} tab */
function open(tab) {
  const bar = tab.closest("nav");
  for (const other of bar?.children ?? []) other.setAttribute("aria-current", String(other === tab));
  tab.closest("[data-open]")?.setAttribute("data-open", tab.getAttribute("data-tab") ?? "");
  document.cookie = `statline-tab=${tab.getAttribute("data-tab")}; path=${bar?.dataset.path}; samesite=lax`;
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (link.matches("#tabs a")) {
    event.preventDefault();
    open(link);
    if (link.getBoundingClientRect().top > innerHeight * 0.6) link.scrollIntoView({ block: "start" });
  } else if (link.getAttribute("href")?.startsWith("#")) {
    const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    const tab = target && [...document.querySelectorAll("#tabs a")].find((tab) => document.getElementById(tab.getAttribute("aria-controls") ?? "")?.contains(target));
    if (tab) open(tab);
  }
});

export {};
