// On every page. Each feature is fetched only where it is needed.

/** @type {[string, () => Promise<{ start: () => unknown }>][]} */
const FEATURES = [
  ["[data-calculator], [data-roll-table]", () => import("./calculator/start.js")],
  ["[data-rule]", () => import("./quote/start.js")],
  ["[data-history]", () => import("./history/start.js")],
];

for (const [selector, load] of FEATURES) {
  if (document.querySelector(selector)) load().then((feature) => feature.start());
}

/** @param {string} query */
async function search(query) {
  (await import("./search/dialog.js")).openSearch(query);
}

for (const opener of document.querySelectorAll("[data-open-search]")) {
  opener.removeAttribute("hidden");
  opener.addEventListener("click", (event) => {
    event.preventDefault();
    search("");
  });
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
  const withControl = event.ctrlKey || event.metaKey;
  if (withControl ? event.key === "k" : event.key === "/" && !typing) {
    event.preventDefault();
    search("");
  }
});

const query = new URLSearchParams(location.search).get("q");
if (query !== null) search(query);
