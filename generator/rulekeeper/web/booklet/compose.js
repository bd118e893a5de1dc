/** Puts the booklet together: its title, contents, rules under their books' credits, and the terms used. */

import { element, inside } from "../shell/elements.js";
import { editionRoot } from "../site.js";
import { idsOf, pagesOf } from "./catalogue.js";
import { part } from "./parts.js";
import { fetchWordings } from "./wording.js";

/**
 * @typedef {import("./catalogue.js").Catalogue} Catalogue
 * @typedef {import("./catalogue.js").Page} Page
 * @typedef {import("./wording.js").Wording} Wording
 * @typedef {import("./link.js").Options} Options
 */

/** What each option takes out of a rule's words. */
const OPTIONAL = new Map([
  ["proposals", "[data-standing=proposed], [data-not-played]"],
  ["examples", "[data-optional=examples]"],
  ["questions", "[data-optional=questions]"],
]);

/** @param {string} id */
const anchor = (id) => `rk-in-booklet:${id}`;

/** @param {Catalogue} catalogue @param {Set<string>} ids @param {Options} options @param {string} address The site's, as it is published. */
export async function compose(catalogue, ids, options, address) {
  const pages = pagesOf(catalogue.game).filter((page) => idsOf(page).some((id) => ids.has(id)));
  const wordings = await fetchWordings(pages);
  const chosen = pages.flatMap((page) => (page.sheet ? [] : idsOf(page))).filter((id) => ids.has(id));
  const numbers = new Map(chosen.map((id, index) => [id, `§${index + 1}`]));

  const booklet = part("booklet", { address });
  inside(booklet, "[data-address]").setAttribute("href", address);
  const contents = inside(booklet, "nav div");
  for (const book of runs(pages, (page) => (page.sheet ? page.path : `${page.credit} ${page.book}`))) {
    const { sheet, credit, title: chapter } = book[0];
    const name = sheet ? chapter : book[0].book;
    const section = bookSection(name, [catalogue.credits[credit]]);
    section.toggleAttribute("data-quick-reference", sheet);
    contents.append(element("h4", {}, name));
    const list = contents.appendChild(element("ul", {}));
    for (const page of book) {
      const isHeaded = !sheet && page.title !== page.book && idsOf(page).length > 1;
      if (isHeaded) section.append(element("h4", {}, page.title));
      for (const { id, title } of titled(page, ids)) {
        const [wording, number] = [wordings.get(id), numbers.get(id) ?? ""];
        if (!wording) throw new Error("The site has changed since this page was loaded.");
        const rule = section.appendChild(ruleSection(id, number, title, wording));
        adapt(rule, sheet ? { ...options, view: "played" } : options);
        if (!isHeaded) inside(rule, "h5").ariaLevel = "4";
        if (sheet && title === name) inside(rule, "h5").remove();
        if (sheet) continue;
        list.append(
          element("li", {}, element("a", { href: `#${anchor(id)}` }, element("b", {}, number), " ", title)),
        );
      }
    }
    booklet.append(section);
  }

  const terms = await termsSection(catalogue, booklet, options);
  if (terms) {
    booklet.append(terms);
    contents.append(element("h4", {}, element("a", { href: `#${terms.id}` }, "Terms used")));
  }
  if (!chosen.length) inside(booklet, "nav").remove();
  for (const note of booklet.querySelectorAll(`header [data-view]`)) {
    if (!chosen.length || note.getAttribute("data-view") !== options.view) note.remove();
  }
  for (const picture of booklet.querySelectorAll("img")) picture.loading = "eager";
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

/**
 * Yields the chosen rules with their titles. "Effects" means nothing by itself, so a title brings those above
 * it that the booklet lacks.
 * @param {Page} page
 * @param {Set<string>} ids
 */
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
  inside(section, "h5").append(...wording.badges.flatMap((badge) => [" ", badge.cloneNode(true)]));
  section.append(...wording.parts.map((kept) => kept.cloneNode(true)));
  return section;
}

/** Takes out what is not wanted, and sets an amended rule's own control. @param {Element} rule @param {Options} options */
function adapt(rule, { without, view }) {
  for (const [name, selector] of OPTIONAL) {
    if (without.includes(name)) for (const unwanted of rule.querySelectorAll(selector)) unwanted.remove();
  }
  for (const input of rule.querySelectorAll("input")) {
    if (input.name === "view") input.checked = input.value === view;
  }
}

/** @param {Catalogue} catalogue @param {DocumentFragment} booklet @param {Options} options */
async function termsSection(catalogue, booklet, options) {
  const byUrl = new Map(catalogue.glossaries.map((page) => [new URL(page.url, editionRoot).pathname, page]));
  /** @type {Map<string, Page>} */
  const used = new Map();
  for (const link of references(booklet)) {
    const glossary = byUrl.get(link.pathname);
    const isUnread = link.closest(
      options.view === "played" ? "[data-quick-reference], [hidden]" : "[data-quick-reference]",
    );
    if (glossary && !isUnread) used.set(link.dataset.preview ?? "", glossary);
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
    const meaning = parts.slice(-1).map((words) => words.cloneNode(true));
    list.append(element("div", {}, name, element("dd", {}, ...meaning)));
  });
  adapt(section, options);
  return section;
}

/** @param {ParentNode} parent @returns {NodeListOf<HTMLAnchorElement>} */
const references = (parent) => parent.querySelectorAll("a[data-preview]");

/**
 * Puts its rule's number after each reference, since paper has no links.
 * @param {DocumentFragment} booklet
 * @param {Map<string, string>} numbers
 */
function numberReferences(booklet, numbers) {
  for (const link of references(booklet)) {
    const id = link.dataset.preview ?? "";
    const isWanted = link.textContent && !link.closest("[data-quick-reference]");
    if (isWanted && numbers.has(id) && link.closest("section")?.id !== anchor(id))
      link.append(`\u00a0(${numbers.get(id)})`);
  }
}
