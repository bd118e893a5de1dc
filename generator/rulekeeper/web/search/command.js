/** The way in for Python, which provides the index's files. */

import { Index } from "./index.js";
import { search } from "./search.js";

/** @import { Scope } from "./standing.js" */

/** @param {string} path */
async function load(path) {
  const { readIndexFile } = /** @type {any} */ (globalThis);
  return JSON.parse(readIndexFile(path));
}

/** @type {Index | undefined} */
let index;

/** @param {string} text @param {Scope} scope @param {number} most */
export async function find(text, scope, most) {
  index ??= new Index(await load("index.json"), load);
  const { first: results, rest, nearestWords } = await search(index, text, scope);
  while (results.length < most && !rest.exhausted) results.push(...(await rest.next()));
  return { results: results.slice(0, most), nearestWords };
}
