/**
 * The copy of the site in the browser. A file is stored under its path and hash, so a new version can arrive
 * beside the one in use, and one small write then switches from the one to the other.
 */

import { CODE, siteRoot } from "./scope.js";

/**
 * @typedef {Record<string, [bytes: number, hash: string]>} Listing By path.
 * @typedef {object} State
 * @property {"keep" | "remove"} [choice] What the reader has asked for.
 * @property {import("../parts.js").Picks} [picks]
 * @property {import("../parts.js").Summary} [summary] What the site offered when it was last reached.
 * @property {string} [version] Of the copy in use. It names that copy's listing.
 * @property {string} [published] The version of the site that it was taken from.
 * @property {Record<string, string>} [parts] The version of each part in it.
 * @property {boolean} [isWhole] Whether it has every page of that site.
 * @property {boolean} [hasGaps] Whether outdated files have been dropped from it.
 * @property {number} [checked] When that was last known to be the published one.
 * @property {string[]} others Versions that have files here, but are unfinished or outdated.
 */

// Sites on one host share its storage.
export const NAME = `rulekeeper ${siteRoot.pathname}`;

/** @param {string} name */
const noteKey = (name) => `${siteRoot}?${name}`;
/** @param {string} path @param {string} hash */
const fileKey = (path, hash) => `${siteRoot}${encodeURIComponent(path)}?${hash}`;
/** Reads an entry without creating the cache. @param {string} key */
const read = (key) => caches.match(key, { cacheName: NAME });
/** @param {string} key @param {Response} response */
const write = async (key, response) => (await caches.open(NAME)).put(key, response);

/** @returns {Promise<State>} */
export async function readState() {
  return (await read(noteKey("state")))?.json() ?? { others: [] };
}

/** @param {Partial<State>} changes */
export async function changeState(changes) {
  await write(noteKey("state"), new Response(JSON.stringify({ ...(await readState()), ...changes })));
}

/** @type {Map<string, Listing>} */
const listings = new Map();

/** @param {string | undefined} version @returns {Promise<Listing>} */
export async function readListing(version) {
  if (!version) return {};
  const listing = listings.get(version) ?? (await (await read(noteKey(version)))?.json());
  if (listing) listings.set(version, listing);
  return listing ?? {};
}

/** Notes what is about to be stored, so that it can be found again if the download is cut off. @param {string} version @param {Listing} listing */
export async function begin(version, listing) {
  await changeState({ others: [...new Set([...(await readState()).others, version])] });
  await write(noteKey(version), new Response(JSON.stringify(listing)));
}

/** @param {string} path @param {string} hash */
export const readFile = (path, hash) => read(fileKey(path, hash));

/** @param {string} path @param {string} hash @param {Response} response */
export const writeFile = (path, hash, response) => write(fileKey(path, hash), response);

/**
 * Puts a version to use, and drops every file that is not part of it.
 * @param {Partial<State> & { version: string }} copy
 */
export async function switchTo(copy) {
  const before = await readState();
  const others = [...before.others, before.version ?? copy.version].filter((other) => other !== copy.version);
  await changeState({ ...copy, hasGaps: false, others });
  if (!others.length) return;
  const kept = await readListing(copy.version);
  await drop(others, (path, hash) => kept[path]?.[1] !== hash);
  for (const other of others) {
    await (await caches.open(NAME)).delete(noteKey(other));
    listings.delete(other);
  }
  await changeState({ others: [] });
}

/** Drops all that the site no longer says, without waiting for what replaces it. @param {Listing} present */
export async function dropOutdated(present) {
  const { version, others } = await readState();
  if (version) await changeState({ isWhole: false, hasGaps: true });
  await drop([...others, version], (path, hash) => present[path]?.[1] !== hash && !CODE.test(path));
}

/**
 * Goes by the versions' listings, because Chromium refuses to list the keys of a large cache.
 * @param {(string | undefined)[]} versions
 * @param {(path: string, hash: string) => boolean} isUnwanted
 */
async function drop(versions, isUnwanted) {
  const cache = await caches.open(NAME);
  for (const version of versions) {
    for (const [path, [, hash]] of Object.entries(await readListing(version))) {
      if (isUnwanted(path, hash)) await cache.delete(fileKey(path, hash));
    }
  }
}

export async function erase() {
  listings.clear();
  await caches.delete(NAME);
}
