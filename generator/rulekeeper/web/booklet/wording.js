/** Takes rules from their chapters' pages, and makes them fit for paper. */

import { makePortable } from "../previews/rule.js";
import { editionRoot } from "../site.js";

/** @typedef {import("./catalogue.js").Page} Page */

const FOR_SCREENS =
  "[data-screen-only], [data-unquoted], [data-calculator], [data-roll-table], button, script";
const AT_ONCE = 6;
const MOST_COLUMNS_IN_A_COLUMN = 4;

/** @typedef {{ title: string, badges: Element[], parts: Element[] }} Wording The last part is its words. */

/** @type {Map<Page, Map<string, Wording>>} */
const fetched = new Map();

/** @param {Page[]} pages @returns {Promise<Map<string, Wording>>} Every rule on them, by its id. */
export async function fetchWordings(pages) {
  const queue = pages.values();
  const lane = async () => {
    for (const page of queue) {
      if (!fetched.has(page)) fetched.set(page, await fetchPage(new URL(page.url, editionRoot)));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return new Map(pages.flatMap((page) => [...(fetched.get(page) ?? [])]));
}

/** @param {URL} url */
async function fetchPage(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  /** @type {Map<string, Wording>} */
  const wordings = new Map();
  for (const rule of page.querySelectorAll("[data-rule]")) {
    prepare(rule, url);
    const head = rule.querySelector("h1, h2, h3, h4, h5, h6")?.parentElement;
    const [heading, ...badges] = head?.children ?? [];
    head?.remove();
    // Imported, so that the rest of the page can be freed.
    const copy = (/** @type {Element} */ part) => document.importNode(part, true);
    const title = heading?.textContent ?? "";
    wordings.set(rule.id, { title, badges: badges.map(copy), parts: [...rule.children].map(copy) });
  }
  return wordings;
}

/** @param {Element} rule @param {URL} base */
function prepare(rule, base) {
  for (const control of rule.querySelectorAll(FOR_SCREENS)) control.remove();
  makePortable(rule, base);
  for (const folded of rule.querySelectorAll("details")) folded.open = true;
  for (const picture of rule.querySelectorAll("img")) picture.loading = "lazy"; // until it is in a booklet
  for (const table of rule.querySelectorAll("table")) {
    if (table.rows[0]?.cells.length > MOST_COLUMNS_IN_A_COLUMN)
      table.closest(".rk-table")?.classList.add("rk-booklet-wide");
  }
}
