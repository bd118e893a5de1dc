// What the control at a rule offers.

import { element } from "../shell/elements.js";
import { siteRoot } from "../site.js";
import { button } from "./controls.js";
import { fetchData } from "./data.js";
import { contextOf, fill } from "./fill.js";
import { answerForm, houseRuleForm, proposalForm, questionForm } from "./forms.js";
import { shownClauses } from "./rules.js";
import { waysToSend } from "./send.js";
import { show } from "./sheet.js";

/** @param {string} place The rule's address in its chapter. */
export async function openMenu(place) {
  const [address, encodedId] = place.split("#");
  const id = decodeURIComponent(encodedId);
  /** @type {[import("./data.js").SiteData, import("./rules.js").Rules] | undefined} */
  const data = await Promise.all([fetchData(""), fetchData(address)]).catch(() => undefined);
  if (!data?.[1][id]) {
    const cause = data ? "This rule has moved. Reload the page." : "Try again when you have a signal.";
    return show("The forms could not be loaded", element("p", {}, cause));
  }
  const [{ destination, games, titles }, rules] = data;
  const [rule, shown, context] = [rules[id], shownClauses(rules, id), contextOf(rules, id, titles)];
  const keeper = destination.is_local ? await import("../keeper/rule.js") : undefined;
  const link = { title: rule.title, url: new URL(`r/${encodedId}/`, siteRoot).href };
  /** @type {import("./fill.js").Finish} */
  const finish = keeper?.saveButton ?? ((source, say) => waysToSend(destination, source, link, say));
  /** @param {string} label @param {() => import("./forms.js").Form} form */
  const offer = (label, form) => button(label, () => fill(form(), finish));

  const isPlayed = rule.inForce || shown.some((placed) => rules[placed.rule].inForce);
  const path = rule.path.split("/").map(encodeURIComponent).join("/");
  const href = `${destination.edit}${path}#L${rule.line}`;
  const menu = element(
    "div",
    { className: "rk-editor-menu" },
    isPlayed && offer("Propose a change", () => proposalForm(context)),
    (rule.inForce || rule.status === "proposed") && offer("Ask a question", () => questionForm(context)),
    ...shown.map(
      ({ clause }, index) =>
        clause.kind === "question" &&
        offer(`Answer: ${clause.passages[0]}`, () => answerForm(context, index)),
    ),
    offer("Add a house rule", () => houseRuleForm(context, games, rule.game)),
    !!destination.edit && element("a", { className: "rk-button", href }, "Edit the source"),
    ...(keeper?.ruleActions(rule) ?? []),
  );
  return show(rule.title, menu);
}
