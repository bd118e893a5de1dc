/** Puts the booklet together: its title, contents, rules under their books' credits, and the terms used. */

import { siteRoot } from "../site.js";
import { idsOf, pagesOf } from "./catalogue.js";
import { element, inside, part } from "./parts.js";
import { fetchWordings } from "./wording.js";

/**
 * @typedef {import("./catalogue.js").Catalogue} Catalogue
 * @typedef {import("./catalogue.js").Page} Page
 * @typedef {import("./wording.js").Wording} Wording
 */

/** @param {string} id */
const anchor = (id) => `rk-in-booklet:${id}`;

/** @param {Catalogue} catalogue @param {Set<string>} ids @param {string} address The site's, as it is published. */
export async function compose(catalogue, ids, address) {
  const pages = pagesOf(catalogue.game).filter((page) => idsOf(page).some((id) => ids.has(id)));
  const wordings = await fetchWordings(pages);
  const chosen = idsOf(catalogue.game).filter((id) => ids.has(id));
  const numbers = new Map(chosen.map((id, index) => [id, `§${index + 1}`]));

  const booklet = part("booklet", { address });
  inside(booklet, "[data-address]").setAttribute("href", address);
  const contents = inside(booklet, "nav div");
  for (const book of runs(pages, (page) => `${page.credit} ${page.book}`)) {
    const section = bookSection(book[0].book, [catalogue.credits[book[0].credit]]);
    contents.append(element("h4", {}, book[0].book));
    const list = contents.appendChild(element("ul", {}));
    for (const page of book) {
      const isHeaded = page.title !== page.book && idsOf(page).length > 1;
      if (isHeaded) section.append(element("h4", {}, page.title));
      for (const { id, title } of titled(page, ids)) {
        const [wording, number] = [wordings.get(id), numbers.get(id) ?? ""];
        if (!wording) throw new Error("The site has changed since this page was loaded.");
        const rule = section.appendChild(ruleSection(id, number, title, wording));
        if (!isHeaded) inside(rule, "h5").ariaLevel = "4";
        list.append(
          element("li", {}, element("a", { href: `#${anchor(id)}` }, element("b", {}, number), " ", title)),
        );
      }
    }
    booklet.append(section);
  }

  const terms = await termsSection(catalogue, booklet);
  if (terms) {
    booklet.append(terms);
    contents.append(element("h4", {}, element("a", { href: `#${terms.id}` }, "Terms used")));
  }
  numberReferences(booklet, numbers);
  return booklet;
}

/** @template T @param {T[]} items @param {(item: T) => string} key @returns {T[][]} Neighbours with the same key. */
function runs(items, key) {
  /** @type {T[][]} */
  const found = [];
  items.forEach((item, index) => {
    if (index && key(item) === key(items[index - 1])) found.at(-1)?.push(item);
    else found.push([item]);
  });
  return found;
}

/** "Effects" means nothing by itself, so a title brings those above it that the booklet lacks. @param {Page} page @param {Set<string>} ids */
function* titled(page, ids) {
  /** @type {string[]} */
  const unseen = [];
  for (const [index, [id, title, depth]] of page.headings.entries()) {
    const isChosen = id !== null && ids.has(id);
    unseen.length = depth;
    if (isChosen) yield { id, title: [...unseen.filter(Boolean), title].join(": ") };
    // The chapter's title has a line of its own, unless the chapter is this one rule.
    else if (index || title !== page.title || idsOf(page).length === 1) unseen[depth] = title;
  }
}

/** @param {string} title @param {string[]} credits */
function bookSection(title, credits) {
  const section = inside(part("book", { title }), "section");
  section.append(
    ...credits.filter(Boolean).map((text) => element("p", { className: "rk-booklet-credit" }, text)),
  );
  return section;
}

/** @param {string} id @param {string} number @param {string} title @param {Wording} wording */
function ruleSection(id, number, title, wording) {
  const section = inside(part("rule", { number, title }), "section");
  section.id = anchor(id);
  for (const kept of wording.parts) {
    (kept.matches(".rk-badge") ? inside(section, "h5") : section).append(
      " ",
      document.importNode(kept, true),
    );
  }
  return section;
}

/** @param {Catalogue} catalogue @param {DocumentFragment} booklet */
async function termsSection(catalogue, booklet) {
  const byUrl = new Map(catalogue.glossaries.map((page) => [new URL(page.url, siteRoot).pathname, page]));
  /** @type {Map<string, Page>} */
  const used = new Map();
  for (const link of references(booklet)) {
    const glossary = byUrl.get(link.pathname);
    if (glossary) used.set(link.dataset.preview ?? "", glossary);
  }
  if (!used.size) return undefined;

  const glossaries = [...new Set(used.values())];
  const terms = [...(await fetchWordings(glossaries))].filter(([id]) => used.has(id));
  terms.sort(([, one], [, other]) => one.title.localeCompare(other.title));
  const credited = new Set(
    [...booklet.querySelectorAll(".rk-booklet-credit")].map((line) => line.textContent),
  );
  const credits = new Set(glossaries.map((page) => catalogue.credits[page.credit]));
  const section = bookSection(
    "Terms used",
    [...credits].filter((text) => !credited.has(text)),
  );
  section.id = anchor("");
  const list = section.appendChild(element("dl", { className: "rk-booklet-terms" }));
  terms.forEach(([id, { title, parts }], index) => {
    // Two books may each have their own meaning for a word.
    const isAmbiguous = [terms[index - 1], terms[index + 1]].some((other) => other?.[1].title === title);
    const name = element("dt", {}, isAmbiguous ? `${title} (${used.get(id)?.book})` : title);
    const meaning = parts
      .filter((kept) => kept.matches(".rk-wording"))
      .map((kept) => document.importNode(kept, true));
    list.append(element("div", {}, name, element("dd", {}, ...meaning)));
  });
  return section;
}

/** @param {ParentNode} parent @returns {NodeListOf<HTMLAnchorElement>} */
const references = (parent) => parent.querySelectorAll("a[data-preview]");

/** On paper, a reference needs the number of its rule. @param {DocumentFragment} booklet @param {Map<string, string>} numbers */
function numberReferences(booklet, numbers) {
  for (const link of references(booklet)) {
    const id = link.dataset.preview ?? "";
    if (numbers.has(id) && link.closest("section")?.id !== anchor(id))
      link.append(`\u00a0(${numbers.get(id)})`);
  }
}
