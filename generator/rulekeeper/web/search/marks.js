/** Hands a result's marked clauses to the page that it opens, whose address names only the best. */

const KEY = "rk-search-marks";

/** @param {string[]} fragments Best first. */
export function handOver(fragments) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(fragments));
  } catch {
    // With storage turned off, the best clause is still marked.
  }
}

/** The other clauses of the result that opened this one. @param {string} fragment @returns {string[]} */
export function markedWith(fragment) {
  try {
    const [best, ...others] = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    return best === fragment ? others : [];
  } catch {
    return [];
  }
}
