/** The booklet's page. The selection lives in the address and nowhere else. */

import { currentAsOf, hasNewer } from "../offline/freshness.js";
import { siteRoot } from "../site.js";
import { lossNotes, newerNote } from "./changes.js";
import { compose } from "./compose.js";
import { readLink, writeLink } from "./link.js";
import { inside } from "./parts.js";
import { Picker } from "./picker.js";

const MOST_SHOWN_UNASKED = 200;

const root = inside(document, "[data-booklet]");
const [form, changes, article] = ["form", "[data-changes]", "article"].map((selector) =>
  inside(root, selector),
);
const status = inside(root, ".rk-booklet-bar [role=status]");
const name = /** @type {HTMLInputElement} */ (inside(form, "[name=title]"));
/** @param {string} action */
const button = (action) => inside(root, `[data-action=${action}]`);

class Booklet {
  #turn = 0;
  #link = "";

  /** @param {import("./catalogue.js").Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.picker = new Picker(inside(root, ".rk-picker"), catalogue.game, () => this.#ticked());
    name.addEventListener("input", () => this.#named());
    button("show").addEventListener("click", async () => (await this.#show()) && jumpTo(article));
    button("print").addEventListener("click", () => this.#print());
    button("copy").addEventListener("click", () => this.#copy());
    addEventListener("hashchange", () => this.#followed());
    this.#open();
  }

  #open() {
    this.#link = location.hash.slice(1);
    const { title, ids, lost, newer } = readLink(this.catalogue, this.#link);
    name.value = title;
    this.picker.show(ids);
    inside(form, "details").toggleAttribute("open", !ids.size);
    const addNewer = () => {
      this.picker.show(new Set([...this.picker.ticked, ...newer]));
      changes.lastElementChild?.remove();
      this.#ticked();
    };
    changes.replaceChildren(...lossNotes(lost), ...(newer.length ? [newerNote(newer.length, addNewer)] : []));
    this.#refresh();
  }

  /** A link to a place on the page, such as "Skip to content", must not wipe out the selection. */
  #followed() {
    if (location.hash.includes("=")) this.#open();
    else history.replaceState(history.state, "", `#${this.#link}`);
  }

  #remember() {
    this.#link = writeLink(this.catalogue, this.picker.ticked, name.value.trim());
    history.replaceState(history.state, "", `#${this.#link}`);
  }

  #ticked() {
    this.#remember();
    this.#refresh();
  }

  #named() {
    this.#remember();
    if (!article.hidden) this.#stamp();
  }

  #refresh() {
    const { size } = this.picker.ticked;
    this.#turn++;
    this.#count();
    button("copy").hidden = button("print").hidden = !size;
    button("show").hidden = size <= MOST_SHOWN_UNASKED;
    if (size && size <= MOST_SHOWN_UNASKED) this.#show();
    else article.hidden = true;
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
    const address = root.dataset.siteUrl || siteRoot.href;
    if (this.picker.ticked.size > MOST_SHOWN_UNASKED) status.textContent = "Fetching the rules…";
    const booklet = await compose(this.catalogue, new Set(this.picker.ticked), address).catch(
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
    const date = new Date(currentAsOf());
    const [title, day] = [
      name.value.trim() || name.placeholder,
      date.toLocaleDateString("en-GB", { dateStyle: "long" }),
    ];
    inside(article, "h2").textContent = title;
    inside(article, "time").textContent = day;
    const footer = `${title} · ${day} · ${inside(article, "[data-address]").textContent}`;
    document.documentElement.style.setProperty("--rk-print-footer", `"${CSS.escape(footer)}"`);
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
  form.addEventListener("submit", (event) => event.preventDefault());
  const catalogue = await fetch(root.dataset.booklet ?? "", { cache: "no-cache" })
    .then((response) => response.json())
    .catch(failed);
  if (!catalogue) return;
  new Booklet(catalogue);
  form.hidden = false;
}
