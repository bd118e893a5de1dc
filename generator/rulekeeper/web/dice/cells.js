/**
 * What a table's cells stand for in a formula. The build has read them; this only looks them up.
 *
 * @typedef {{name: string, count: number, sides: number, factor: number, bonus: number}} Dice
 * @typedef {Record<string, {number?: number, span?: [number | null, number | null], dice?: Dice}>} Readings
 */

import { Fault, Span, Unique } from "./values.js";

export class Cells extends Unique {
  /** @param {Readings[]} readings */
  constructor(readings) {
    super();
    this.readings = readings;
  }

  /** @param {string} text */
  read(text) {
    const found = this.readings.find((known) => Object.hasOwn(known, text))?.[text];
    return found ?? (/^\d{1,12}$/.test(text) ? { number: Number(text) } : {});
  }

  /** @param {string} text @param {string} heading */
  number(text, heading) {
    return this.read(text).number ?? unreadable(text, heading, "a number");
  }

  /** @param {string} text @param {string} heading */
  span(text, heading) {
    const { span, number } = this.read(text);
    if (span) return new Span(span[0] ?? -Infinity, span[1] ?? Infinity);
    return number === undefined ? unreadable(text, heading, "a range") : new Span(number, number);
  }

  /**
   * Reads a trait's value as a cell's text: the amount after its name, else 1, or 0 if the trait is absent.
   * @param {string} traits such as 'Rapid Fire (2), Blast (3")' @param {string} name
   */
  trait(traits, name) {
    for (const item of traits.match(/(?:\([^)]*\)|[^,;])+/g) ?? []) {
      const [, called, bracketed, bare] = item.match(/^(.*?)\s*(?:\((.*?)\)|\b(\d+)["+]?)?[\s*†‡.]*$/) ?? [];
      if (plain(item) === plain(name) && bracketed === undefined) return "1";
      if (plain(called ?? "") !== plain(name) && plain(item) !== plain(name)) continue;
      const value = bare ?? bracketed?.trim() ?? "";
      const { number, dice } = value ? this.read(value) : {};
      return number !== undefined || dice ? value : "1";
    }
    return "0";
  }
}

/** @param {string} name */
function plain(name) {
  return name.toLowerCase().replace(/[\s\-‑–*]/g, "");
}

/** @param {string} text @param {string} heading @param {string} wanted */
function unreadable(text, heading, wanted) {
  const subject = heading ? `${heading} is "${text}", which` : `"${text}"`;
  return new Fault(`${subject} cannot be read as ${wanted}`, "bad-cell");
}
