/** Opens the search dialog at once, so that the reader can type while the rest is on its way. */

const MARKUP = `
  <div class="rk-search-bar" role="search">
    <input type="search" role="combobox" aria-label="Search the rules" placeholder="Ask, or name a rule"
      aria-controls="rk-search:results" aria-expanded="false" aria-autocomplete="list" enterkeyhint="search"
      autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" autofocus>
    <button type="button" data-close>Close</button>
  </div>
  <div class="rk-search-filters">
    <select name="game" aria-label="Game" hidden><option value="">All games</option></select>
    <select name="standing" aria-label="Standing" hidden><option value="">Any standing</option></select>
  </div>
  <div class="rk-search-body">
    <p role="status"></p>
    <div class="rk-search-offers"></div>
    <div role="listbox" id="rk-search:results" aria-label="Results" hidden></div>
    <button type="button" data-more hidden>More results</button>
  </div>`;

const dialog = Object.assign(document.createElement("dialog"), { className: "rk-search", innerHTML: MARKUP });
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
dialog.setAttribute("aria-label", "Search");
document.body.append(dialog);

/** @type {import("./panel.js").Panel | undefined} */
let panel;
/** @type {Promise<void> | undefined} */
let loading;
/** @type {Element | null} */
let opener = null;
/** Closing has asked for the history's last entry, which the browser has not reached yet. */
let goingBack = false;

/** A browser never asks again for a module that failed. The address holds the query, so nothing is lost. */
function offerReload() {
  status.textContent = "Search could not be downloaded. Check your connection.";
  const button = Object.assign(document.createElement("button"), { textContent: "Try again" });
  button.addEventListener("click", () => location.reload());
  dialog.querySelector(".rk-search-offers")?.append(button);
}

/** Open search is an entry in the history, so that Back closes it, and Back from a result reopens it. */
function remember() {
  if (goingBack || !dialog.open) return;
  const address = new URL(location.href);
  const isEntry = address.searchParams.has("q");
  address.searchParams.set("q", input.value);
  if (isEntry)
    history.replaceState({ ...history.state, search: panel?.view ?? history.state?.search }, "", address);
  else history.pushState({ searchOnTop: true }, "", address);
}

function addressWithoutQuery() {
  const address = new URL(location.href);
  address.searchParams.delete("q");
  return address;
}

function close() {
  dialog.close();
  const isUsable = opener !== document.body && opener?.isConnected;
  const next = isUsable ? opener : document.querySelector("[data-open-search]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (goingBack || !new URLSearchParams(location.search).has("q")) return;
  goingBack = Boolean(history.state?.searchOnTop);
  if (goingBack) history.back();
  else history.replaceState(null, "", addressWithoutQuery());
}

/** Moves within the page without loading it again, and leaves the search behind for Back. @param {string} href */
function openOnThisPage(href) {
  history.pushState(null, "", addressWithoutQuery());
  dialog.close();
  location.replace(href);
}

input.addEventListener("input", remember);
dialog.addEventListener("change", remember);
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  close();
});
dialog.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target === dialog || target.matches("[data-close]")) return close();
  const link = target.closest("a");
  if (!link) return;
  remember();
  if (link.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openOnThisPage(link.href);
});
dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // The theme turns pages on single letters.
  // In a search box, the first Escape would only clear the text.
  if (event.key === "Escape" && !event.isComposing) {
    event.preventDefault();
    close();
  }
});
addEventListener("popstate", () => {
  const query = new URLSearchParams(location.search).get("q");
  const wasReopened = goingBack && dialog.open;
  goingBack = false;
  if (wasReopened) remember();
  else if (query === null) dialog.close();
  else show(query);
});

/** @param {string} query If it is empty, the last search is shown again. */
async function show(query) {
  const view = history.state?.search;
  if (query) input.value = query;
  if (!dialog.open) dialog.showModal();
  if (!query) input.select();
  if (!view) remember();
  await loading;
  await panel?.opened(view);
}

/**
 * @param {string} query @param {Promise<Response | undefined>} manifest
 * @param {Element | null} from What gets the focus back.
 */
export function openSearch(query, manifest, from = document.activeElement) {
  loading ??= import("./panel.js").then(({ Panel }) => {
    panel = new Panel(dialog, manifest);
  }, offerReload);
  if (!dialog.open) opener = from;
  return show(query);
}
