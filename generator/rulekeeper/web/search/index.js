/** Reads the files that the build writes under search/, each when it is first needed. */

/**
 * @typedef {(path: string) => Promise<any>} Load Gives the JSON of a file, by its path under search/.
 * @typedef {{firsts: string[], stamps: string}} Shelf A sorted list, spread over numbered files.
 * @typedef {{kind: string, game: string | null, status: string | null, replaced: boolean, others: string[],
 *   serves: boolean}} Group
 * @typedef {"title" | "other" | "label" | "heading" | "initials"} NameKind
 * @typedef {{cardsAFile: number, filesAStamp: number, stampLength: number, longestName: number,
 *   nameKinds: NameKind[], sizesADoubling: number, zero: number}} Layout
 * @typedef {string} Packed A small number for each record, as a character.
 * @typedef {{layout: Layout, games: [string, string][], groups: Group[], groupNumbers: Packed,
 *   sizes: Packed, figures: Packed, cards: string, words: Shelf, starts: Shelf, ends: Shelf}} Manifest
 * @typedef {number[] | null} Gaps Places, each as its distance from the one before.
 * @typedef {[name: string[], meanings: string[][]]} Synonym
 * @typedef {[word: string, wording: Gaps[] | null, names: Gaps, surroundings: Gaps, Synonym[] | null]} Entry
 * @typedef {{at: string, text?: string, kind?: string, answer?: string, cells?: string[], table?: number,
 *   under?: string, standing?: string, origin?: string, by?: string[]}} Clause `Line` in search/cards.py.
 * @typedef {{id: string, title: string, trail: string[], book: string, address: string, clauses: Clause[],
 *   headings?: string[][], names?: string[], labels?: string[], former?: string[], note?: string,
 *   hosts?: string[], parts?: number,
 *   amenders?: {id: string, title: string, status: string | null}[]}} Card
 */

/** @param {Gaps} gaps */
export function places(gaps) {
  let place = 0;
  return (gaps ?? []).map((gap) => {
    place += gap;
    return place;
  });
}

/** One build's index. Its files are named by their content, so it never reads another build's. */
export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  #load;
  #groupNumbers;

  /** @param {Manifest} manifest @param {Load} load */
  constructor(manifest, load) {
    this.manifest = manifest;
    this.#load = load;
    const unpacked = (/** @type {Packed} */ text) =>
      [...text].map((each) => each.charCodeAt(0) - manifest.layout.zero);
    this.size = manifest.sizes.length;
    this.#groupNumbers = unpacked(manifest.groupNumbers);
    this.figures = unpacked(manifest.figures);
    this.lengths = unpacked(manifest.sizes).map((size) => 2 ** (size / manifest.layout.sizesADoubling));
    this.meanLength = this.lengths.reduce((sum, length) => sum + length, 0) / this.size;
  }

  /** @param {number} record */
  group(record) {
    return this.manifest.groups[this.#groupNumbers[record]];
  }

  /** @param {number} place One of an entry's places in names. */
  nameAt(place) {
    const { longestName, nameKinds } = this.manifest.layout;
    const name = Math.floor(place / longestName);
    return {
      record: Math.floor(name / nameKinds.length),
      kind: nameKinds[name % nameKinds.length],
      length: (place % longestName) + 1,
    };
  }

  /** Whether any rule has the word: the manual's records come last. @param {Entry} entry */
  isInRules([, wording, names, surroundings]) {
    const firsts = [wording?.[0]?.[0], names ? this.nameAt(names[0]).record : undefined, surroundings?.[0]];
    return firsts.some((record) => record !== undefined && this.group(record).kind !== "manual");
  }

  /** @param {number} record @returns {Promise<Card>} */
  async card(record) {
    const { cardsAFile } = this.manifest.layout;
    const cards = await this.#file("cards", this.manifest.cards, Math.floor(record / cardsAFile));
    return cards[record % cardsAFile];
  }

  /**
   * The entries that start with `root`. Of a long run, only those in the files nearest to `word`.
   * @param {string} root @param {string} word
   * @param {string} [start] Files that have no word with this beginning are not downloaded.
   * @returns {Promise<Entry[]>}
   */
  async entries(root, word, start = root) {
    const { words } = this.manifest;
    const nearest = fileOf(words, word);
    const numbers = filesOf(words, start).filter((number) => Math.abs(number - nearest) <= 1);
    const files = await Promise.all(numbers.map((number) => this.#file("words", words.stamps, number)));
    return files.flat().filter(([known]) => known.startsWith(root));
  }

  /** Known words that start or end much like this one: a slip seldom spoils both. @param {string} word */
  async lookalikes(word) {
    const [starts, swapped, ends] = await Promise.all([
      this.#spellings("starts", word.slice(0, 2)),
      this.#spellings("starts", word.length === 4 ? word[0] + word[2] : word.slice(0, 2)),
      this.#spellings("ends", reversed(word.slice(-2))),
    ]);
    return new Set([...starts, ...swapped, ...ends.map(reversed)]);
  }

  /** @param {"starts" | "ends"} name @param {string} prefix @returns {Promise<string[]>} */
  async #spellings(name, prefix) {
    const shelf = this.manifest[name];
    const files = await Promise.all(filesOf(shelf, prefix).map((n) => this.#file(name, shelf.stamps, n)));
    return files.flatMap((file) => file.split(" ")).filter((word) => word[0] === prefix[0]);
  }

  /** @param {string} name @param {string} stamps @param {number} number */
  #file(name, stamps, number) {
    const { filesAStamp, stampLength } = this.manifest.layout;
    const start = Math.floor(number / filesAStamp) * stampLength;
    const path = `${name}/${number}-${stamps.slice(start, start + stampLength)}.json`;
    if (!this.#files.has(path)) this.#files.set(path, this.#load(path));
    return this.#files.get(path);
  }
}

/** @param {Shelf} shelf @param {string} key */
function fileOf(shelf, key) {
  return shelf.firsts.findLastIndex((first) => first <= key);
}

/** @param {Shelf} shelf @param {string} prefix */
function filesOf(shelf, prefix) {
  const first = Math.max(0, fileOf(shelf, prefix));
  return Array.from({ length: fileOf(shelf, `${prefix}\uffff`) - first + 1 }, (_, step) => first + step);
}

/** @param {string} word */
function reversed(word) {
  return [...word].reverse().join("");
}
