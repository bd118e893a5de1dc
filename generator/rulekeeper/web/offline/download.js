/** Fetches the files of one version of the site, and refuses those of any other. */

import { siteRoot } from "../site.js";
import { readFile, writeFile } from "./store.js";

/** @typedef {{ version: string, bytes: number, unasked: number }} Summary */

const SILENCE_MS = 20_000;
const SLOWEST_BYTES_A_MS = 5;
// On a file that did not match its hash: the one version for which it was accepted.
const ACCEPTED_FOR = "Accepted-For";

/** @param {string} path @param {number} bytes @param {AbortSignal} stop */
function request(path, bytes, stop) {
  const address = path.replace(/(^|\/)index\.html$/, "$1").split("/");
  stop.throwIfAborted();
  const stopper = new AbortController();
  const { signal } = stopper;
  stop.addEventListener("abort", () => stopper.abort());
  setTimeout(() => stopper.abort(), SILENCE_MS + bytes / SLOWEST_BYTES_A_MS);
  const url = siteRoot + address.map(encodeURIComponent).join("/");
  return fetch(url, { cache: "no-store", priority: "low", signal });
}

/** @param {Response} response */
async function contentOf(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 6);
  return { content, hash: Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") };
}

/** @param {AbortSignal} stop @returns {Promise<Summary | undefined>} Nothing, if no built site stands here now. */
export async function fetchSummary(stop) {
  const response = await request("offline-copy/summary.json", 0, stop);
  return response.status === 404 ? undefined : response.json();
}

/** @param {Summary} summary @param {AbortSignal} stop @returns {Promise<import("./store.js").Listing>} */
export async function fetchListing(summary, stop) {
  const { content, hash } = await contentOf(
    await request("offline-copy/files.json", summary.bytes / 100, stop),
  );
  if (hash !== summary.version) throw new Error("The site is being published.");
  return new Response(content).json();
}

/** @param {string} path @param {string} hash @param {string} version */
export async function isStored(path, hash, version) {
  const stored = await readFile(path, hash);
  return stored !== undefined && (stored.headers.get(ACCEPTED_FOR) ?? version) === version;
}

/**
 * @param {{ path: string, bytes: number, hash: string, formerHash?: string }} file
 * @param {string} version
 * @param {AbortSignal} stop
 */
export async function download(file, version, stop) {
  const response = await request(file.path, file.bytes, stop);
  const { content, hash } = await contentOf(response);
  const headers = new Headers({ "Content-Type": response.headers.get("Content-Type") ?? "" });
  if (hash !== file.hash) {
    // Some hosts rewrite the pages that they serve, so a strange hash alone proves nothing.
    const isOfAnotherVersion = hash === file.formerHash || (await fetchSummary(stop))?.version !== version;
    if (isOfAnotherVersion) throw new Error("The site is being published.");
    headers.set(ACCEPTED_FOR, version);
  }
  await writeFile(file.path, file.hash, new Response(content, { headers }));
}
