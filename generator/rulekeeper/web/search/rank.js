/** The first ranking, from word counts alone: BM25 on the wording, plus names and surroundings. */

import { isCommon, isVague } from "./forms.js";
import { places } from "./index.js";

/**
 * @import { Group, Index } from "./index.js"
 * @import { Forms, Query, Reading } from "./query.js"
 * @typedef {{score: number, sure: number}} Hit
 * @typedef {{record: number, group: Group, score: number, covered: number, found: Map<string, Hit>}} Candidate
 */

const NAME_WEIGHTS = { title: 1.5, other: 1.1, label: 0.4, heading: 0.3, initials: 0.6 };
/**
 * A question's words are seldom a rule's name, and its rarest are often only the player's way of speaking.
 * `rarity`, `covered` and `neighbours` are powers. The others are factors, `figures` once for each level.
 */
const TUNINGS = {
  words: { name: 1, around: 0.35, saturation: 1.2, rarity: 1, covered: 2, neighbours: 0.6, figures: 0.93 },
  question: {
    name: 0.6,
    around: 0.33,
    saturation: 2.2,
    rarity: 0.65,
    covered: 1.5,
    neighbours: 0.35,
    figures: 0.86,
  },
};
/** How much a word counts beside others as rare. */
const EMPHASES = { vague: 0.45, common: 0.5, scene: 0.8, repeated: 1.5 };
const NEIGHBOURS_A_SIDE = 4;
const LENGTH_EFFECT = 0.7;

/**
 * The records that match, and how much each subject of the query tells.
 * @param {Index} index @param {Query} query
 */
export function rank(index, query) {
  /** @type {Map<number, Map<string, Hit>>} */
  const matches = new Map();
  const tuning = query.question.isQuestion ? TUNINGS.question : TUNINGS.words;
  for (const reading of query.readings) {
    for (const [record, hit] of readingHits(index, reading, tuning)) {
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
      rarity(subject, matches, index.size) ** tuning.rarity * emphasis(subject, query),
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
    const group = index.group(record);
    score *= (0.35 + covered ** tuning.covered) * tuning.figures ** index.figures[record];
    return { record, group, found, covered, score };
  });
  favourNeighbours(candidates, index.size, tuning.neighbours);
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
function emphasis(subject, { question, words }) {
  if (isVague(subject)) return EMPHASES.vague;
  if (!question.isQuestion) return 1;
  const isRepeated = words.indexOf(subject) !== words.lastIndexOf(subject);
  const place = isRepeated ? EMPHASES.repeated : question.words.has(subject) ? 1 : EMPHASES.scene;
  return place * (isCommon(subject) ? EMPHASES.common : 1);
}

/**
 * Raises each score by how well the records around it match.
 * @param {Candidate[]} candidates @param {number} records @param {number} power
 */
function favourNeighbours(candidates, records, power) {
  const scores = new Float64Array(records);
  for (const { record, score } of candidates) scores[record] = score;
  const best = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  for (const candidate of candidates) {
    const { record, score } = candidate;
    const around = scores.subarray(Math.max(0, record - NEIGHBOURS_A_SIDE), record + NEIGHBOURS_A_SIDE + 1);
    candidate.score *= (1 + (around.reduce((sum, each) => sum + each) - score) / best) ** power;
  }
}

/** @param {Index} index @param {Reading} reading @param {typeof TUNINGS.words} tuning @returns {Map<number, Hit>} */
function readingHits(index, { parts, trust }, tuning) {
  const each = parts.map((forms) => formHits(index, forms, tuning));
  const hits = new Map();
  for (const record of each[0].keys()) {
    const all = each.flatMap((part) => part.get(record) ?? []);
    if (all.length < parts.length) continue;
    const score = Math.min(...all.map((hit) => hit.score));
    hits.set(record, { score: trust * score, sure: trust * Math.min(...all.map((hit) => hit.sure)) });
  }
  return hits;
}

/** @param {Index} index @param {Forms} forms @param {typeof TUNINGS.words} tuning @returns {Map<number, Hit>} */
function formHits(index, forms, tuning) {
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
      found.name = Math.max(found.name, (weight * tuning.name * NAME_WEIGHTS[kind]) / length ** 0.4);
    }
    for (const record of places(surroundings)) {
      const found = note(record, weight);
      found.around = Math.max(found.around, weight * tuning.around);
    }
  }
  const hits = new Map();
  for (const [record, { count, wording, name, around, sure }] of seen) {
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * index.lengths[record]) / index.meanLength;
    const often = wording && (wording * count) / (count + wording * tuning.saturation * length);
    hits.set(record, { score: often + Math.max(name, around), sure });
  }
  return hits;
}
