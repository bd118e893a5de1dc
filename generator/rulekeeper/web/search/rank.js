/** The first ranking, from word counts alone: BM25 on the wording, plus names and surroundings. */

import { isVague } from "./forms.js";
import { places } from "./index.js";

/**
 * @import { Group, Index } from "./index.js"
 * @import { Forms, Query, Reading } from "./query.js"
 * @typedef {{score: number, sure: number}} Hit
 * @typedef {{record: number, group: Group, score: number, covered: number, found: Map<string, Hit>,
 *   neighbours: number}} Candidate `neighbours` sums the scores of the records around it, the best being 1.
 */

const NAME_WEIGHTS = { title: 1.5, other: 1.1, label: 0.7, heading: 0.3, initials: 0.6 };
/** A question's words are seldom a rule's name, and more often say where to look. */
const FIELDS = { words: { name: 1, around: 0.35 }, question: { name: 0.6, around: 0.5 } };
const VAGUE_WEIGHT = 0.3;
const SCENE_WEIGHT = 0.6;
const NEIGHBOURS_A_SIDE = 4;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/**
 * The records that match, and how much each subject of the query tells.
 * @param {Index} index @param {Query} query
 */
export function rank(index, query) {
  /** @type {Map<number, Map<string, Hit>>} */
  const matches = new Map();
  const fields = query.question.isQuestion ? FIELDS.question : FIELDS.words;
  for (const reading of query.readings) {
    for (const [record, hit] of readingHits(index, reading, fields)) {
      const found = matches.get(record) ?? new Map();
      matches.set(record, found);
      for (const subject of reading.covers) {
        const before = found.get(subject) ?? { score: 0, sure: 0 };
        found.set(subject, {
          score: Math.max(hit.score, before.score),
          sure: Math.max(hit.sure, before.sure),
        });
      }
    }
  }
  const weights = new Map(
    query.subjects.map((subject) => [
      subject,
      rarity(subject, matches, index.size) * emphasis(subject, query),
    ]),
  );
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  /** @type {Candidate[]} */
  const candidates = [...matches].map(([record, found]) => {
    let score = 0;
    let covered = 0;
    for (const [subject, hit] of found) {
      const weight = weights.get(subject) ?? 0;
      score += weight * hit.score;
      covered += (weight * hit.sure) / total;
    }
    return {
      record,
      group: index.group(record),
      found,
      covered,
      neighbours: 0,
      score: score * (0.35 + covered ** 2),
    };
  });
  countNeighbours(candidates, index.size);
  return { candidates, weights };
}

/**
 * Rarer words tell more. Doubtful forms hardly count, or "spell" would make "spellbook" common.
 * @param {string} subject @param {Map<number, Map<string, Hit>>} matches @param {number} records
 */
function rarity(subject, matches, records) {
  const sures = [...matches.values()].flatMap((found) => found.get(subject)?.sure ?? []);
  if (!sures.length) return 0;
  const surest = sures.reduce((a, b) => Math.max(a, b));
  const count = sures.reduce((sum, sure) => sum + (sure / surest) ** 4, 0);
  return Math.log(1 + (records + 1) / (count + 0.5));
}

/** @param {string} subject @param {Query} query */
function emphasis(subject, { question }) {
  if (isVague(subject) || question.asking.has(subject)) return VAGUE_WEIGHT;
  return question.words.has(subject) ? 1 : SCENE_WEIGHT;
}

/** @param {Candidate[]} candidates @param {number} records */
function countNeighbours(candidates, records) {
  const scores = new Float64Array(records);
  for (const { record, score } of candidates) scores[record] = score;
  const best = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  for (const candidate of candidates) {
    const { record, score } = candidate;
    const around = scores.subarray(Math.max(0, record - NEIGHBOURS_A_SIDE), record + NEIGHBOURS_A_SIDE + 1);
    candidate.neighbours = (around.reduce((sum, each) => sum + each) - score) / best;
  }
}

/** @param {Index} index @param {Reading} reading @param {typeof FIELDS.words} fields @returns {Map<number, Hit>} */
function readingHits(index, { parts, trust }, fields) {
  const each = parts.map((forms) => formHits(index, forms, fields));
  const hits = new Map();
  for (const record of each[0].keys()) {
    const all = each.flatMap((part) => part.get(record) ?? []);
    if (all.length < parts.length) continue;
    const score = Math.min(...all.map((hit) => hit.score));
    hits.set(record, { score: trust * score, sure: trust * Math.min(...all.map((hit) => hit.sure)) });
  }
  return hits;
}

/** @param {Index} index @param {Forms} forms @param {typeof FIELDS.words} fields @returns {Map<number, Hit>} */
function formHits(index, forms, fields) {
  /** @type {Map<number, {count: number, wording: number, name: number, around: number, sure: number}>} */
  const seen = new Map();
  /** @param {number} record @param {number} weight */
  const note = (record, weight) => {
    const found = seen.get(record) ?? { count: 0, wording: 0, name: 0, around: 0, sure: 0 };
    found.sure = Math.max(found.sure, weight);
    seen.set(record, found);
    return found;
  };
  for (const [[, wording, names, surroundings], weight] of forms) {
    for (const record of (wording ?? []).flatMap(places)) {
      const found = note(record, weight);
      found.count += weight;
      found.wording = Math.max(found.wording, weight);
    }
    for (const { record, kind, length } of places(names).map((place) => index.nameAt(place))) {
      if (kind === "initials" && weight < 1) continue;
      const found = note(record, weight);
      found.name = Math.max(found.name, (weight * fields.name * NAME_WEIGHTS[kind]) / length ** 0.4);
    }
    for (const record of places(surroundings)) {
      const found = note(record, weight);
      found.around = Math.max(found.around, weight * fields.around);
    }
  }
  const hits = new Map();
  for (const [record, { count, wording, name, around, sure }] of seen) {
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * index.lengths[record]) / index.meanLength;
    const often = wording && (wording * count) / (count + wording * SATURATION * length);
    hits.set(record, { score: often + Math.max(name, around), sure });
  }
  return hits;
}
