// What MDN's compatibility data says of the oldest browsers that we support.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: "16.4", safari_ios: "16.4", firefox: "128", firefox_android: "128" };

/** MDN's entry for a name such as "api.URL.canParse_static", if it has one. */
export const entry = (feature) => feature.split(".").reduce((group, name) => group?.[name], data)?.__compat;

/** Names the browsers that lack a feature. `prefixes` are those with which it is written too. */
export function lacking(feature, prefixes = []) {
  const support = entry(feature)?.support ?? {};
  const covers = (version) => (range) =>
    !range.flags &&
    !range.alternative_name &&
    (!range.prefix || prefixes.includes(range.prefix)) &&
    isAtMost(range.version_added, version) &&
    !isAtMost(range.version_removed, version);
  return Object.entries(OLDEST)
    .filter(([browser, version]) => support[browser] && ![support[browser]].flat().some(covers(version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

function isAtMost(release, version) {
  const number = /\d[\d.]*/.exec(release)?.[0]; // it may also be false, "preview" or "≤79"
  return number !== undefined && number.localeCompare(version, "en", { numeric: true }) <= 0;
}
