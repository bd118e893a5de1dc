import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

// Each line is reported if, and only if, it says "new".
const SAMPLES = {
  "a.js": `document.body.checkVisibility(); // new
AbortSignal.any([]); // new
URL.canParse("a"); // new
Response.json({}); // new
Object.groupBy([], String); // new
document.body.matches(":popover-open"); // new
document.body.innerHTML = "<div popover></div>"; // new
fetch("a").then((response) => response.json());
({ canParse() {} }).canParse();
document.body.checkVisibility?.();
// compat-ignore: a reason
URL.canParse("a");`,
  "a.css": `a { color: light-dark(red, blue) } /* new */
a { --colour: light-dark(red, blue) } /* new */
a:popover-open { color: red } /* new */
a { b { color: red } } /* new */
a { user-select: none } /* new */
a { -webkit-user-select: none; user-select: none }
@supports (color: light-dark(red, blue)) { a { color: light-dark(red, blue) } }`,
  "a.html": `<div class="{{ kind }}" popover> new
<div class="popover" hidden>`,
};

test("reports what is too new, and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "compat-"));
  for (const [name, text] of Object.entries(SAMPLES)) writeFileSync(join(folder, name), text);
  const { status, stderr } = spawnSync(process.execPath, ["scripts/compat/check.js", folder]);
  rmSync(folder, { recursive: true });

  const expected = Object.entries(SAMPLES).flatMap(([name, text]) =>
    text.split("\n").flatMap((line, index) => (line.includes(" new") ? [`${name}:${index + 1}`] : [])),
  );
  assert.deepEqual(new Set(String(stderr).match(/a\.\w+:\d+/g)), new Set(expected));
  assert.equal(status, 1);
});
