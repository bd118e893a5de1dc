/**
 * Adds the stylesheet of a feature that loads on demand. Await it before showing the feature's elements.
 * It resolves on failure too, because a plain panel is better than none.
 * @param {string} path Within web/, such as "previews/card.css".
 * @returns {Promise<unknown>}
 */
export function loadStyles(path) {
  const href = new URL(`../${path}`, import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  // Before the keeper's own stylesheets, so that those still win.
  document.querySelector("script[data-edition-root]")?.before(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}
