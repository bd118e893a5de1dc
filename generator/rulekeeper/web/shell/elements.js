/** Makes and finds elements. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(string | Node | false | undefined)[]} children Those that are false or undefined are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(.../** @type {(string | Node)[]} */ (children.filter(Boolean)));
  return made;
}

/** Finds what a template of the build holds. @param {ParentNode} parent @param {string} selector @returns {any} */
export function inside(parent, selector) {
  return parent.querySelector(selector);
}
