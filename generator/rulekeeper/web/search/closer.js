/** A closer look at one of the best records: how well its names and clauses fit, and which clause to show. */

import { isFiller } from "./forms.js";
import { findableTokens, tokens, words } from "./words.js";

/**
 * @import { Card, Clause } from "./index.js"
 * @import { Query } from "./query.js"
 * @typedef {[text: string, marked: boolean][]} Marked
 */

const NAME_FIT = 1.5;
const EXACT_NAME = 1.4;
const QUESTION_FIT = 1;
const ONE_CLAUSE = 0.5;
const WORD_ORDER = 2;
const EXCERPT = 200;
const LEAD_IN = 50;

export class Reader {
  /** Each indexed word that the query finds, with the subjects that it stands for and how surely. */
  #wanted = /** @type {Map<string, Map<string, number>>} */ (new Map());
  #query;
  #weights;
  #pairs;

  /** @param {Query} query @param {Map<string, number>} weights */
  constructor(query, weights) {
    this.#query = query;
    const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    this.#weights = new Map([...weights].map(([subject, weight]) => [subject, weight / total]));
    for (const { covers, parts, trust } of query.readings) {
      for (const [[word], weight] of parts.flatMap((forms) => [...forms])) {
        const subjects = this.#wanted.get(word) ?? new Map();
        const sure = (trust * weight) / parts.length;
        for (const subject of covers) subjects.set(subject, Math.max(sure, subjects.get(subject) ?? 0));
        this.#wanted.set(word, subjects);
      }
    }
    this.#pairs = this.#pairsOf(query.words);
  }

  /**
   * What to multiply the first score by, and the clauses to mark, best first: none if the name says it all.
   * @param {Card} card @param {Clause[]} clauses Those that may be marked.
   */
  read(card, clauses) {
    const title = this.#fit(card.title);
    const names = [title, ...(card.names ?? []).map((name) => this.#fit(name))];
    const named = Math.max(
      ...names.map((fit, n) => fit.asName * (n ? 0.85 : 1)),
      ...(card.labels ?? []).map((label) => this.#fit(label).asName * 0.6),
    );
    const quoted = this.#query.phrases.length > 0 && !this.#quotes(card.title);
    const fits = clauses
      .filter((clause) => !quoted || this.#quotes(textOf(clause)))
      .map((clause) => {
        const fit = this.#fit(textOf(clause));
        const asked = clause.kind === "ruling" ? QUESTION_FIT * this.#fit(clause.text ?? "").asQuestion : 0;
        const closeness = closenessOf(fit) + asked;
        return { clause, closeness, appeal: closeness + this.#share(fit.found, title.found) };
      })
      .filter(({ appeal }) => appeal > 0)
      .sort((a, b) => b.appeal - a.appeal);
    const former = (card.former ?? []).map((text) => closenessOf(this.#fit(text)));
    const byName = names.some((fit) => fit.share > 0.6 && fit.found.size === this.#query.subjects.length);
    return {
      boost: 1 + NAME_FIT * named + Math.max(fits[0]?.closeness ?? 0, closenessOf(title), ...former),
      marked: quoted || !byName ? fits.slice(0, 2).map(({ clause }) => clause) : [],
      title,
    };
  }

  /** Whether it holds every quoted phrase. @param {Card} card */
  holdsPhrases({ title, names = [], clauses, former = [] }) {
    const texts = [title, ...names, ...clauses.map(textOf), ...former].map((text) => line(words(text)));
    return this.#query.phrases.every((phrase) => texts.some((text) => text.includes(line(phrase))));
  }

  /** The text with the query's words marked; if it is long, the part that has most. @param {string} text */
  mark(text) {
    const hits = findableTokens(text)
      .filter(({ word }) => this.#wanted.has(word))
      .sort((a, b) => a.start - b.start);
    const [from, to] = excerptOf(text, hits);
    /** @type {Marked} */
    const pieces = from ? [["… ", false]] : [];
    let at = from;
    for (const { start, end } of hits) {
      if (start < from || end <= at || end > to) continue;
      pieces.push([text.slice(at, start), false], [text.slice(Math.max(at, start), end), true]);
      at = end;
    }
    pieces.push([text.slice(at, to) + (to < text.length ? " …" : ""), false]);
    return pieces.filter(([piece]) => piece);
  }

  /** @param {string} text */
  #quotes(text) {
    return this.#query.phrases.some((phrase) => line(words(text)).includes(line(phrase)));
  }

  /** @param {string} text */
  #fit(text) {
    const all = findableTokens(text);
    const hits = all.filter(({ word }) => this.#wanted.has(word));
    /** @type {Map<string, number>} */
    const found = new Map();
    for (const [subject, sure] of hits.flatMap(({ word }) => [...(this.#wanted.get(word) ?? [])])) {
      found.set(subject, Math.max(sure, found.get(subject) ?? 0));
    }
    const share = this.#share(found);
    if (!share) return { found, share, order: 0, whole: 0, asName: 0, asQuestion: 0 };

    const plain = tokens(text);
    const telling = plain.filter(({ word }) => !isFiller(word) || this.#wanted.has(word));
    const used = telling.filter(({ start, end }) => hits.some((hit) => hit.start <= start && end <= hit.end));
    const pairs = this.#pairsOf(plain.map(({ word }) => word));
    const kept = [...this.#pairs].filter((pair) => pairs.has(pair)).length;
    // A long run of the query's words in their order is no accident.
    const order = (kept / Math.max(2, this.#pairs.size)) ** 2 * Math.max(1, kept / 3);
    const exact = plain.length === this.#query.words.length && kept === this.#pairs.size;
    const whole = used.length / Math.max(1, telling.length);
    return {
      found,
      share,
      order,
      whole,
      asName: whole ** 2 * share * (exact ? EXACT_NAME : 1),
      asQuestion: whole * share,
    };
  }

  /** Neighbouring words, each as the query's word for it, unless both are fillers. @param {string[]} words */
  #pairsOf(words) {
    const typed = words.map((word) => {
      const subjects = this.#weights.has(word) ? [] : [...(this.#wanted.get(word) ?? [])];
      return subjects.find(([, sure]) => sure >= 0.5)?.[0] ?? word;
    });
    const pairs = typed.slice(1).map((second, n) => [typed[n], second]);
    return new Set(pairs.filter((pair) => !pair.every(isFiller)).map((pair) => pair.join(" ")));
  }

  /** How much of the query was found. @param {Map<string, number>} found @param {Map<string, number>} [except] */
  #share(found, except) {
    let share = 0;
    for (const [subject, sure] of found)
      if (!except?.has(subject)) share += sure * (this.#weights.get(subject) ?? 0);
    return share;
  }
}

/** @param {Clause} clause */
function textOf({ text = "", answer, cells }) {
  return cells?.join(" | ") ?? (answer ? `${text} ${answer}` : text);
}

/** @param {{share: number, order: number}} fit */
function closenessOf({ share, order }) {
  return ONE_CLAUSE * share + WORD_ORDER * order;
}

/** A closing quotation mark cannot be told from an inch mark, so neither counts. @param {string[]} words */
function line(words) {
  return ` ${words.join(" ").replaceAll('"', "")} `;
}

/** @param {string} text @param {{word: string, start: number, end: number}[]} hits In order. */
function excerptOf(text, hits) {
  if (text.length <= EXCERPT) return [0, text.length];
  let best = { from: 0, count: 0 };
  for (const start of [0, ...hits.slice(0, 50).map((hit) => hit.start - LEAD_IN)]) {
    const from = Math.max(0, Math.min(start, text.length - EXCERPT));
    const inside = hits.filter((hit) => hit.start >= from && hit.end <= from + EXCERPT);
    const count = new Set(inside.map((hit) => hit.word)).size;
    if (count > best.count) best = { from, count };
  }
  const wordEdge = (/** @type {number} */ at) => at + text.slice(at, at + 15).indexOf(" ") + 1;
  const to = best.from + EXCERPT;
  return [best.from && wordEdge(best.from), to + 15 >= text.length ? text.length : wordEdge(to)];
}
