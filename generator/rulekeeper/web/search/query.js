/** Works out what each word of a query may stand for in the index. */

import { isFiller, isVague, kinship, root, stem, trunk, variants } from "./forms.js";
import { readQuestion } from "./question.js";
import { nearest, slipsAllowed } from "./spelling.js";
import { alternatives } from "./thesaurus.js";
import { isUnspaced, words } from "./words.js";

/**
 * @import { Entry, Index } from "./index.js"
 * @import { Question } from "./question.js"
 * @typedef {Map<Entry, number>} Forms The indexed forms of one word, each with how surely it is wanted.
 * @typedef {{covers: string[], parts: Forms[], trust: number}} Reading
 *   Some words of the query, understood as one or more indexed words that must all be present.
 * @typedef {{words: string[], subjects: string[], phrases: string[][], readings: Reading[],
 *   corrections: [typed: string, meant: string][], question: Question, isLong: boolean}} Query
 *   Its subjects are the words that are looked up.
 */

const MOST_CHARACTERS = 600;
const MOST_SUBJECTS = 10;
/** Each word that is looked up costs about 2 kB, and a large site's manifest and cards leave less for them. */
const LOOKUPS = { fewest: 6, most: 20, timesRecords: 65_000 };
const WORDS_IN_A_SENTENCE = 12;
/** A word that the rules use no oftener than this may be only the player's. */
const SELDOM = { words: 10, question: 40 };
/** How far the thesaurus is trusted: a word that the rules seldom use is likelier to be only the player's. */
const IN_OTHER_WORDS = { seldom: 0.7, often: 0.5 };
const SURE = 0.65;
const KNOWN = 0.8;

/** @param {Index} index @param {string} typed @returns {Promise<Query>} */
export async function understand(index, typed) {
  const text = typed.slice(0, MOST_CHARACTERS);
  const all = words(text);
  const phrases = [...text.matchAll(/(?<!\S)["“„«]([^"“”»]+)["”“»]/g)].map((match) => words(match[1]));
  const question = readQuestion(text);
  const lookups = Math.min(
    LOOKUPS.most,
    Math.max(LOOKUPS.fewest, Math.floor(LOOKUPS.timesRecords / index.size)),
  );
  const subjects = subjectsOf(all, question).slice(0, lookups);
  const unfinished = /[\p{L}\p{N}]$/u.test(text) ? all.at(-1) : undefined;

  const isLong = all.length >= WORDS_IN_A_SENTENCE;
  /** @type {Query} */
  const query = { words: all, subjects, phrases, readings: [], corrections: [], question, isLong };
  const plain = await Promise.all(
    subjects.map((word) =>
      formsOf(index, word, { unfinished: word === unfinished, narrow: isLong || question.isQuestion }),
    ),
  );
  const joined = await joinedReadings(index, query);
  const direct = [...subjects.map((word, n) => ({ covers: [word], parts: [plain[n]], trust: 1 })), ...joined];
  const isEveryday = (/** @type {string} */ word) => isVague(word) || alternatives(word, all).length > 0;
  const unknown = subjects.filter(
    (word) =>
      !(question.isQuestion && isEveryday(word)) &&
      !direct.some((reading) => reading.covers.includes(word) && isKnown(index, reading.parts[0])),
  );
  const mended = await Promise.all(unknown.map((word) => mend(index, word, word === unfinished)));
  query.readings = [...direct, ...mended.flatMap((mending) => mending.readings)];
  query.corrections = unknown.flatMap((word, n) => {
    const matchedAsTyped = [...plain[subjects.indexOf(word)].values()].some((weight) => weight >= SURE);
    return mended[n].meant && !matchedAsTyped ? [[word, mended[n].meant]] : [];
  });
  const used = subjects.map((word, n) => ({ word, count: uses(plain[n]) }));
  const open = used.filter(
    ({ word, count }) => !isVague(word) && (question.isQuestion || count <= SELDOM.words),
  );
  const others = await Promise.all([
    synonymReadings(index, query),
    alternativeReadings(index, open, all, lookups - subjects.length),
  ]);
  query.readings.push(...others.flat());
  return query;
}

/**
 * The words worth a download, best first: the longest and those of the sentence that asks, and vague ones last.
 * @param {string[]} all @param {Question} question
 */
function subjectsOf(all, question) {
  const telling = all.filter((word) => !isFiller(word) && !question.asking.has(word));
  const promise = (/** @type {string} */ word) =>
    isVague(word) ? 0 : word.length + (question.words.has(word) ? 4 : 0);
  const distinct = [...new Set(telling.length ? telling : all)];
  return distinct.sort((a, b) => promise(b) - promise(a)).slice(0, MOST_SUBJECTS);
}

/** How often the wordings have a word. @param {Forms} forms */
function uses(forms) {
  const sure = [...forms].filter(([, weight]) => weight >= KNOWN);
  return sure.flatMap(([[, wording]]) => wording ?? []).reduce((sum, gaps) => sum + (gaps?.length ?? 0), 0);
}

/**
 * The thesaurus's words for these. Each gets its first before any gets a second, and the least used go first.
 * @param {Index} index @param {{word: string, count: number}[]} used @param {string[]} all @param {number} most
 * @returns {Promise<Reading[]>}
 */
function alternativeReadings(index, used, all, most) {
  const wanted = used
    .flatMap(({ word, count }) =>
      alternatives(word, all).map((other, turn) => ({ word, count, other, turn })),
    )
    .sort((a, b) => a.turn - b.turn || a.count - b.count);
  return Promise.all(
    wanted.slice(0, most).map(async ({ word, count, other }) => {
      // Only its regular forms, as each of the others would cost a download.
      const entries = await index.entries(trunk(other), other);
      const forms = entries.map((entry) => /** @type {const} */ ([entry, kinship(other, entry[0])]));
      const trust = count <= SELDOM.question ? IN_OTHER_WORDS.seldom : IN_OTHER_WORDS.often;
      return { covers: [word], parts: [new Map(forms.filter(([, kin]) => kin))], trust };
    }),
  );
}

/** A word that only the manual has may still be a player's typo. @param {Index} index @param {Forms} forms */
function isKnown(index, forms) {
  return [...forms].some(([entry, weight]) => weight >= KNOWN && index.isInRules(entry));
}

/**
 * A `narrow` look-up downloads less, and may miss the word's distant relatives.
 * @param {Index} index @param {string} word @returns {Promise<Forms>}
 */
async function formsOf(index, word, { unfinished = false, narrow = false } = {}) {
  const spellings = [...variants(word)];
  const found = await Promise.all(
    spellings.map(([spelling]) =>
      index.entries(root(spelling), spelling, narrow ? trunk(spelling) : undefined),
    ),
  );
  /** @type {Forms} */
  const forms = new Map();
  /** @param {Entry} entry @param {number} weight */
  const want = (entry, weight) => weight > (forms.get(entry) ?? 0) && forms.set(entry, weight);
  for (const [n, [spelling, trust]] of spellings.entries()) {
    for (const entry of found[n]) {
      const kin = kinship(spelling, entry[0]);
      if (spelling === word || kin >= SURE) want(entry, trust * kin);
    }
  }
  // An unknown word may be cut short anywhere ("init test"); a known one only while it is being typed.
  const known = isKnown(index, forms);
  const completes = known ? unfinished && !/\d/.test(word) : unfinished || word.length > 2;
  if (completes || isUnspaced(word)) {
    for (const entry of found.flat())
      if (entry[0].startsWith(word)) want(entry, known ? 0.35 : unfinished ? KNOWN : 0.75);
  }
  return forms;
}

/** "re roll" and "re-roll" as "reroll". @param {Index} index @param {Query} query @returns {Promise<Reading[]>} */
async function joinedReadings(index, { words, subjects }) {
  const pairs = words.slice(1).map((second, n) => [words[n], second]);
  const wanted = pairs.filter(([first]) => subjects.includes(first) && !isUnspaced(first));
  const readings = wanted.map(async ([first, second]) => {
    const whole = first + second;
    const entries = await index.entries(trunk(whole), whole);
    const forms = entries.filter(([known]) => known.length > first.length + 1 && stem(known) === stem(whole));
    const covers = [first, second].filter((word) => subjects.includes(word));
    return { covers, parts: [new Map(forms.map((entry) => [entry, 1]))], trust: 1 };
  });
  return (await Promise.all(readings)).filter((reading) => reading.parts[0].size);
}

/**
 * An unknown word as a slip for a known one, or as two that lack their space.
 * @param {Index} index @param {string} word @param {boolean} unfinished
 * @returns {Promise<{readings: Reading[], meant?: string}>}
 */
async function mend(index, word, unfinished) {
  /** @param {string[]} meant @param {number} trust */
  const reading = async (meant, trust) => {
    return { covers: [word], parts: await Promise.all(meant.map((part) => formsOf(index, part))), trust };
  };
  const measure = /^([+-]?\d+)(\p{L}+)$|^(\p{L}+)(\d+\+?)$/u.exec(word);
  if (measure) return { readings: [await reading(measure.slice(1).filter(Boolean), 0.8)] };
  if (!slipsAllowed(word)) return { readings: [] };

  const known = await index.lookalikes(word);
  const inManual = known.delete(word);
  const near = nearest(word, known, inManual ? 1 : slipsAllowed(word), unfinished && !inManual);
  const guesses = near
    .filter(({ slips }) => slips <= near[0].slips + 0.35)
    .slice(0, 3)
    .map(({ word: meant, slips }) => ({ meant: [meant], trust: 1 - (2 * slips) / (word.length + 1) }));
  const stems = new Set([...known].map(stem));
  const cuts = [...word].map((_, at) => [word.slice(0, at), word.slice(at)]);
  const halves = cuts.filter(([left, right]) => known.has(left) && right.length > 2);
  const split =
    halves.find(([, right]) => stems.has(stem(right))) ?? (near.length ? undefined : halves.at(-1));
  if (split) guesses.push({ meant: split, trust: 0.8 });
  guesses.sort((a, b) => b.trust - a.trust);
  const readings = await Promise.all(guesses.map(({ meant, trust }) => reading(meant, trust)));
  const best = guesses.find((_, n) => readings[n].parts.every((forms) => isKnown(index, forms)));
  return { readings, meant: best?.meant.join(" ") };
}

/** A glossary term's name as its other names. @param {Index} index @param {Query} query */
function synonymReadings(index, { words, subjects, readings }) {
  const entries = readings.flatMap(({ covers, parts }) =>
    [...parts[0]].filter(([, weight]) => weight >= SURE).map(([entry]) => ({ first: covers[0], entry })),
  );
  const found = entries.flatMap(({ first, entry }) =>
    (entry[4] ?? []).flatMap(([name, meanings]) => {
      const typed = words.slice(words.indexOf(first)).slice(0, name.length);
      if (!name.every((word, n) => n === 0 || stem(word) === stem(typed[n] ?? ""))) return [];
      return meanings.map(async (meaning) => {
        const telling = [...new Set(meaning)].filter((word) => !isFiller(word));
        const parts = await Promise.all(telling.map((word) => formsOf(index, word)));
        return { covers: typed.filter((word) => subjects.includes(word)), parts, trust: 0.7 };
      });
    }),
  );
  return Promise.all(found).then((all) => all.filter((reading) => reading.parts.length));
}
