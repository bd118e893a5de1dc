/** An element that the template always holds. @param {ParentNode} within @param {string} selector @returns {any} */
export function part(within, selector) {
  return within.querySelector(selector);
}

/** @param {string} tag @param {string} className @param {(string | Node)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}
