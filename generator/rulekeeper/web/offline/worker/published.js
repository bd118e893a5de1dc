/** Compares the site as it is published now with the copy. */

import { idOf } from "../parts.js";
import { fetchListing, isStored } from "./download.js";
import { readListing } from "./store.js";

/**
 * @typedef {import("../parts.js").Part} Part
 * @typedef {import("./store.js").Listing} Listing
 */

export class PublishedSite {
  /** @type {Map<Part, Promise<Listing>>} */
  #listings = new Map();

  /** @param {import("../parts.js").Summary} summary @param {import("./store.js").State} copy @param {AbortSignal} stop */
  constructor(summary, copy, stop) {
    this.summary = summary;
    this.copy = copy;
    this.stop = stop;
  }

  /** @param {Part[]} parts @returns {Promise<Listing>} */
  async listing(parts) {
    for (const part of parts) {
      if (!this.#listings.has(part)) this.#listings.set(part, fetchListing(part, this.stop));
    }
    return Object.assign({}, ...(await Promise.all(parts.map((part) => this.#listings.get(part)))));
  }

  /** Lists today's files of the parts that the copy has. */
  listingOfHeld() {
    return this.listing(this.summary.parts.filter((part) => this.copy.parts?.[idOf(part)]));
  }

  /** Lists the files that have yet to be downloaded. @param {Listing} listing */
  async missing(listing) {
    const former = await readListing(this.copy.version);
    const files = [];
    for (const [path, [bytes, hash]] of Object.entries(listing)) {
      if (await isStored(path, hash, this.summary.version)) continue;
      files.push({ path, bytes, hash, formerHash: former[path]?.[1] });
    }
    return files;
  }

  /** Fetches no listing of a part that the copy lacks, or has up to date. @param {Part} part */
  async bytesMissing(part) {
    const held = this.copy.parts?.[idOf(part)];
    if (!held) return part.bytes;
    if (held === part.version && !this.copy.hasGaps) return 0;
    return (await this.missing(await this.listing([part]))).reduce((sum, file) => sum + file.bytes, 0);
  }
}
