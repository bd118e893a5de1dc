// Edits the source of one rule, beside its preview and its problems.

import { actions, button, labelled, statusLine } from "../editing/controls.js";
import { fetchData } from "../editing/data.js";
import { keepDraft, readDraft } from "../editing/drafts.js";
import { show } from "../editing/sheet.js";
import { element } from "../shell/elements.js";
import { shiftChecks } from "./checks.js";
import { completions } from "./completion.js";
import { grids } from "./grid.js";
import { ask, change } from "./server.js";

/**
 * @typedef {object} Excerpt
 * @property {string} path
 * @property {number} line
 * @property {string} title
 * @property {number} namesake How many sections above it have its title.
 * @property {string} version
 * @property {string} text
 */
/** @typedef {{ file: string, line: number, severity: string, message: string, hint: string }} Problem */

/** @param {string} path @param {number} line Any line of the rule. The cursor goes there. */
export async function openSource(path, line) {
  /** @type {Excerpt & { fault?: string }} */
  let opened = await ask("open", { path, line });
  if (opened.fault) return show("This cannot be edited here", element("p", {}, opened.fault));
  const draftName = `source ${path} ${opened.namesake} ${opened.title}`;
  const draft = readDraft(draftName);
  const source = element("textarea", { className: "rk-source", rows: 14, value: draft?.text ?? opened.text });
  const [status, problems, theirs] = [statusLine(), element("ul", {}), element("div", {})];
  const preview = element("section", { className: "rk-text", ariaLabel: "Preview" });
  const say = (/** @type {string} */ message) => (status.textContent = message);

  /** Shows the text on disk beside the typed one. Saving again replaces it. @param {Excerpt} onDisk */
  function showConflict(onDisk) {
    opened = onDisk;
    const text = element("textarea", { readOnly: true, rows: 8, value: onDisk.text });
    theirs.replaceChildren(labelled("On disk now. Copy what you need from it: saving replaces it", text));
  }

  /** @param {number} number */
  function goTo(number) {
    const lines = source.value.split("\n");
    const index = Math.min(number - opened.line, lines.length - 1);
    const start = lines.slice(0, index).reduce((length, text) => length + text.length + 1, 0);
    source.setSelectionRange(start, start);
    source.focus();
  }

  /** @param {Problem} problem */
  function problemItem({ file, line, severity, message, hint }) {
    const own = line - opened.line + 1;
    const isHere = file === `rules_src/${path}` && own >= 1 && own <= source.value.split("\n").length;
    const place = isHere ? button(`Line ${own}`, () => goTo(line)) : `${file}:${line}`;
    return element("li", {}, place, ` ${severity}: ${message}. Hint: ${hint}`);
  }

  // One request at a time, so that typing fast builds up no queue.
  let isTrying = false;
  async function refresh() {
    if (isTrying) return;
    isTrying = true;
    for (let text; text !== source.value; ) {
      text = source.value;
      const tried = await ask("try", { ...opened, text });
      if (tried.fault) continue;
      preview.innerHTML = tried.html;
      problems.replaceChildren(...tried.problems.map(problemItem));
    }
    isTrying = false;
  }

  async function save() {
    const growth = source.value.trimEnd().split("\n").length - opened.text.split("\n").length;
    const refused = await change("save", { ...opened, text: source.value }, say, () => {
      keepDraft(draftName, null);
      shiftChecks(path, opened.line + opened.text.split("\n").length, growth);
    });
    if (refused?.onDisk) showConflict(refused.onDisk);
  }

  source.addEventListener("input", () => {
    keepDraft(draftName, source.value === opened.text ? null : { base: opened.text, text: source.value });
    refresh();
  });
  const saver = Object.assign(button("Save", save), { className: "rk-button rk-primary" });
  const revert = button("Start again", () => {
    source.value = opened.text;
    source.dispatchEvent(new Event("input"));
  });
  const titles = fetchData("").then((site) => site.titles);
  const form = element("form", { onsubmit: (event) => event.preventDefault() });
  form.append(labelled(`rules_src/${path}`, source), completions(source, titles), grids(source), problems);
  form.append(theirs, element("footer", {}, status, actions(saver, revert)));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  if (draft && draft.base !== opened.text) showConflict(opened);
  refresh();
  await show(`Edit ${opened.title}`, element("div", { className: "rk-source-panes" }, form, preview));
  goTo(line);
}
