// Turns a link's choice, such as `#since=season:spring&until=season:summer`, into the data to look in.

import { filesSince } from "./spans.js";

/**
 * @typedef {object} Choices As render/since/pages.py gives them.
 * @property {string} title
 * @property {string | null} url
 * @property {[order: number, date: string][]} records
 * @property {number} recent
 * @property {{ key: string, name: string }[]} seasons
 * @property {string} usual
 *
 * @typedef {object} Period
 * @property {string[]} files
 * @property {number} point
 * @property {string} name Such as "since Season 1".
 * @property {string} link The fragment that shows the same to any reader.
 * @property {string} [remark]
 */

export const DATE = /^\d{4}-\d\d-\d\d$/;

/** @param {string | number} date A day, or a time. */
const inWords = (date) =>
  new Date(typeof date === "string" ? `${date}T12:00` : date).toLocaleDateString("en-GB", {
    dateStyle: "long",
  });

/** @param {string} since @param {string} [until] */
export const fragment = (since, until) =>
  String(new URLSearchParams(until ? { since, until } : { since })).replaceAll("%3A", ":");

/**
 * @param {Choices} choices
 * @param {string} since
 * @param {string} until Empty for today.
 * @param {{ record: number, at: number } | undefined} visit
 * @returns {Period | string} The period, or why there is none.
 */
export function periodOf(choices, since, until, visit) {
  const { records, recent } = choices;
  if (!records.length) return "No rules have been recorded yet.";
  if (since.startsWith("season:")) return ofSeasons(choices, since, until);
  const [[first, began], [last]] = [records[0], records[records.length - 1]];
  /** @param {number} record @param {string} name @param {string} link @returns {Period} */
  const from = (record, name, link) => {
    const point = Math.max(first, record);
    return { files: point < last ? filesSince(point, recent) : [], point, name, link: fragment(link) };
  };
  if (since === "visit") {
    if (!visit) return "This browser has no earlier visit to compare with. Choose a season or a date.";
    return from(visit.record, `since your last visit, on ${inWords(visit.at)}`, `record:${visit.record}`);
  }
  if (/^record:\d+$/.test(since)) {
    const record = Number(since.split(":")[1]);
    const date = records.findLast(([order]) => order <= record)?.[1] ?? began;
    return from(record, `since the rules of ${inWords(date)}`, since);
  }
  if (!DATE.test(since) || Number.isNaN(Date.parse(since))) return "Choose a season or a date.";
  // A change on the day itself counts, since the game may have been played before it.
  const next = records.find(([, date]) => date >= since)?.[0] ?? last + 1;
  const remark = since < began ? `The history begins on ${inWords(began)}.` : undefined;
  return { ...from(next - 1, `since ${inWords(since)}`, since), remark };
}

/**
 * Chooses a comparison of two seasons, or of one with today. The earlier is always the starting point.
 * @param {Choices} choices
 * @param {string} since
 * @param {string} until
 */
function ofSeasons({ seasons }, since, until) {
  const positions = [since, until].map((key) =>
    key ? seasons.findIndex((s) => s.key === key) : seasons.length,
  );
  if (positions.includes(-1)) return "This link names a season that the game does not show.";
  const [point, end] = positions.sort((a, b) => a - b);
  return {
    files: point < end ? [`seasons-${end}.json`] : [],
    point,
    name: until ? `between ${seasons[point].name} and ${seasons[end].name}` : `since ${seasons[point].name}`,
    link: fragment(since, until),
  };
}
