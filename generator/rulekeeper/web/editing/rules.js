// The rules as render/editing/data.py gives them.

/**
 * @typedef {object} Clause
 * @property {string} number
 * @property {"text" | "example" | "row" | "ruling" | "question" | "fixed"} kind
 * @property {string[]} passages
 * @property {string[]} [headings]
 * @property {string} [name]
 * @property {string[][]} [earlier]
 * @property {string[]} [amenders]
 * @property {string[]} [unbroken]
 *
 * @typedef {object} Rule
 * @property {string} title
 * @property {string} path
 * @property {number} line
 * @property {string} game
 * @property {string | null} status
 * @property {boolean} inForce
 * @property {(Clause | { rule: string, number: string })[]} clauses
 * @property {string[]} [amends]
 * @property {string[]} [about]
 *
 * @typedef {Record<string, Rule>} Rules
 * @typedef {{ rule: string, clause: Clause }} Placed A clause, and the rule that an amendment of it names.
 */

/**
 * Lists the clauses that a reader sees at a rule, each traced to the rule that holds it.
 * @param {Rules} rules
 * @param {string} id
 * @returns {Placed[]}
 */
export function shownClauses(rules, id) {
  /** @type {(rule: string, clause?: Rule["clauses"][number]) => Placed[]} */
  const traced = (rule, clause) => {
    if (!clause) return [];
    if (!("rule" in clause)) return clause.kind === "fixed" ? [] : [{ rule, clause }];
    const there = rules[clause.rule].clauses.find(({ number }) => number === clause.number);
    return traced(clause.rule, there);
  };
  const all = rules[id].clauses.flatMap((clause) => traced(id, clause));
  return [...new Map(all.map((placed) => [placed.clause, placed])).values()];
}

/** @param {Rule} rule @returns {Clause[]} */
export function ownClauses(rule) {
  return rule.clauses.filter((clause) => "kind" in clause);
}

/**
 * Writes a reference that no title, present or future, can capture. An added clause goes by the one before
 * it.
 * @param {string} id
 * @param {Clause} [clause]
 */
export function reference(id, clause) {
  const number = clause && Number.parseInt(clause.number, 10);
  return `[[r/${id}${clause?.name ? `#^${clause.name}` : number ? `#~${number}` : ""}]]`;
}
