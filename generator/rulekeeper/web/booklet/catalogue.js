/** A game's books, chapters and rules, as render/booklet/catalogue.py lists them. */

/**
 * @typedef {[id: string | null, title: string, depth: number, since: number, standing: string]} Heading
 * @typedef {{ path: string, title: string, url: string, book: string, credit: number, headings: Heading[], sheet: boolean }} Page
 * @typedef {{ path: string, title: string, children: (Group | Page)[] }} Group
 * @typedef {object} Catalogue
 * @property {number} record
 * @property {Group} game
 * @property {Page[]} glossaries
 * @property {string[]} credits
 * @property {[id: string, path: string, since: number, until: number][]} stays
 * @property {Record<string, string>} renamed
 * @property {Record<string, string>} removed
 * @property {Record<string, string>} moved
 */

/** Lists the chapters of a part, in reading order. @param {Group | Page} part @returns {Page[]} */
export function pagesOf(part) {
  return "children" in part ? part.children.flatMap(pagesOf) : [part];
}

/** @type {WeakMap<Group | Page, string[]>} */
const known = new WeakMap();

/** Lists the ids of a part's rules, in reading order. @param {Group | Page} part @returns {string[]} */
export function idsOf(part) {
  const ids =
    known.get(part) ??
    ("children" in part ? part.children.flatMap(idsOf) : part.headings.flatMap(([id]) => id ?? []));
  known.set(part, ids);
  return ids;
}

/** @param {Group | Page} part @returns {Set<string>} */
export function proposalsOf(part) {
  const headings = pagesOf(part).flatMap((page) => page.headings);
  return new Set(headings.flatMap(([id, , , , standing]) => (id && standing === "proposed" ? id : [])));
}
