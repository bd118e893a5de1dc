/** Measures how well a text fits a query. */

import { isFiller, stem } from "./forms.js";
import { ALTERNATIVE, alternatives } from "./thesaurus.js";
import { findableTokens, words } from "./words.js";

/**
 * @import { Query } from "./query.js"
 * @typedef {Map<string, number>} Found The subjects that a text has, each with how surely.
 * @typedef {{found: Found, share: number, order: number, whole: number, exact: boolean}} Fit
 *   `share` is how much of the query the text has, `whole` how much of the text the query has, and `order`
 *   how far their words run alike.
 */

export class Matcher {
  /** Each indexed word that the query finds, with the subjects that it stands for. */
  #wanted = /** @type {Map<string, Found>} */ (new Map());
  /** The same for the stems of the thesaurus's words. */
  #akin = /** @type {Map<string, Found>} */ (new Map());
  /** @type {Map<string, Found | undefined>} */
  #seen = new Map();
  #weights;
  #pairs;

  /** @param {Query} query @param {Map<string, number>} weights How much each subject tells. */
  constructor(query, weights) {
    this.query = query;
    const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    this.#weights = new Map([...weights].map(([subject, weight]) => [subject, weight / total]));
    for (const { covers, parts, trust } of query.readings) {
      for (const [[word], weight] of parts.flatMap((forms) => [...forms])) {
        for (const subject of covers) note(this.#wanted, word, subject, (trust * weight) / parts.length);
      }
    }
    for (const subject of query.subjects) {
      for (const word of alternatives(subject, query.words))
        note(this.#akin, stem(word), subject, ALTERNATIVE);
    }
    this.#pairs = this.#pairsOf(query.words);
  }

  /** Whether the query asks for this very word, in some form. @param {string} word */
  wants(word) {
    return this.#wanted.has(word);
  }

  /** @param {string} text @returns {Fit} */
  fit(text) {
    const all = findableTokens(text);
    const hits = all.filter(({ word }) => this.#subjectsOf(word));
    const found = union(hits.flatMap(({ word }) => this.#subjectsOf(word) ?? []));
    const plain = all.filter((token) => !token.isExtra);
    const share = this.share(found);
    if (!share) return { found, share, order: 0, whole: 0, exact: false };

    const telling = plain.filter(({ word }) => !isFiller(word) || this.wants(word));
    const used = telling.map(({ start, end }) => {
      const over = hits.filter((hit) => hit.start <= start && end <= hit.end);
      return over.some(({ word }) => this.wants(word)) ? 1 : Math.sign(over.length) * ALTERNATIVE;
    });
    const pairs = this.#pairsOf(plain.map(({ word }) => word));
    const kept = [...this.#pairs].filter((pair) => pairs.has(pair)).length;
    return {
      found,
      share,
      order: kept / Math.max(2, this.#pairs.size),
      whole: used.reduce((sum, each) => sum + each, 0) / Math.max(1, telling.length),
      exact: plain.length === this.query.words.length && kept === this.#pairs.size,
    };
  }

  /** How much of the query was found. @param {Found} found @param {Found} [except] */
  share(found, except) {
    let share = 0;
    for (const [subject, sure] of found) {
      share += sure * (1 - (except?.get(subject) ?? 0)) * (this.#weights.get(subject) ?? 0);
    }
    return share;
  }

  /** The same, leaving out the sentences that only set the scene. @param {Found} found */
  shareOfQuestion(found) {
    const { subjects, question } = this.query;
    const all = new Map(subjects.map((subject) => [subject, 1]));
    const scene = new Map([...all].filter(([subject]) => !question.words.has(subject)));
    return this.share(found, scene) / (this.share(all, scene) || 1);
  }

  /** The share of the wanted kinds of answer that a text gives. @param {string} text */
  kindFit(text) {
    const { answers } = this.query.question;
    const lower = answers.length ? text.toLowerCase() : "";
    return answers.filter((answered) => answered.test(lower)).length / Math.max(1, answers.length);
  }

  /** Whether the text has a phrase in quotation marks. @param {string} text @param {string[]} phrase */
  quotes(text, phrase) {
    return line(words(text)).includes(line(phrase));
  }

  /** @param {string} word */
  #subjectsOf(word) {
    if (!this.#seen.has(word)) {
      const both = [this.#wanted.get(word), this.#akin.get(stem(word))].filter(
        (found) => found !== undefined,
      );
      this.#seen.set(word, both.length ? union(both) : undefined);
    }
    return this.#seen.get(word);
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
}

/** @param {Found[]} several @returns {Found} */
export function union(several) {
  const all = new Map();
  for (const found of several) {
    for (const [subject, sure] of found) all.set(subject, Math.max(sure, all.get(subject) ?? 0));
  }
  return all;
}

/** @param {Map<string, Found>} table @param {string} word @param {string} subject @param {number} sure */
function note(table, word, subject, sure) {
  const found = table.get(word) ?? new Map();
  table.set(word, found.set(subject, Math.max(sure, found.get(subject) ?? 0)));
}

/** A closing quotation mark cannot be told from an inch mark, so neither counts. @param {string[]} words */
function line(words) {
  return ` ${words.join(" ").replaceAll('"', "")} `;
}
