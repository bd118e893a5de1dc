/**
 * A selection as the fragment of a link: `#rules=disarm,chains`. Where that would grow long, whole books and
 * chapters stand for their rules, `#whole=game/book/&at=7`, and mean what they held at that record of the history.
 * With `without=proposals`, they stand for all but the proposals, which are in the booklet only if listed.
 */

import { idsOf, pagesOf, proposalsOf } from "./catalogue.js";

/**
 * @typedef {import("./catalogue.js").Catalogue} Catalogue
 * @typedef {{ id: string, title: string, fate: "removed" | "moved" | "unknown" }} Loss
 * @typedef {object} Options
 * @property {string} title
 * @property {string[]} without Any of "proposals", "examples" and "questions".
 * @property {string} view How amended rules are shown.
 * @typedef {object} Selection
 * @property {Options} options
 * @property {Set<string>} ids
 * @property {Loss[]} lost What the link names, but the game no longer has.
 * @property {string[]} newer Rules that have since joined a book or chapter that the link names whole.
 */

const MOST_LISTED = 20;
const VIEWS = ["changes", "original"];
// A link may bring along the end of the sentence that it was posted in.
const PUNCTUATION = /[.,;:!?)\]>'"’”…\s]+$/;

/** @param {Catalogue} catalogue @param {Set<string>} ids @param {Options} options */
export function writeLink(catalogue, ids, { title, without, view }) {
  const fields = new URLSearchParams(title ? { title } : {});
  if (without.length) fields.set("without", without.join(","));
  if (VIEWS.includes(view)) fields.set("view", view);
  const apart = leftOut(catalogue, without);
  /** @param {import("./catalogue.js").Group | import("./catalogue.js").Page} part @returns {string[]} The ids left to list. */
  const abridge = (part) => {
    const ticked = idsOf(part).filter((id) => ids.has(id));
    if (ids.size <= MOST_LISTED || ticked.length < 2) return ticked;
    if (idsOf(part).some((id) => !ids.has(id) && !apart.has(id)) || ticked.every((id) => apart.has(id)))
      return "children" in part ? part.children.flatMap(abridge) : ticked;
    fields.append("whole", part.path);
    return ticked.filter((id) => apart.has(id));
  };
  const listed = abridge(catalogue.game);
  if (fields.has("whole")) fields.set("at", String(catalogue.record));
  if (listed.length || !ids.size) fields.set("rules", listed.join(","));
  // Slashes and commas are safe in a fragment, but a forum would take a star for emphasis.
  return String(fields)
    .replace(/%2F|%2C/g, decodeURIComponent)
    .replaceAll("*", "%2A");
}

/** @param {Catalogue} catalogue @param {string} fragment @returns {Selection} */
export function readLink(catalogue, fragment) {
  const fields = new URLSearchParams(fragment || "without=proposals");
  /** @param {string} name */
  const field = (name) => (fields.get(name) ?? "").replace(PUNCTUATION, "");
  const without = field("without").split(",").filter(Boolean);
  const apart = leftOut(catalogue, without);
  const { then, newer, unknown } = heldBy(catalogue, fields.getAll("whole"), Number(field("at") || Infinity));
  const [renamed, removed, moved] = [catalogue.renamed, catalogue.removed, catalogue.moved].map(
    (entries) => new Map(Object.entries(entries)),
  );
  const listed = field("rules").split(",").filter(Boolean);
  const named = new Set([
    ...listed.map((id) => renamed.get(id) ?? id),
    ...then.filter((id) => !apart.has(id)),
  ]);
  const present = new Set(idsOf(catalogue.game));
  return {
    options: {
      title: fields.get("title") ?? "",
      without,
      view: VIEWS.includes(field("view")) ? field("view") : "played",
    },
    ids: new Set([...named].filter((id) => present.has(id))),
    lost: [...named, ...unknown]
      .filter((id) => !present.has(id))
      .map((id) => ({
        id,
        title: removed.get(id) ?? moved.get(id) ?? id,
        fate: removed.has(id) ? "removed" : moved.has(id) ? "moved" : "unknown",
      })),
    newer: newer.filter((id) => !named.has(id) && !apart.has(id)),
  };
}

/**
 * Returns the rules that a whole book or chapter does not stand for.
 * @param {Catalogue} catalogue
 * @param {string[]} without
 * @returns {Set<string>}
 */
export const leftOut = (catalogue, without) =>
  without.includes("proposals") ? proposalsOf(catalogue.game) : new Set();

/**
 * Finds the rules that were in these files and folders at a record, and those that have joined since.
 * @param {Catalogue} catalogue
 * @param {string[]} paths
 * @param {number} record
 */
function heldBy(catalogue, paths, record) {
  const [named, unknown] = [new Set(paths), new Set(paths)];
  /** @param {string} file */
  const isNamed = (file) => {
    const folders = [...file.matchAll(/\//g)].map((slash) => file.slice(0, slash.index + 1));
    const matches = [file, ...(folders.length ? folders : ["/"])].filter((path) => named.has(path));
    for (const path of matches) unknown.delete(path);
    return matches.length > 0;
  };
  const then = catalogue.stays.flatMap(([id, file, since, until]) =>
    isNamed(file) && since <= record && record < until ? id : [],
  );
  /** @type {string[]} */
  const newer = [];
  for (const page of pagesOf(catalogue.game).filter(({ path }) => isNamed(path))) {
    for (const [id, , , since] of page.headings) if (id) (since > record ? newer : then).push(id);
  }
  return { then, newer, unknown };
}
