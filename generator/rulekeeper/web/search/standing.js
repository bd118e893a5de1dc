/** What counts apart from the words: whether a rule is in force, and whose game it is. */

/**
 * @import { Card, Group } from "./index.js"
 * @typedef {{reading?: string, near?: string, game?: string, standing?: string}} Scope `reading` is the game
 *   that comes first and `game` the only one, both by folder. `near` is the address that is being read.
 *   `standing` is a status, "in-force" or "manual".
 * @typedef {{group: Group, score: number, covered: number}} Ranked `covered` is its share of the query.
 */

/** @type {Record<string, number>} */
const KIND_FACTORS = { glossary: 0.45, unlisted: 0.4 };
const FACTORS = {
  manual: 0.3,
  serves: 0.4,
  lapsed: 0.5,
  proposed: 0.8,
  otherGame: 0.4,
  sameBook: 1.5,
  otherTerm: 0.5,
  calledPage: 5,
};
/** A record with this share of another's words of the query has about as much of it. */
const AS_MUCH = 0.75;
const RULES_AHEAD_OF_THE_MANUAL = 3;
const MANUAL_AHEAD_OF_THE_REST = 2;

/** Replaced or retired. @param {Group} group */
function hasLapsed({ status, replaced }) {
  return replaced || status === "retired";
}

/** @param {Group} group */
export function isInForce(group) {
  return !hasLapsed(group) && group.status !== "proposed";
}

/** @param {Group} group @param {Scope} scope */
export function isWithin(group, { game, standing }) {
  if (game && group.game !== game) return false;
  if (group.kind === "manual") return !standing || standing === "manual";
  if (standing === "in-force") return isInForce(group);
  return !standing || group.status === standing || group.others.includes(standing);
}

/**
 * The clauses that pass the filter. An amended one has its amendment's standing as well as its own.
 * @param {Card} card @param {Group} group @param {Scope} scope
 */
export function clausesWithin(card, group, { standing }) {
  if (!standing || !group.others.length || standing === "in-force") return card.clauses;
  const amenders = (card.amenders ?? []).filter(({ status }) => status === standing);
  return card.clauses.filter(
    (clause) =>
      (clause.standing ?? group.status) === standing || amenders.some(({ id }) => clause.by?.includes(id)),
  );
}

/** Whether it is a generated page, which is offered only to those who ask for it. @param {Group} group */
export function isPage({ kind }) {
  return kind === "page" || kind === "unlisted";
}

/** What to multiply a score by. @param {Group} group @param {Scope} scope */
export function factor(group, { reading }) {
  if (group.kind === "manual") return FACTORS.manual * (reading ? FACTORS.otherGame : 1);
  const force = hasLapsed(group) ? FACTORS.lapsed : isInForce(group) ? 1 : FACTORS.proposed;
  const place = reading && group.game && group.game !== reading ? FACTORS.otherGame : 1;
  return force * place * (group.serves ? FACTORS.serves : 1) * (KIND_FACTORS[group.kind] ?? 1);
}

/**
 * Best first, but the manual and lapsed rules give way to rules in force that have as much of the query.
 * @template {Ranked} T @param {T[]} records @returns {T[]}
 */
export function inOrder(records) {
  const sorted = records.toSorted((a, b) => b.score - a.score);
  const rules = sorted.filter(({ group }) => group.kind !== "manual" && isInForce(group)).slice(0, 50);
  let manuals = 0;
  const placed = sorted.map((record) => {
    const manual = record.group.kind === "manual";
    if (manual && ++manuals > MANUAL_AHEAD_OF_THE_REST) return { record, score: 0 };
    if (!manual && !hasLapsed(record.group)) return { record, score: record.score };
    const rivals = rules.filter(
      ({ covered, group }) =>
        covered >= record.covered * AS_MUCH && (manual || group.game === record.group.game),
    );
    const last = rivals.slice(0, manual ? RULES_AHEAD_OF_THE_MANUAL : 1).at(-1);
    return { record, score: Math.min(record.score, (last?.score ?? Infinity) * 0.999) };
  });
  return placed.sort((a, b) => b.score - a.score).map(({ record }) => record);
}

/**
 * What to multiply a score by, once the card is known.
 * @param {Card} card @param {Group} group @param {Scope} scope @param {boolean} isCalled The query is its very name.
 */
export function closerFactor(card, group, scope, isCalled) {
  const called = isPage(group) ? FACTORS.calledPage : group.serves ? 1 / FACTORS.serves : 1;
  return nearness(card, group, scope) * (isCalled ? called : 1);
}

/** @param {Card} card @param {Group} group @param {Scope} scope */
function nearness({ address }, { kind }, { near = "" }) {
  const book = (/** @type {string} */ path) => /^rules\/[^/]+\/[^/]+\//.exec(path)?.[0];
  if (!book(near)) return 1;
  if (book(near) === book(encodeURI(address))) return FACTORS.sameBook;
  return kind === "glossary" ? FACTORS.otherTerm : 1;
}

/**
 * An exact amendment or a list of rulings gives way to the rule that shows its words, unless called by name.
 * @template {Ranked & {card: Card, isCalled: boolean}} T @param {T[]} records @returns {T[]}
 */
export function belowHosts(records) {
  return records.map((record) => {
    const host = records.find(
      ({ card, covered }) => record.card.hosts?.includes(card.id) && covered >= record.covered * AS_MUCH,
    );
    return host && !record.isCalled
      ? { ...record, score: Math.min(record.score, host.score * 0.999) }
      : record;
  });
}
