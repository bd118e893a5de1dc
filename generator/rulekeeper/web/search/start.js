/** On every page: opens search from a button, a key or the address, and fetches the rest only then. */

import { siteRoot } from "../site.js";

/** The address of the site whose index is searched, and from which the results' addresses count. */
export const searchRoot = siteRoot;

/** @type {typeof import("./dialog.js") | undefined} */
let dialog;
/** @type {Promise<Response | undefined> | undefined} */
let manifest;
/** @type {HTMLInputElement | undefined} */
let standIn;

/** All at once: left to itself, the browser would find them one import at a time, at a round trip each. */
function download() {
  for (const name of ["dialog", "engine", "panel", "listbox", "marks"]) {
    const href = new URL(`${name}.js`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  return fetch(new URL("search/index.json", searchRoot), { cache: "no-cache" }).catch(() => undefined);
}

/** iOS raises its keyboard only for a box that is focused during the tap, and keeps it up for the next box. */
function focusStandIn() {
  const box = Object.assign(document.createElement("input"), { className: "rk-search-stand-in" });
  box.setAttribute("aria-label", "Search");
  box.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(box);
  box.focus({ preventScroll: true });
  return box;
}

/** @param {string} query */
async function open(query) {
  manifest ??= download();
  if (dialog) return dialog.openSearch(query, manifest);
  if (standIn) return;
  const opener = document.activeElement;
  standIn = focusStandIn();
  dialog = await import("./dialog.js").catch(() => undefined);
  const typed = standIn.value;
  dialog?.openSearch(query + typed, manifest, opener);
  standIn.remove();
  standIn = undefined;
  // A browser never asks again for a module that failed, unless the page is loaded again.
  const address = new URL(location.href);
  if (dialog || address.searchParams.has("q")) return;
  address.searchParams.set("q", typed);
  location.assign(address);
}

function followAddress() {
  const query = new URLSearchParams(location.search).get("q");
  if (query !== null && !dialog) open(query);
  if (/[~:]/.test(location.hash)) import("./landing.js").then(({ land }) => land());
}

for (const opener of document.querySelectorAll("[data-open-search]")) {
  opener.removeAttribute("hidden");
  opener.addEventListener("click", () => open(""));
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
  const withControl = event.ctrlKey || event.metaKey;
  if (withControl ? event.key === "k" : event.key === "/" && !typing) {
    event.preventDefault();
    open("");
  }
});

addEventListener("popstate", followAddress);
followAddress();
