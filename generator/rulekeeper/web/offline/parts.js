/** The parts of a site that can be kept, and which of them a reader wants. */

/**
 * @typedef {object} Part The text, or the pictures, of one section of the site.
 * @property {"shared" | "game" | "season"} kind
 * @property {string} address Of its section.
 * @property {string} title
 * @property {boolean} pictures
 * @property {string} version
 * @property {number} bytes
 *
 * @typedef {object} Summary What the build says of the site.
 * @property {string} version
 * @property {string} withdrawals Changes when published words are withdrawn.
 * @property {number} unasked How many bytes may be downloaded without being asked for.
 * @property {Part[]} parts
 *
 * @typedef {object} Picks
 * @property {Record<string, boolean>} [sections] By address. A game that is not named is kept; a season is not.
 * @property {boolean} [pictures]
 */

/** @param {Part} part */
export const idOf = (part) => (part.pictures ? `${part.address} pictures` : part.address);

/** @param {Part[]} parts */
export const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.bytes, 0);

/** @param {Summary} summary @param {Picks} [picks] */
export function wantedParts({ parts }, { sections = {}, pictures = true } = {}) {
  return parts.filter(
    (part) => (sections[part.address] ?? part.kind !== "season") && (pictures || !part.pictures),
  );
}

/**
 * Picks as much as may be saved unasked: today's text or none of it, then each season's, then pictures.
 * @param {Part[]} wanted
 * @param {number} limit
 * @param {(part: Part) => Promise<number>} bytesMissing
 */
export async function affordableParts(wanted, limit, bytesMissing) {
  const texts = wanted.filter((part) => !part.pictures);
  const shared = texts.filter((part) => part.kind === "shared");
  const bundles = [
    texts.filter((part) => part.kind !== "season"),
    ...texts.filter((part) => part.kind === "season").map((season) => [...shared, season]),
  ];
  /** @type {Set<Part>} */
  const chosen = new Set();
  for (const bundle of bundles) {
    const costs = await Promise.all(bundle.filter((part) => !chosen.has(part)).map(bytesMissing));
    if (costs.reduce((sum, cost) => sum + cost, 0) <= limit) for (const part of bundle) chosen.add(part);
  }
  for (const part of wanted.filter(({ pictures }) => pictures).sort((a, b) => a.bytes - b.bytes)) {
    const hasText = [...chosen].some(({ address }) => address === part.address);
    if (hasText && sizeOf([...chosen, part]) <= limit) chosen.add(part);
  }
  return wanted.filter((part) => chosen.has(part));
}
