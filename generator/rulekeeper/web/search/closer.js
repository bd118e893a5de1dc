/** A closer look at one of the best records: how well its names and clauses fit, and which clauses to mark. */

import { most, textOf, toMark, weighClauses, weightedSum } from "./answer.js";
import { union } from "./matcher.js";

/**
 * @import { Card, Clause } from "./index.js"
 * @import { Fit, Matcher } from "./matcher.js"
 * @import { Candidate } from "./rank.js"
 */

/** Log-odds that a rule is the one wanted: fitted to the tuning queries, then rounded. */
const WEIGHTS = {
  named: 2.6, // the query and one of its names are much the same
  title: 3.3, // how much of the query its title has
  titleOrder: 2.4,
  mentioned: 0.8, // a long query has all of its title, and those words are rare
  otherName: 3.3,
  trail: 2.2, // how much of the query the headings above it have
  oneClause: 1.2, // how much of the query one clause has, with the title
  sentence: 1.3,
  order: 2.6,
  dense: 2.3, // one clause has the query and little else
  asked: 2.5, // it has a ruling on the same question
  answer: 0.35, // its best clause's own log-odds
  question: 0.9, // how much it has of the sentence that asks
  unnamedItem: -3.6, // it is an item of a long list, and the question does not name it
  row: -1.2, // its best clause is a row: long tables match much by chance
  definition: -0.5, // it is a glossary term, and the query a question
};
/** The weight of the first ranking's score, which tells less when the query tells a story. */
const FIRST_RANKING = { short: 2.5, long: 1.8 };
const EXACT_NAME = 1.4;

/**
 * Returns what to multiply the first score by, how its best name fits, and the clauses to mark: none if the
 * name says it all.
 * @param {Matcher} matcher @param {Candidate} candidate @param {Card} card
 * @param {Clause[]} clauses Those that may be marked.
 */
export function lookCloser(matcher, { group }, card, clauses) {
  const { question, phrases, subjects, isLong } = matcher.query;
  const fitsOf = (/** @type {string[]} */ texts = []) => texts.map((text) => matcher.fit(text));
  const title = matcher.fit(card.title);
  const names = fitsOf(card.names);
  const quotes = (/** @type {string} */ text) => phrases.some((phrase) => matcher.quotes(text, phrase));
  const isQuoted = phrases.length > 0 && !quotes(card.title);
  const markable = isQuoted ? clauses.filter((clause) => quotes(textOf(clause))) : clauses;
  const weighed = weighClauses(matcher, card, markable, title);
  const fits = [...weighed.map(({ fit }) => fit), ...fitsOf(card.former)];
  const above = fitsOf(card.trail.slice(1));
  const trail = union(above.map(({ found }) => found));
  const everything = union([title.found, trail, ...fits.map(({ found }) => found)]);
  const called = most([title, ...above.slice(-1)], ({ whole }) => whole ** 2); // An item's parts go by its name.
  const isTerm = group.kind === "glossary"; // Terms are short and have many names, whatever is asked.
  const signs = {
    named: Math.max(asName(title), 0.85 * most(names, asName), 0.6 * most(fitsOf(card.labels), asName)),
    title: title.share,
    titleOrder: title.order,
    mentioned: isLong ? (title.whole * Math.min(1, (title.share * subjects.length) / 1.5)) ** 2 : 0,
    otherName: most(names, ({ share, whole, exact }) => (isTerm && !exact ? 0 : share * whole)),
    trail: matcher.share(trail),
    oneClause: most([title, ...fits], ({ found }) => matcher.share(union([found, title.found]))),
    sentence: most(weighed, ({ signs }) => signs.sentence),
    order: most([title, ...fits], ({ order }) => order ** 2),
    dense: isTerm ? 0 : most(fits, ({ share, whole }) => share * whole),
    asked: most(weighed, ({ signs }) => signs.asked),
    answer: question.isQuestion ? (weighed[0]?.score ?? 0) : 0,
    question: question.isQuestion ? matcher.shareOfQuestion(everything) : 0,
    unnamedItem: question.isQuestion && group.listed ? 1 - called : 0,
    row: Number(question.isQuestion && weighed[0]?.clause.kind === "row"),
    definition: Number(question.isQuestion && isTerm),
  };
  const trust = isLong && question.isQuestion ? FIRST_RANKING.long : FIRST_RANKING.short;
  const isNamed = [title, ...names].some(({ share, found }) => share > 0.6 && found.size === subjects.length);
  return {
    boost: Math.exp(weightedSum(signs, WEIGHTS) / trust),
    marked: isNamed && !isQuoted && !question.isQuestion ? [] : toMark(weighed, question.isQuestion),
    name: [title, ...names].reduce((best, fit) => (asName(fit) > asName(best) ? fit : best)),
  };
}

/** Whether it holds every quoted phrase. @param {Matcher} matcher @param {Card} card */
export function holdsPhrases(matcher, { title, names = [], clauses, former = [] }) {
  const texts = [title, ...names, ...clauses.map(textOf), ...former];
  return matcher.query.phrases.every((phrase) => texts.some((text) => matcher.quotes(text, phrase)));
}

/** @param {Fit} fit */
function asName({ whole, share, exact }) {
  return whole ** 2 * share * (exact ? EXACT_NAME : 1);
}
