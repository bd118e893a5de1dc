/** The booklet's page. The selection lives in the address and nowhere else. */

import { currentAsOf, hasNewer } from "../offline/freshness.js";
import { inside } from "../shell/elements.js";
import { editionRoot } from "../site.js";
import { idsOf, pagesOf, proposalsOf } from "./catalogue.js";
import { lossNotes, newerNote } from "./changes.js";
import { compose } from "./compose.js";
import { dayOf, setFooter } from "./footer.js";
import { leftOut, readLink, writeLink } from "./link.js";
import { Picker } from "./picker.js";

const MOST_SHOWN_UNASKED = 200;
const PAUSE_MS = 300; // before a long booklet is made again, in case more is being ticked

const root = inside(document, "[data-booklet]");
const [form, changes, article] = ["form", "[data-changes]", "article"].map((selector) =>
  inside(root, selector),
);
const status = inside(root, ".rk-booklet-bar [role=status]");
const name = /** @type {HTMLInputElement} */ (inside(form, "[name=title]"));
const inputs = [...form.querySelectorAll("input")];
const [includes, views] = ["with", "view"].map((group) => inputs.filter((input) => input.name === group));
/** @param {string} action */
const button = (action) => inside(root, `[data-action=${action}]`);

/** @returns {import("./link.js").Options} */
const options = () => ({
  title: name.value.trim(),
  without: includes.filter((box) => !box.checked).map((box) => box.value),
  view: views.find((radio) => radio.checked)?.value ?? "played",
});

class Booklet {
  #turn = 0;
  #link = "";

  /** @param {import("./catalogue.js").Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.picker = new Picker(inside(root, ".rk-picker"), catalogue.game, () => this.#ticked());
    name.addEventListener("input", () => this.#named());
    for (const input of [...includes, ...views]) input.addEventListener("change", () => this.#opted(input));
    button("show").addEventListener("click", async () => {
      article.removeAttribute("data-folded");
      if (!article.hidden || (await this.#show())) jumpTo(article);
    });
    button("print").addEventListener("click", () => this.#print());
    button("copy").addEventListener("click", () => this.#copy());
    addEventListener("hashchange", () => this.#followed());
    this.#open();
  }

  #open() {
    this.#link = location.hash.slice(1);
    const { options, ids, lost, newer } = readLink(this.catalogue, this.#link);
    name.value = options.title;
    for (const box of includes) box.checked = !options.without.includes(box.value);
    for (const radio of views) radio.checked = radio.value === options.view;
    this.picker.apart = leftOut(this.catalogue, options.without);
    this.picker.show(ids);
    inside(form, "details").toggleAttribute("open", !ids.size);
    const addNewer = () => {
      this.picker.show(new Set([...this.picker.ticked, ...newer]));
      this.#ticked();
    };
    changes.replaceChildren(...lossNotes(lost), ...(newer.length ? [newerNote(newer.length, addNewer)] : []));
    this.#refresh();
  }

  /**
   * Opens the selection in a new address. A link to a place on the page, such as "Skip to content", keeps the
   * present one.
   */
  #followed() {
    if (location.hash.includes("=")) this.#open();
    else history.replaceState(history.state, "", `#${this.#link}`);
  }

  #remember() {
    this.#link = writeLink(this.catalogue, this.picker.ticked, options());
    history.replaceState(history.state, "", `#${this.#link}`);
  }

  /** Follows a change of selection, and clears the notes about the link that was opened. */
  #ticked() {
    changes.replaceChildren();
    this.#remember();
    this.#refresh();
  }

  /** @param {HTMLInputElement} input */
  #opted(input) {
    if (input.value === "proposals") this.#withProposals(input.checked);
    this.#remember();
    this.#refresh();
  }

  /** Unticks every proposal, or ticks those of the chapters that are otherwise ticked whole. @param {boolean} isWanted */
  #withProposals(isWanted) {
    const { ticked } = this.picker;
    const proposals = proposalsOf(this.catalogue.game);
    const whole = (/** @type {string[]} */ ids) =>
      ids.some((id) => ticked.has(id)) && ids.every((id) => ticked.has(id) || proposals.has(id));
    const isEverything = whole(idsOf(this.catalogue.game));
    const chapters = pagesOf(this.catalogue.game)
      .map(idsOf)
      .filter((ids) => isEverything || whole(ids));
    this.picker.apart = leftOut(this.catalogue, options().without);
    this.picker.show(
      new Set(isWanted ? [...ticked, ...chapters.flat()] : [...ticked].filter((id) => !proposals.has(id))),
    );
  }

  #named() {
    this.#remember();
    if (!article.hidden) this.#stamp();
  }

  #refresh() {
    const { size } = this.picker.ticked;
    const turn = ++this.#turn;
    this.#count();
    button("copy").hidden = button("print").hidden = !size;
    button("show").hidden = size <= MOST_SHOWN_UNASKED;
    article.toggleAttribute("data-folded", size > MOST_SHOWN_UNASKED);
    if (size && size <= MOST_SHOWN_UNASKED) return this.#show();
    article.hidden = true;
    if (size) setTimeout(() => turn === this.#turn && this.#show(), PAUSE_MS);
  }

  #count() {
    const { size } = this.picker.ticked;
    status.textContent = size
      ? `${size.toLocaleString("en")} rule${size === 1 ? "" : "s"}`
      : "Nothing ticked yet";
  }

  /** @returns {Promise<boolean>} Whether the booklet is there, and is still the one that is wanted. */
  async #show() {
    const turn = ++this.#turn;
    const address = root.dataset.siteUrl || editionRoot.href;
    if (this.picker.ticked.size > MOST_SHOWN_UNASKED) status.textContent = "Fetching the rules…";
    const booklet = await compose(this.catalogue, new Set(this.picker.ticked), options(), address).catch(
      () => undefined,
    );
    if (turn !== this.#turn) return false;
    article.hidden = !booklet;
    button("retry").hidden = Boolean(booklet);
    if (!booklet) {
      failed();
      return false;
    }
    inside(booklet, "header").append(
      ...[...changes.querySelectorAll("p:not(:has(button))")].map((note) => note.cloneNode(true)),
    );
    article.replaceChildren(booklet);
    this.#stamp();
    this.#count();
    return true;
  }

  #stamp() {
    const frozen = inside(article, "time").getAttribute("datetime");
    const date = new Date(frozen ? `${frozen}T12:00` : currentAsOf());
    const [title, day] = [name.value.trim() || name.placeholder, dayOf(date)];
    inside(article, "h2").textContent = title;
    inside(article, "time").textContent = day;
    setFooter(title, day, inside(article, "[data-address]").textContent ?? "");
  }

  async #print() {
    if (await hasNewer()) return location.reload(); // the selection is in the address
    if (!(await this.#show())) return;
    await Promise.allSettled([...article.querySelectorAll("img")].map((picture) => picture.decode()));
    print();
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(location.href);
      status.textContent = "Link copied";
    } catch {
      status.textContent = "Copy the link from the address bar.";
    }
  }
}

/** @param {HTMLElement} target */
function jumpTo(target) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function failed() {
  status.textContent = "The rules could not be downloaded.";
  button("retry").hidden = false;
}

export async function start() {
  button("retry").addEventListener("click", () => location.reload());
  form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  const catalogue = await fetch(root.dataset.booklet ?? "", { cache: "no-cache" })
    .then((response) => response.json())
    .catch(failed);
  if (!catalogue) return;
  new Booklet(catalogue);
  form.hidden = false;
}
