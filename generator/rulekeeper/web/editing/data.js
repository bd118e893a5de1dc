// Fetches what the build wrote for the forms.

import { siteRoot } from "../site.js";

/**
 * @typedef {{ edit?: string, create?: string, issues?: string, mail?: string, is_local?: boolean }} Destination
 * @typedef {{ destination: Destination, games: Record<string, string>, titles: string[] }} SiteData
 */

/** @param {string} address The site's own, "", or a chapter's. */
export async function fetchData(address) {
  const response = await fetch(new URL(`${address}editing.json`, siteRoot), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}
