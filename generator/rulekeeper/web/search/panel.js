/** What happens in the dialog: searching as the reader types, filters, keys, and failed downloads. */

import { editionRoot } from "../site.js";
import { engine } from "./engine.js";
import { Listbox } from "./listbox.js";

/**
 * @import { Index, Manifest } from "./index.js"
 * @typedef {Awaited<ReturnType<typeof engine.search>>} Found
 * @typedef {{game: string, standing: string, shown: number, active: number, scroll: number}} View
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
    this.body = part(".rk-search-body");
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

  /** @returns {View} */
  get view() {
    const { game, standing, list, body } = this;
    return {
      game: game.value,
      standing: standing.value,
      shown: list.length,
      active: list.active,
      scroll: body.scrollTop,
    };
  }

  /** @param {View} [view] How the reader left it, if they have come back. */
  async opened(view) {
    if (!view) return this.#search();
    this.#index ??= this.#indexOf(load("index.json", "no-cache"));
    await this.#index.catch(() => {}); // It fills the filters. The search reports its failure.
    [this.game.value, this.standing.value] = [view.game, view.standing];
    await this.#search();
    const found = this.#found;
    while (found && found === this.#found && this.list.length < view.shown && !found.rest.exhausted) {
      await this.#extend(found.rest);
    }
    if (found !== this.#found) return;
    this.list.activate(view.active);
    this.body.scrollTop = view.scroll;
  }

  #interrupt() {
    clearTimeout(this.#timer);
    this.#settled = false;
    return ++this.#turn;
  }

  /** @param {Promise<Manifest>} download */
  async #indexOf(download) {
    const manifest = await download;
    const standings = manifest.groups.flatMap(({ kind, status, others }) =>
      kind === "manual" ? "manual" : [status, ...others],
    );
    const named = [...new Set(standings.filter((standing) => standing !== null))];
    const choices = [...(manifest.groups.every(engine.isInForce) ? [] : ["in-force"]), ...named.sort()];
    fillChoices(this.game, manifest.games.length > 1 ? manifest.games : []);
    fillChoices(
      this.standing,
      choices.map((standing) => [standing, engine.standingName(standing)]),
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
      const scope = {
        reading,
        near: addressBeingRead(),
        game: this.game.value,
        standing: this.standing.value,
      };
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
    const said = summary(this.#found);
    // A screen reader would repeat the same words.
    if (said !== this.status.textContent) this.status.textContent = said;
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
  return fetch(new URL(`search/${path}`, editionRoot), { cache }).then(jsonOf);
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
function summary({ first, rest, corrections, loosened, readAll, filteredOut, nearestWords }) {
  if (!first.length && filteredOut) return "Nothing matches with these filters.";
  if (!first.length) return nearestWords.length ? "Nothing matches. The nearest words:" : "Nothing matches.";
  return [
    `${rest.count ?? `At least ${rest.given}`} ${(rest.count ?? rest.given) > 1 ? "results" : "result"}.`,
    ...corrections.map(([typed, meant]) => `Read “${typed}” as “${meant}”.`),
    loosened ? `${readAll ? "No rule" : "None of the likeliest rules"} has that exact phrase.` : "",
  ].join(" ");
}

/** A rule's own page stands outside its book, to which its last breadcrumb leads. */
function addressBeingRead() {
  const crumb = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".rk-crumbs a:last-of-type"));
  const [here, above] = [location, crumb ?? location].map(({ pathname }) =>
    pathname.slice(editionRoot.pathname.length),
  );
  return here.startsWith("rules/") ? here : above;
}
