/** Pieces of markup, from the page's own templates. */

/** @param {string} name @param {Record<string, string>} texts By the data attribute of the element that shows each. */
export function part(name, texts) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector(`template[data-part=${name}]`));
  const copy = document.importNode(template.content, true);
  for (const [slot, text] of Object.entries(texts)) inside(copy, `[data-${slot}]`).textContent = text;
  return copy;
}

/** @param {ParentNode} parent @param {string} selector Of something that the template has. */
export function inside(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}
