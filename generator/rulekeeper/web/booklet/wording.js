/** Takes rules from their chapters' pages, and makes them fit for paper. */

import { makePortable } from "../previews/rule.js";
import { siteRoot } from "../site.js";

/** @typedef {import("./catalogue.js").Page} Page */

const KEPT = ".rk-badge, .rk-notice, .rk-details, .rk-wording";
const FOR_SCREENS =
  "[data-calculator], .rk-chance, .rk-roller-note, [hidden], button, script, .rk-compare, .rk-signed a";
const AT_ONCE = 6;
const MOST_COLUMNS_IN_A_COLUMN = 4;

/** @typedef {{ title: string, parts: Element[] }} Wording */

/** @type {Map<Page, Map<string, Wording>>} */
const fetched = new Map();

/** @param {Page[]} pages @returns {Promise<Map<string, Wording>>} Every rule on them, by its id. */
export async function fetchWordings(pages) {
  const queue = pages.filter((page) => !fetched.has(page)).values();
  const lane = async () => {
    for (const page of queue) fetched.set(page, await fetchPage(new URL(page.url, siteRoot)));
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
    const title = rule.querySelector("h1, h2, h3, h4, h5, h6")?.textContent ?? "";
    prepare(rule, url);
    const parts = [...rule.querySelectorAll(KEPT)].filter((kept) => !kept.parentElement?.closest(KEPT));
    for (const kept of parts) kept.remove(); // so that the rest of the page can be freed
    wordings.set(rule.id, { title, parts });
  }
  return wordings;
}

/** @param {Element} rule @param {URL} base */
function prepare(rule, base) {
  for (const control of rule.querySelectorAll(FOR_SCREENS)) control.remove();
  makePortable(rule, base);
  for (const folded of rule.querySelectorAll("details")) folded.open = true;
  for (const picture of rule.querySelectorAll("img")) picture.loading = "eager";
  for (const table of rule.querySelectorAll("table")) {
    if (table.rows[0]?.cells.length > MOST_COLUMNS_IN_A_COLUMN)
      table.closest(".rk-table")?.classList.add("rk-booklet-wide");
  }
}
