/** What a result shows. The dialog and `rulekeeper search` only lay it out. */

import { excerptOf } from "./excerpt.js";

/**
 * @import { Marked } from "./excerpt.js"
 * @import { Card, Clause, Group, Index } from "./index.js"
 * @import { Matcher } from "./matcher.js"
 * @typedef {{fragment: string, kind: string, parts: [label: string, words: Marked][], remark: string}} Excerpt
 *   One clause. Its parts are a row's cells, a ruling's question and answer, or just its text.
 * @typedef {{id: string, title: Marked, trail: string[], book: string, game: string | null,
 *   standing: string | null, amended: boolean, url: string, clauses: string[], excerpts: Excerpt[],
 *   note: string}} Result `clauses` are best first, and `excerpts` in reading order.
 */

/**
 * @param {Index} index @param {Matcher} matcher @param {Group} group @param {Card} card
 * @param {Clause[]} marked Best first. With none, the result opens on the rule and shows how it starts.
 * @returns {Result}
 */
export function resultOf(index, matcher, group, card, marked) {
  const shown = withAmendment(card, marked.length ? marked : card.clauses.slice(0, 1));
  const clauses = marked.length ? shown.filter(({ at }) => at).map(({ at }) => card.id + at) : [];
  const fragment = clauses[0] ?? card.id;
  const path = card.address.split("/").map(encodeURIComponent).join("/");
  const own = group.kind === "manual" ? "manual" : group.replaced ? "replaced" : group.status;
  const standing = marked[0]?.standing ?? own;
  return {
    id: card.id,
    title: excerptOf(matcher, card.title),
    trail: card.trail,
    book: card.book,
    game: index.manifest.games.find(([folder]) => folder === group.game)?.[1] ?? null,
    standing,
    amended: !group.replaced && card.amenders !== undefined,
    url: fragment ? `${path}#${encodeURI(fragment)}` : path,
    clauses,
    excerpts: card.clauses
      .filter((clause) => shown.includes(clause))
      .map((clause) => ({
        fragment: card.id + clause.at,
        kind: clause.kind ?? "text",
        parts: partsOf(card, clause).map(([label, text]) => [
          label,
          excerptOf(matcher, text, clause.kind === "ruling"),
        ]),
        remark: remarkOn(
          card,
          clause,
          (clause.standing ?? own) === standing ? null : (clause.standing ?? own),
        ),
      })),
    note: card.note ?? "",
  };
}

/** @param {string} standing */
export function standingName(standing) {
  return standing === "house"
    ? "House rule"
    : standing[0].toUpperCase() + standing.slice(1).replace("-", " ");
}

/**
 * Words that an amendment in prose changes are never shown without it.
 * @param {Card} card @param {Clause[]} shown
 */
function withAmendment({ clauses, amenders = [] }, shown) {
  const [best, second] = shown;
  const ofWholeRule = amenders
    .map(({ id }) => id)
    .filter((id) => !clauses.some(({ by }) => by?.includes(id)));
  const amendmentsOf = (/** @type {Clause | undefined} */ clause) => {
    const ids = !clause || clause.kind === "amendment" ? [] : [...(clause.by ?? []), ...ofWholeRule];
    return clauses.filter(({ kind, origin = "" }) => kind === "amendment" && ids.includes(origin));
  };
  const [ofBest, ofSecond] = [amendmentsOf(best), amendmentsOf(second)];
  if (ofBest.length) return [best, ofBest.includes(second) ? second : ofBest[0]];
  return ofSecond.length && !ofSecond.includes(best) ? [best] : shown;
}

/** @param {Card} card @param {Clause} clause @returns {[string, string][]} */
function partsOf({ headings = [] }, { kind, text = "", answer, cells, table = 0 }) {
  if (cells) return cells.flatMap((cell, n) => (cell ? [[headings[table][n] ?? "", cell]] : []));
  // An example keeps its label, even if its start is cut off.
  const example = kind === "example" && /^(\p{L}+): (.+)/su.exec(text);
  if (example) return [[example[1], example[2]]];
  if (kind !== "ruling") return [["", text]];
  return answer === undefined
    ? [["Open question", text]]
    : [
        ["Q", text],
        ["A", answer],
      ];
}

/** @param {Card} card @param {Clause} clause @param {string | null} standing If it is not the result's. */
function remarkOn({ amenders = [] }, { by = [], origin, kind }, standing) {
  const titles = amenders.filter(({ id }) => id === origin || by.includes(id)).map(({ title }) => title);
  const verb = kind === "amendment" ? "Amendment from" : origin ? "Added by" : "Amended by";
  if (titles.length) return `${verb} ${titles.join(", ")}`;
  return standing ? standingName(standing) : "";
}
