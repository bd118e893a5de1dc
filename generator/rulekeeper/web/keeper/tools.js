// What the keeper can do on any page: import, add a rule, name a season, undo, and go to a problem.

import { actions, button, choice, labelled, statusLine } from "../editing/controls.js";
import { fetchData } from "../editing/data.js";
import { contextOf, fill } from "../editing/fill.js";
import { houseRuleForm } from "../editing/forms.js";
import { show } from "../editing/sheet.js";
import { element } from "../shell/elements.js";
import { checks, keepChecks } from "./checks.js";
import { saveButton } from "./rule.js";
import { change } from "./server.js";
import { openSource } from "./source.js";

/** @import { SiteData } from "../editing/data.js" */

export { openSource };

const gameHere = document.querySelector("[data-game]")?.getAttribute("data-game") ?? undefined;

export async function openTools() {
  /** @type {SiteData} */
  const site = await fetchData("");
  const addRule = () => fill(houseRuleForm(contextOf({}, "", site.titles), site.games, gameHere), saveButton);
  const menu = element(
    "div",
    { className: "rk-editor-menu" },
    button("Import a document", () => openImport()),
    button("Add a house rule", addRule),
    Object.keys(site.games).length > 0 && button("Name a season", () => openSeason(site)),
  );
  return show("Keep the rules", menu);
}

export function undo() {
  return change("undo", {}, (fault) => show("Nothing was undone", element("p", {}, fault)));
}

/** @param {object} request */
export function setStatus(request) {
  return change("status", request, (fault) => show("Nothing was changed", element("p", {}, fault)));
}

/** @param {FileList} [dropped] */
export async function openImport(dropped) {
  /** @type {SiteData} */
  const { games } = await fetchData("");
  const file = element("input", { type: "file", required: true });
  if (dropped) file.files = dropped;
  const game = choice("game", [...Object.entries(games), ["", "A new game"]], gameHere);
  const newGame = element("input", { maxLength: 80 });
  const naming = labelled("The new game’s name", newGame);
  game.onchange = () => {
    newGame.required = game.value === "";
    naming.hidden = !newGame.required;
  };
  game.dispatchEvent(new Event("change"));
  const status = choice("status", [
    ["", "As the rest of the game"],
    ["official", "Official rules"],
    ["house", "House rules"],
    ["proposed", "Proposals"],
  ]);
  const fields = [labelled("PDF, Word file, spreadsheet or text", file), labelled("Game", game), naming];
  return submitted("Import a document", [...fields, labelled("Standing", status)], "Import", (say) => {
    const [chosen] = /** @type {FileList} */ (file.files);
    const query = { name: chosen.name, game: game.value, new_game: newGame.value, status: status.value };
    say("Importing…");
    change(`import?${new URLSearchParams(query)}`, chosen, say, (answer) => {
      keepChecks([...checks(), ...answer.checks]);
      if (answer.checks.length) sessionStorage.setItem("rulekeeper.show-checks", "yes");
    });
  });
}

export function openChecks() {
  const items = checks().map(({ path, line, message, hint }, index) => {
    const tick = () => {
      keepChecks(checks().filter((_, other) => other !== index));
      openChecks();
    };
    const go = button(`Go to ${path}:${line}`, () => openSource(path, line));
    return element("li", {}, `${message}. Hint: ${hint}`, actions(go, button("Checked", tick)));
  });
  const tickAll = button("All are checked", () => {
    keepChecks([]);
    openChecks();
  });
  const left = items.length ? [element("ol", {}, ...items), tickAll] : [element("p", {}, "Nothing is left.")];
  return show("Things to check", ...left);
}

/** @param {SiteData} site */
function openSeason({ games }) {
  const game = choice("game", Object.entries(games), gameHere);
  const name = element("input", { required: true, maxLength: 80 });
  const note = element("p", {}, "The game is frozen under this name when the site is next published.");
  return submitted("Name a season", [note, labelled("Game", game), labelled("Name", name)], "Save", (say) =>
    change("season", { game: game.value, name: name.value }, say),
  );
}

/**
 * @param {string} title
 * @param {Node[]} fields
 * @param {string} label
 * @param {(say: (message: string) => void) => void} submit
 */
function submitted(title, fields, label, submit) {
  const status = statusLine();
  const form = element(
    "form",
    {},
    ...fields,
    status,
    element("button", { className: "rk-button rk-primary" }, label),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    submit((message) => (status.textContent = message));
  };
  return show(title, form);
}
