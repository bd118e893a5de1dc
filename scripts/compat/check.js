// node scripts/compat/check.js [folder]: reports whatever the oldest browsers that we support cannot run.
// A use that is guarded, or harmless where it is missing, says so in a comment on the line above:
// "compat-ignore: <why>". In a stylesheet, @supports does the same; in a script, so does `?.`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { markupUses } from "./markup.js";
import { scriptUses } from "./scripts.js";
import { styleUses } from "./styles.js";
import { lacking } from "./support.js";

const folder = process.argv[2] ?? "generator/rulekeeper";
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
const read = (file) => readFileSync(file, "utf8");

const uses = [
  ...scriptUses(ending(".js")),
  ...ending(".css").map((file) => [file, styleUses(read(file))]),
  ...[...ending(".html"), ...ending(".js")].map((file) => [file, markupUses(read(file))]),
];

const findings = new Set();
for (const [file, found] of uses) {
  const text = read(file);
  for (const { feature, offset, prefixes } of found) {
    const browsers = lacking(feature, prefixes);
    if (!browsers.length) continue;
    const lines = text.slice(0, offset).split("\n");
    if (lines.at(-2)?.includes("compat-ignore: ")) continue;
    findings.add(`${file}:${lines.length}: ${feature} is not in ${browsers.join(", ")}`);
  }
}
for (const finding of findings) console.error(finding);
process.exitCode = findings.size ? 1 : 0;
