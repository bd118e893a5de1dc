// The things to check after an import. They stay listed until the keeper ticks them off.

import { keepDraft, readDraft } from "../editing/drafts.js";

/** @typedef {{ path: string, line: number, message: string, hint: string }} Check */

const NAME = "things to check";

/** @returns {Check[]} */
export function checks() {
  return readDraft(NAME) ?? [];
}

/** @param {Check[]} all */
export function keepChecks(all) {
  keepDraft(NAME, all.length ? all : null);
}

/** Follows an edit that has moved the lines from `line` on. @param {string} path @param {number} line @param {number} by */
export function shiftChecks(path, line, by) {
  keepChecks(checks().map((c) => (c.path === path && c.line >= line ? { ...c, line: c.line + by } : c)));
}
