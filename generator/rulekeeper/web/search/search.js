/** One search from query to results. The dialog and `rulekeeper search` both run this. */

import { textOf } from "./answer.js";
import { holdsPhrases, lookCloser } from "./closer.js";
import { Matcher } from "./matcher.js";
import { understand } from "./query.js";
import { rank } from "./rank.js";
import { resultOf } from "./result.js";
import { nearest, slipsAllowed } from "./spelling.js";
import { belowHosts, clausesWithin, closerFactor, factor, inOrder, isPage, isWithin } from "./standing.js";

/**
 * @import { Card, Clause, Group, Index } from "./index.js"
 * @import { Query } from "./query.js"
 * @import { Candidate } from "./rank.js"
 * @import { Scope } from "./standing.js"
 * @import { Result } from "./result.js"
 */

/** Results come this many at a time, and a closer look reorders each lot. */
const LOT = 6;
/** A record with less than this share of the best score is not expected to overtake it. */
const CONTENDER = 0.3;
/** For a pasted sentence, a record with less than this share of the best one's words cannot be its source. */
const AS_FULL = 0.9;
const MOST_READ_FOR_A_PHRASE = 192;
const FAINTEST = 0.01;
/** How much of a query a generated page's title must have, and the query of an unlisted page's title. */
const PAGE_FIT = 0.6;
const PAGE_CALLED = 0.8;

/** @param {Index} index @param {string} text @param {Scope} scope */
export async function search(index, text, scope) {
  const query = await understand(index, text);
  const { candidates, weights } = rank(index, query);
  const allowed = candidates.filter(({ group }) => isWithin(group, scope));
  const best = allowed.reduce((most, { score, group }) => Math.max(most, score * factor(group, scope)), 0);
  const ordered = inOrder(
    allowed
      .filter(({ score }) => score >= best * FAINTEST)
      .map((each) => ({ ...each, score: each.score * factor(each.group, scope) })),
  );
  let results = new Results(index, query, weights, ordered, scope);
  let first = await results.next();
  const loosened = !first.length && ordered.length > 0 && query.phrases.length > 0;
  const readAll = results.exhausted;
  if (loosened) {
    results = new Results(index, { ...query, phrases: [] }, weights, ordered, scope);
    first = await results.next();
  }
  return {
    first,
    rest: results,
    corrections: query.corrections,
    /** No record that was read holds the quoted phrase, so its words were searched for one by one. */
    loosened,
    /** If not, one of the less likely records may still hold it. */
    readAll,
    filteredOut: candidates.length - allowed.length,
    nearestWords: candidates.length ? [] : await nearestWords(index, query),
  };
}

class Results {
  #index;
  #matcher;
  #waiting;
  #quoted;
  #pasted;
  #scope;
  #copies = new Set();
  #given = 0;
  /** How many more cards may be read for the present lot. */
  #allowance = MOST_READ_FOR_A_PHRASE;

  /**
   * @param {Index} index @param {Query} query @param {Map<string, number>} weights
   * @param {Candidate[]} ordered @param {Scope} scope
   */
  constructor(index, query, weights, ordered, scope) {
    this.#scope = scope;
    const quoted = query.phrases.flat().filter((word) => query.subjects.includes(word));
    this.#index = index;
    this.#matcher = new Matcher(query, weights);
    this.#waiting = ordered.filter(({ found }) => quoted.every((word) => found.has(word)));
    // A page's name is often all fillers, as "What's new" is, so the likeliest page always gets a closer look.
    const page = this.#waiting.findIndex(
      ({ group, covered }) =>
        isPage(group) && covered >= PAGE_FIT && (group.kind === "page" || query.subjects.length > 1),
    );
    if (page > 1) this.#waiting.splice(1, 0, ...this.#waiting.splice(page, 1));
    this.#quoted = query.phrases.length > 0;
    this.#pasted = query.isLong && !query.question.isQuestion;
  }

  get exhausted() {
    return !this.#waiting.length;
  }

  get given() {
    return this.#given;
  }

  /** How many there are in all, if that is known. */
  get count() {
    return this.#quoted && !this.exhausted ? undefined : this.#given + this.#waiting.length;
  }

  /** The first lot may come in two parts, so that the best result waits only for its rivals. */
  get midLot() {
    return !this.exhausted && this.#given < LOT && this.#allowance > 0;
  }

  /** How many of the best may yet come first. Word order decides for a pasted sentence, and only cards show it. */
  #rivals() {
    const top = this.#waiting.slice(0, this.#pasted ? 3 * LOT : LOT);
    const [best] = top;
    const isRival = (/** @type {Candidate} */ { score, group, covered }) =>
      isPage(group) || (this.#pasted ? covered >= best.covered * AS_FULL : score >= best.score * CONTENDER);
    return top.findLastIndex(isRival) + 1;
  }

  /** @returns {Promise<Result[]>} */
  async next() {
    if (!this.midLot) this.#allowance = MOST_READ_FOR_A_PHRASE;
    const wanted = this.#given ? LOT - (this.#given % LOT) : this.#rivals();
    const enough = this.#quoted && !this.#given ? 1 : wanted;
    const looks = [];
    let read = 0;
    while (looks.length < enough && read < Math.min(this.#waiting.length, this.#allowance)) {
      // Most candidates may lack a quoted phrase, so each round for one reads twice as far.
      const size = this.#quoted && read ? Math.max(LOT, read) : wanted - looks.length;
      const lot = this.#waiting.slice(read, Math.min(read + size, this.#allowance));
      const cards = await Promise.all(lot.map(({ record }) => this.#index.card(record)));
      looks.push(...cards.flatMap((card, n) => this.#look(lot[n], card)));
      read += lot.length;
    }
    this.#waiting = this.#waiting.slice(read);
    this.#allowance -= read;
    const kept = inOrder(belowHosts(looks)).filter((look) => !this.#repeats(look));
    this.#given += kept.length;
    return kept.map(({ group, card, marked }) => resultOf(this.#index, this.#matcher, group, card, marked));
  }

  /** The candidate after a closer look, unless that rules it out. @param {Candidate} candidate @param {Card} card */
  #look(candidate, card) {
    const { group } = candidate;
    if (this.#quoted && !holdsPhrases(this.#matcher, card)) return [];
    const clauses = clausesWithin(card, group, this.#scope);
    const { boost, marked, name } = lookCloser(this.#matcher, candidate, card, clauses);
    if (isPage(group) && (name.share < PAGE_FIT || (group.kind === "unlisted" && name.whole < PAGE_FIT)))
      return [];
    const passesByClause = clauses.length < card.clauses.length;
    const matches = (/** @type {Clause} */ clause) => this.#matcher.fit(textOf(clause)).share > 0;
    if (passesByClause && !name.share && !clauses.some(matches)) return [];
    const shown = passesByClause && !marked.length ? clauses.slice(0, 1) : marked;
    const isCalled = isPage(group)
      ? name.whole * name.share >= PAGE_CALLED
      : this.#matcher.fit(card.title).exact;
    const score = candidate.score * boost * closerFactor(card, group, this.#scope, isCalled);
    return [{ ...candidate, score, card, marked: shown, isCalled }];
  }

  /**
   * Whether the like was given already: a ruling may be about several rules, and a page have two addresses.
   * @param {{group: Group, card: Card, marked: Clause[]}} look
   */
  #repeats({ group, card, marked: [clause] }) {
    if (!clause?.origin && !isPage(group)) return false;
    const key = JSON.stringify(clause ? [clause.origin, textOf(clause)] : [group.game, card.title]);
    return this.#copies.size === this.#copies.add(key).size;
  }
}

/** For a query that matches nothing. @param {Index} index @param {Query} query */
async function nearestWords(index, { subjects }) {
  const each = subjects.slice(0, 3).map(async (word) => {
    return nearest(word, await index.lookalikes(word), slipsAllowed(word) + 2, false);
  });
  const near = (await Promise.all(each)).flat().sort((a, b) => a.slips - b.slips);
  return [...new Set(near.map(({ word }) => word))].slice(0, 5);
}
