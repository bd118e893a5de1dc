/** Chooses the one or two clauses of a rule that best answer a query. */

import { union } from "./matcher.js";
import { sentencesOf } from "./question.js";

/**
 * @import { Card, Clause } from "./index.js"
 * @import { Fit, Found, Matcher } from "./matcher.js"
 * @typedef {{clause: Clause, fit: Fit, sentences: Fit[], signs: typeof WEIGHTS, score: number}} Weighed
 */

/** Log-odds that a clause answers, for each sign from 0 to 1: fitted to the tuning questions, then rounded. */
const WEIGHTS = {
  // How much of the query it has, apart from the title's words.
  beyondTitle: 3.3,
  // The same, as a share of what the whole rule has.
  ofTheRule: 2.7,
  // How much of the query its best sentence has.
  sentence: 2,
  // Its words run as the query's do.
  order: 2.2,
  // How much of the query its first few words have.
  opening: 2.7,
  // Its ^name is asked for.
  name: 2.2,
  // Its opening label, or its row's name, is asked for.
  label: 3.2,
  // It gives the kind of answer that is wanted.
  kind: 3.2,
  // It is a ruling on the same question.
  asked: 0.8,
};
/** @type {Record<string, number>} */
const HANDICAPS = { example: 2.9, aside: 2, row: 1.2, ruling: 0.4 };
/** A second clause is marked unless the best is this far ahead. */
const CLEAR_LEAD = 4;
const OPENING = /(?:\S+\s*){1,5}/;
const LABEL = /^(?:[\d\s+–-]+\| )?([^|:.,]{2,40})(?:[:.] | \| )/;

/**
 * @param {Matcher} matcher @param {Card} card @param {Clause[]} clauses @param {Fit} title
 * @returns {Weighed[]} Best first.
 */
export function weighClauses(matcher, card, clauses, title) {
  const headings = (card.headings ?? []).map((row) => matcher.fit(row.join(" | ")).found);
  const fits = clauses.map((clause) => matcher.fit(textOf(clause)));
  const foundAt = new Map(clauses.map(({ at }, n) => [at, fits[n].found]));
  const beyondTitle = (/** @type {Found} */ found) => matcher.share(found, title.found);
  const inRule = beyondTitle(union([...fits.map(({ found }) => found), ...headings]));

  const weighed = clauses.map((clause, n) => {
    const [fit, text] = [fits[n], textOf(clause)];
    const above = clause.cells ? headings[clause.table ?? 0] : clause.under && foundAt.get(clause.under);
    const name = matcher.fit(clause.at.startsWith(":") ? clause.at.replaceAll("-", " ") : "");
    const beyond = beyondTitle(union([fit.found, name.found, above || new Map()]));
    const label = matcher.fit((fit.share && LABEL.exec(text)?.[1]) || "");
    const question = matcher.fit((clause.kind === "ruling" && clause.text) || "");
    const parts = fit.share ? sentencesOf(text) : [];
    const sentences = parts.length > 1 ? parts.map((sentence) => matcher.fit(sentence)) : [fit];
    const signs = {
      beyondTitle: beyond,
      ofTheRule: beyond / (inRule + 0.1),
      sentence: most(sentences, ({ share }) => share),
      order: fit.order,
      opening: matcher.fit((fit.share && OPENING.exec(text)?.[0]) || "").share,
      name: beyondTitle(name.found) ? name.whole : 0,
      label: label.whole ** 2 * Math.min(1, 3 * label.share),
      kind: matcher.kindFit(clause.answer ?? text),
      asked: question.whole * question.share,
    };
    const kind = /^for example\b/i.test(text) ? "example" : (clause.kind ?? "text");
    return { clause, fit, sentences, signs, score: weightedSum(signs, WEIGHTS) - (HANDICAPS[kind] ?? 0) };
  });
  return weighed.sort((a, b) => b.score - a.score);
}

/**
 * A question is always given an answer. Other words mark only clauses that have some of them.
 * @param {Weighed[]} weighed Best first. @param {boolean} isQuestion
 */
export function toMark(weighed, isQuestion) {
  const [best, ...others] = weighed.filter(({ fit, signs }) => isQuestion || fit.share || signs.beyondTitle);
  if (!best) return [];
  const second = others.find(
    ({ signs }) => signs.beyondTitle || (isQuestion && (signs.sentence || signs.kind)),
  );
  return second && best.score - second.score < CLEAR_LEAD ? [best.clause, second.clause] : [best.clause];
}

/** @template {string} Sign @param {Record<Sign, number>} signs @param {Record<Sign, number>} weights */
export function weightedSum(signs, weights) {
  let sum = 0;
  for (const sign in weights) sum += weights[sign] * signs[sign];
  return sum;
}

/** @template T @param {T[]} items @param {(item: T) => number} measure */
export function most(items, measure) {
  return items.reduce((highest, item) => Math.max(highest, measure(item)), 0);
}

/** @param {Clause} clause */
export function textOf({ text = "", answer, cells }) {
  return cells?.join(" | ") ?? (answer ? `${text} ${answer}` : text);
}
