// What a preview shows. The build marks those parts in the rule's own page, which saves a second file a rule.

import { editionRoot } from "../site.js";

/** @typedef {{ title: string, where: string, badges: Element[], words: Element[] }} Preview */

const PARTS = "[data-preview-part], [data-preview-parts] > :not([data-page-only])";
const CONTROLS = "[data-calculator], form, button, script";
const PATIENCE_MS = 15_000;

/**
 * Asks the site each time, so that a tab left open shows today's rule.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Preview | undefined>} Nothing, if the site has no such rule. Rejects if it cannot be reached.
 */
export async function fetchRule(link) {
  const url = new URL(`r/${encodeURIComponent(link.dataset.preview ?? "")}/`, editionRoot);
  const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const head = page.querySelector("[data-preview-head]");
  if (!head) return undefined;
  for (const control of page.querySelectorAll(CONTROLS)) control.remove();
  makePortable(page.body, url);
  const [title, ...badges] = head.children;
  return {
    title: title.textContent ?? "",
    where: head.closest("[data-where]")?.getAttribute("data-where") ?? "",
    badges,
    words: [...page.querySelectorAll(PARTS)],
  };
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
