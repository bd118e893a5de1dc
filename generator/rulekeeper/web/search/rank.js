/** The first ranking, from word counts alone: BM25 on the wording, plus names and surroundings. */

import { isVague } from "./forms.js";
import { places } from "./index.js";

/**
 * @import { Group, Index } from "./index.js"
 * @import { Forms, Query, Reading } from "./query.js"
 * @typedef {{score: number, sure: number}} Hit
 * @typedef {{record: number, group: Group, score: number, covered: number, found: Map<string, Hit>}} Candidate
 */

const NAME_WEIGHTS = { title: 1.5, other: 1.1, label: 0.7, heading: 0.3, initials: 0.6 };
const SURROUNDINGS_WEIGHT = 0.35;
const VAGUE_WEIGHT = 0.3;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.35;

/**
 * The records that match, and how much each subject of the query tells.
 * @param {Index} index @param {Query} query
 */
export function rank(index, query) {
  /** @type {Map<number, Map<string, Hit>>} */
  const matches = new Map();
  for (const reading of query.readings) {
    for (const [record, hit] of readingHits(index, reading)) {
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
  const weights = new Map(query.subjects.map((subject) => [subject, weightOf(subject, matches, index.size)]));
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
    return { record, group: index.group(record), found, covered, score: score * (0.15 + covered ** 2) };
  });
  return { candidates, weights };
}

/**
 * Rarer words tell more. Doubtful forms hardly count, or "spell" would make "spellbook" common.
 * @param {string} subject @param {Map<number, Map<string, Hit>>} matches @param {number} records
 */
function weightOf(subject, matches, records) {
  const sures = [...matches.values()].flatMap((found) => found.get(subject)?.sure ?? []);
  if (!sures.length) return 0;
  const surest = sures.reduce((a, b) => Math.max(a, b));
  const count = sures.reduce((sum, sure) => sum + (sure / surest) ** 4, 0);
  const rarity = Math.log(1 + (records + 1) / (count + 0.5));
  return isVague(subject) ? rarity * VAGUE_WEIGHT : rarity;
}

/** @param {Index} index @param {Reading} reading @returns {Map<number, Hit>} */
function readingHits(index, { parts, trust }) {
  const each = parts.map((forms) => formHits(index, forms));
  const hits = new Map();
  for (const record of each[0].keys()) {
    const all = each.flatMap((part) => part.get(record) ?? []);
    if (all.length < parts.length) continue;
    const score = Math.min(...all.map((hit) => hit.score));
    hits.set(record, { score: trust * score, sure: trust * Math.min(...all.map((hit) => hit.sure)) });
  }
  return hits;
}

/** @param {Index} index @param {Forms} forms @returns {Map<number, Hit>} */
function formHits(index, forms) {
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
      found.name = Math.max(found.name, (weight * NAME_WEIGHTS[kind]) / length ** 0.4);
    }
    for (const record of places(surroundings)) {
      const found = note(record, weight);
      found.around = Math.max(found.around, weight * SURROUNDINGS_WEIGHT);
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
