// Sends the reader on from an address that a rule has left.

/** @param {string} fragment */
export function followSignpost(fragment) {
  // A clause's fragment is its rule's id, then "~" and its number or ":" and its name.
  const [, rule, clause] = document.getElementById(fragment)
    ? []
    : (fragment.match(/^([^~:]+)([~:].+)$/) ?? []);
  const signpost = document.getElementById(rule ?? fragment)?.closest(".rk-signpost");
  const link = signpost?.querySelector("a") ?? document.querySelector("a[data-successor]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const url = new URL(link.href);
  url.search = location.search; // a calculator's inputs
  if (!signpost) url.hash = location.hash;
  else if (clause && link.hasAttribute("data-living")) url.hash += clause;
  location.replace(url);
}
