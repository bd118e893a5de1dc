/** What happens in the dialog: searching as the reader types, filters, keys, and failed downloads. */

import { siteRoot } from "../site.js";
import { engine } from "./engine.js";
import { Listbox, standingName } from "./listbox.js";

/**
 * @import { Index, Manifest } from "./index.js"
 * @typedef {Awaited<ReturnType<typeof engine.search>>} Found
 */

const TYPING_PAUSE_MS = 120;
const RETRY_PAUSE_MS = 400;

export class Panel {
  /** @type {Promise<Index> | undefined} */
  #index;
  /** @type {Found | undefined} */
  #found;
  #turn = 0;
  #timer = 0;
  #settled = false;

  /** @param {HTMLDialogElement} dialog @param {Promise<Response | undefined>} manifest Already on its way. */
  constructor(dialog, manifest) {
    const part = (/** @type {string} */ selector) =>
      /** @type {HTMLElement} */ (dialog.querySelector(selector));
    this.input = /** @type {HTMLInputElement} */ (part("input"));
    this.game = /** @type {HTMLSelectElement} */ (part("[name=game]"));
    this.standing = /** @type {HTMLSelectElement} */ (part("[name=standing]"));
    this.status = part("[role=status]");
    this.offers = part(".rk-search-offers");
    this.list = new Listbox(part("[role=listbox]"), this.input);
    this.more = part("[data-more]");
    this.#index = this.#indexOf(manifest.then(jsonOf));

    this.input.addEventListener("input", () => {
      this.#interrupt();
      this.#timer = setTimeout(() => this.#search(), TYPING_PAUSE_MS);
    });
    this.input.addEventListener("keydown", (event) => this.#pressed(event));
    for (const filter of [this.game, this.standing]) filter.addEventListener("change", () => this.#search());
    this.more.addEventListener("click", () => this.#showMore());
    addEventListener("online", () => dialog.open && !this.#settled && this.#search());
    dialog.addEventListener("close", () => {
      this.#index = undefined; // The next search looks for a newer site.
    });
  }

  opened() {
    return this.#search();
  }

  #interrupt() {
    clearTimeout(this.#timer);
    this.#settled = false;
    return ++this.#turn;
  }

  /** @param {Promise<Manifest>} download */
  async #indexOf(download) {
    const manifest = await download;
    const standings = manifest.groups.map((group) => (group.kind === "manual" ? "manual" : group.status));
    const named = [...new Set(standings.filter((standing) => standing !== null))];
    const choices = [...(manifest.groups.every(engine.isInForce) ? [] : ["in-force"]), ...named.sort()];
    fillChoices(this.game, manifest.games.length > 1 ? manifest.games : []);
    fillChoices(
      this.standing,
      choices.map((standing) => [standing, standingName(standing)]),
    );
    return new engine.Index(manifest, load);
  }

  /** A file is missing either for lack of signal or because the site is newer. A fresh start mends both. */
  async #search(attemptsLeft = 2) {
    const turn = this.#interrupt();
    const reading = /** @type {HTMLElement | null} */ (document.body.querySelector("[data-game]"))?.dataset
      .game;
    if (!this.list.length && this.input.value) this.status.textContent = "Searching…";
    try {
      this.#index ??= this.#indexOf(load("index.json", "no-cache"));
      const index = await this.#index;
      const scope = { reading, game: this.game.value, standing: this.standing.value };
      const found = this.input.value.trim() ? await engine.search(index, this.input.value, scope) : undefined;
      if (turn !== this.#turn) return;
      this.#show(found);
      if (found?.rest.midLot) await this.#extend(found.rest);
    } catch {
      this.#index = undefined;
      if (turn !== this.#turn) return;
      if (attemptsLeft > 1) this.#timer = setTimeout(() => this.#search(attemptsLeft - 1), RETRY_PAUSE_MS);
      else this.#showFailure();
    }
  }

  /** @param {Found | undefined} found */
  #show(found) {
    this.#found = found;
    this.#settled = true;
    this.list.show(found?.first ?? []);
    this.more.hidden = !found || found.rest.exhausted;
    this.status.textContent = found ? summary(found) : "";
    this.offers.replaceChildren();
    for (const word of found?.nearestWords ?? []) {
      this.#offer(word, () => {
        this.input.value = word;
        this.input.dispatchEvent(new Event("input"));
      });
    }
    if (found?.filteredOut && !this.list.length) {
      this.#offer("Search everything", () => {
        this.game.value = this.standing.value = "";
      });
    }
    this.status.scrollIntoView({ block: "nearest" });
  }

  #showFailure() {
    this.#show(undefined);
    this.#settled = false;
    this.status.textContent = "The search index could not be downloaded. Check your connection.";
    this.#offer("Try again", () => {});
  }

  /** @param {Found["rest"]} rest */
  async #extend(rest) {
    this.more.hidden = true;
    const results = await rest.next();
    if (rest !== this.#found?.rest) return;
    this.list.add(results);
    this.more.hidden = rest.exhausted;
  }

  async #showMore() {
    const [found, shown] = [this.#found, this.list.length];
    if (!found || this.more.hidden) return;
    if (matchMedia("(hover: hover)").matches) this.input.focus(); // A phone would raise its keyboard.
    await this.#extend(found.rest).catch(() => this.#search());
    if (found === this.#found) this.list.activate(shown);
  }

  /** A button that changes something and searches again. @param {string} label @param {() => void} change */
  #offer(label, change) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", () => {
      change();
      this.input.focus();
      this.#search();
    });
    this.offers.append(button);
  }

  /** @param {KeyboardEvent} event */
  async #pressed(event) {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") {
      if (!this.#settled) await this.#search();
      if (this.#settled) this.list.openActive();
    } else if (event.key === "ArrowUp") this.list.activate(this.list.active - 1);
    else if (this.list.active + 1 < this.list.length) this.list.activate(this.list.active + 1);
    else await this.#showMore();
  }
}

/** @param {string} path @param {RequestCache} [cache] */
function load(path, cache) {
  return fetch(new URL(`search/${path}`, siteRoot), { cache }).then(jsonOf);
}

/** @param {Response | undefined} response */
function jsonOf(response) {
  if (!response?.ok) throw new Error("A file of the search index is missing");
  return response.json();
}

/** @param {HTMLSelectElement} select @param {string[][]} choices Values and their labels. */
function fillChoices(select, choices) {
  const chosen = choices.some(([value]) => value === select.value) ? select.value : "";
  select.replaceChildren(select.options[0], ...choices.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
  select.hidden = !choices.length;
}

/** @param {Found} found */
function summary({ first, rest, corrections, loosened, filteredOut, nearestWords }) {
  if (!first.length && filteredOut) return "Nothing matches with these filters.";
  if (!first.length) return nearestWords.length ? "Nothing matches. The nearest words:" : "Nothing matches.";
  return [
    `${rest.count ?? `At least ${first.length}`} ${(rest.count ?? first.length) > 1 ? "results" : "result"}.`,
    ...corrections.map(([typed, meant]) => `Read “${typed}” as “${meant}”.`),
    loosened ? "No rule has that exact phrase." : "",
  ].join(" ");
}
