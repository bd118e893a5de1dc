/** Pieces of markup, from the page's own templates. */

import { inside } from "../shell/elements.js";

/** @param {string} name @param {Record<string, string>} texts By the data attribute of the element that shows each. */
export function part(name, texts) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector(`template[data-part=${name}]`));
  const copy = document.importNode(template.content, true);
  for (const [slot, text] of Object.entries(texts)) inside(copy, `[data-${slot}]`).textContent = text;
  return copy;
}
