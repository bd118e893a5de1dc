// What the keeper can do at a rule, beyond what readers can.

import { actions, button, statusLine } from "../editing/controls.js";
import { change } from "./server.js";
import { openSource } from "./source.js";

/** @type {import("../editing/fill.js").Finish} */
export function saveButton({ path, text }, say, forgetDraft) {
  const save = button("Save", () => change("create", { path, text }, say, forgetDraft));
  save.classList.add("rk-primary");
  return [actions(save)];
}

/** @param {import("../editing/rules.js").Rule} rule */
export function ruleActions({ path, line, title, status }) {
  const said = statusLine();
  /** @param {string} label @param {string} status */
  const setter = (label, status) =>
    button(label, () => change("status", { path, line, title, status }, (text) => (said.textContent = text)));
  return [
    button("Edit the source", () => openSource(path, line)),
    (status === "proposed" || status === "retired") && setter("Adopt this rule", "house"),
    status !== "retired" && setter("Retire this rule", "retired"),
    said,
  ];
}
