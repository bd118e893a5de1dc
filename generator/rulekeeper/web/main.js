// On every page. Each feature is fetched only where it is needed.

import { siteRoot } from "./site.js";

/** @type {[string, () => Promise<{ start: () => unknown }>][]} */
const FEATURES = [
  ["[data-calculator], [data-roll-table]", () => import("./calculator/start.js")],
  ["[data-rule]", () => import("./quote/start.js")],
  ["[data-history]", () => import("./history/start.js")],
  ["[data-preview], [data-booklet]", () => import("./previews/start.js")],
  [".rk-views, [data-booklet]", () => import("./amendments/start.js")],
  [".rk-drawer", () => import("./shell/panels.js")],
  [".rk-schemes", () => import("./shell/schemes.js")],
  ["[data-booklet]", () => import("./booklet/start.js")],
  ["[data-offline-panel]", () => import("./offline/panel.js")],
  ["body", () => import("./offline/start.js")],
];

for (const [selector, load] of FEATURES) {
  if (document.querySelector(selector)) load().then((feature) => feature.start());
}

/** @type {Promise<Response | undefined> | undefined} */
let manifest;

/** All at once: left to itself, the browser would find them one import at a time, at a round trip each. */
function downloadSearch() {
  for (const name of ["dialog", "engine", "panel", "listbox"]) {
    const href = new URL(`search/${name}.js`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  return fetch(new URL("search/index.json", siteRoot), { cache: "no-cache" }).catch(() => undefined);
}

/** @param {string} query */
async function search(query) {
  manifest ??= downloadSearch();
  const dialog = await import("./search/dialog.js").catch(() => undefined);
  if (dialog) return dialog.openSearch(query, manifest);
  // A browser never asks again for a module that failed, unless the page is loaded again.
  const address = new URL(location.href);
  if (address.searchParams.has("q")) return;
  address.searchParams.set("q", query);
  location.assign(address);
}

for (const opener of document.querySelectorAll("[data-open-search]")) {
  opener.removeAttribute("hidden");
  opener.addEventListener("click", () => search(""));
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
