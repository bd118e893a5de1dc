// Picks the changes since one starting point from the files that render/since/spans.py writes.

/**
 * @typedef {object} Span
 * @property {number} start
 * @property {number} stop
 * @property {string} kind
 * @property {number} rank
 * @property {string[]} ids
 * @property {string} html
 * @property {string[]} lines
 * @property {string} notice
 */

/** @param {URL} page @param {string[]} files @param {number} point @returns {Promise<Span[]>} In reading order. */
export async function changesSince(page, files, point) {
  /** @param {string} file @returns {Promise<Span[]>} */
  const load = async (file) => (await fetch(new URL(file, page), { cache: "no-cache" })).json();
  const spans = (await Promise.all(files.map(load))).flat();
  return spans.filter(({ start, stop }) => start <= point && point < stop).sort((a, b) => a.rank - b.rank);
}

/** @param {number} record @param {number} recent The first record for which recent.json is enough. */
export const filesSince = (record, recent) =>
  record < recent ? ["recent.json", "earlier.json"] : ["recent.json"];
