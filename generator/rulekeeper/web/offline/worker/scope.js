/** The site's front page, beside which the worker's script stands. */
export const siteRoot = new URL("./", location.href);

/** Returns the path of the file that a static host would send. @param {string} url */
export function pathOf(url) {
  const path = new URL(url).pathname.slice(siteRoot.pathname.length).replace(/(^|\/)$/, "$1index.html");
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // a link that was cut short in the middle of a letter
  }
}

/** Our assets and Material's, whose names change with their content. They hold none of the keeper's words. */
export const CODE = /^assets\/rulekeeper-[0-9a-f]{8}\/|^assets\/.+\.[0-9a-f]{8}\.min\./;
