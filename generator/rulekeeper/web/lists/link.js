// Keeps a list's filter, order and compared rows in the page's address.

/** @typedef {{ find: string, sort: string, compare: string[] }} Choices */

export const MOST_COMPARED = 3;
const WRITE_MS = 150; // Safari refuses more than 100 changes of address in 10 seconds

/** @type {number | undefined} */
let timer;

/** @returns {Choices} */
export function readLink() {
  const query = new URLSearchParams(location.search);
  const compare = [...new Set(query.getAll("compare"))].slice(0, MOST_COMPARED);
  return { find: query.get("find") ?? "", sort: query.get("sort") ?? "", compare };
}

/** @param {Choices} choices @param {string} list Its name, where the address does not already hold it. */
export function writeLink({ find, sort, compare }, list) {
  const pairs = [["find", find], ["sort", sort], ...compare.map((key) => ["compare", key])];
  const query = new URLSearchParams(pairs.filter(([, value]) => value));
  if (list && `${query}`) query.set("list", list);
  const address = new URL(location.pathname, location.href);
  address.search = `${query}`;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(history.state, "", address), WRITE_MS);
}

/**
 * Goes to the list that a link names. `lists/` shows the largest, which may have changed since the link was
 * posted.
 * @param {string} shown
 * @param {string[]} others The addresses of the game's other lists.
 * @returns {boolean} Whether the page is being left for the list that the link means.
 */
export function leaveForLinkedList(shown, others) {
  const wanted = new URLSearchParams(location.search).get("list");
  const address = wanted !== shown && others.find((other) => decodeURI(other).endsWith(`/${wanted}/`));
  if (address) location.replace(address + location.search);
  return Boolean(address);
}
