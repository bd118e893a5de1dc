// What a preview shows, taken from the rule's own page.

import { siteRoot } from "../site.js";

/** @typedef {{ title: string, where: string, badges: Element[], words: Element[] }} Preview */

const CONTROLS = "[data-calculator], [data-roll-table], [hidden], button, script, .rk-signed a";

/** @type {Map<string, string>} */
const pages = new Map();

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Preview>}
 */
export async function fetchRule(link) {
  const url = new URL(`r/${encodeURIComponent(link.dataset.preview ?? "")}/`, siteRoot);
  const page = new DOMParser().parseFromString(await fetchPage(url), "text/html");
  const rule = page.querySelector("[data-rule]");
  const wording = rule?.querySelector(".rk-wording");
  if (!rule || !wording) throw new Error(`${url} shows no rule`);
  for (const unwanted of rule.querySelectorAll(`.rk-past, ${CONTROLS}`)) unwanted.remove();
  makePortable(rule, url);
  wording.querySelector(`[data-clause="${link.dataset.previewClause}"]`)?.classList.add("rk-marked");
  return {
    title: rule.querySelector("h1")?.textContent ?? "",
    where: [...page.querySelectorAll(".rk-crumbs a")].map((crumb) => crumb.textContent).join(" › "),
    badges: [...rule.querySelectorAll(".rk-badge")],
    words: [...rule.querySelectorAll(".rk-notice"), wording],
  };
}

/** @param {URL} url */
async function fetchPage(url) {
  let page = pages.get(url.href);
  if (page === undefined) {
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    page = await response.text();
    pages.set(url.href, page);
  }
  return page;
}

/**
 * Lets markup from one page stand in another.
 * @param {Element} rule
 * @param {URL} base
 */
export function makePortable(rule, base) {
  for (const named of rule.querySelectorAll("[id]")) named.removeAttribute("id");
  for (const attribute of ["href", "src"]) {
    for (const pointer of rule.querySelectorAll(`[${attribute}]`)) {
      const address = pointer.getAttribute(attribute) ?? "";
      try {
        pointer.setAttribute(attribute, new URL(address, base).href);
      } catch {
        // An author's mistyped address stays as it is.
      }
    }
  }
}
