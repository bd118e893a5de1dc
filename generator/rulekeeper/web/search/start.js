/** On every page: opens search from a button, a key or the address, and fetches the rest only then. */

import { loadStyles } from "../shell/styles.js";
import { editionRoot } from "../site.js";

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
  return fetch(new URL("search/index.json", editionRoot), { cache: "no-cache" }).catch(() => undefined);
}

/** iOS raises its keyboard only for a box that is focused during the tap, and keeps it up for the next box. */
function focusStandIn() {
  const box = document.createElement("input");
  box.style.cssText = "position:fixed;top:0;left:0;width:1px;opacity:0;font-size:16px"; // iOS zooms in on less
  box.setAttribute("aria-label", "Search");
  box.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(box);
  box.focus({ preventScroll: true });
  return box;
}

/** @param {string} query */
async function open(query) {
  if (standIn) return;
  manifest ??= download();
  if (dialog) return dialog.openSearch(query, manifest);
  const opener = document.activeElement;
  standIn = focusStandIn();
  [dialog] = await Promise.all([
    import("./dialog.js").catch(() => undefined),
    loadStyles("search/search.css"),
  ]);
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
