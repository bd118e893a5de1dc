/** Data that the build keeps out of the page. Each file is fetched once, however many need it. */

/** @type {Map<string, Promise<any>>} */
const files = new Map();

/** Rejects if the file cannot be had; the next call then tries again. @param {string} address @param {string} base */
export function fetched(address, base = location.href) {
  const { href } = new URL(address, base);
  const file = files.get(href) ?? fetch(href).then((response) => response.json());
  files.set(href, file);
  file.catch(() => files.delete(href));
  return file;
}
