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

/** @type {Promise<import("./panel.js").Panel | void> | undefined} */
let panel;

/** A browser never asks again for a module that failed. The address holds the query, so nothing is lost. */
function offerReload() {
  status.textContent = "Search could not be downloaded. Check your connection.";
  const button = Object.assign(document.createElement("button"), { textContent: "Try again" });
  button.addEventListener("click", () => location.reload());
  dialog.querySelector(".rk-search-offers")?.append(button);
}

/** Keeps the search in the address, for sharing and for the Back button. @param {string | null} query */
function remember(query) {
  const address = new URL(location.href);
  if (query === null) address.searchParams.delete("q");
  else address.searchParams.set("q", query);
  history.replaceState(history.state, "", address);
}

function close() {
  remember(null);
  dialog.close();
}

input.addEventListener("input", () => remember(input.value));
dialog.addEventListener("close", () => dialog.open || remember(null));
dialog.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const staysOnPage = target.closest("a")?.pathname === location.pathname && !event.ctrlKey && !event.metaKey;
  if (target === dialog || target.matches("[data-close]") || staysOnPage) close();
});
dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // The theme turns pages on single letters.
  // In a search box, the first Escape would only clear the text.
  if (event.key === "Escape" && !event.isComposing) {
    event.preventDefault();
    close();
  }
});

/**
 * @param {string} query If it is empty, the last search is shown again.
 * @param {Promise<Response | undefined>} manifest
 */
export async function openSearch(query, manifest) {
  panel ??= import("./panel.js").then(({ Panel }) => new Panel(dialog, manifest), offerReload);
  if (query) input.value = query;
  if (!dialog.open) dialog.showModal();
  input.select();
  remember(input.value);
  await (await panel)?.opened();
}
