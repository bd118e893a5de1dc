// What the pages cannot do for an old link by themselves.

import { showQuotedClauses } from "./quoted.js";
import { followSignpost } from "./signposts.js";
import { askForDay, explainFragment } from "./wordings.js";

export function start() {
  const arrive = () => {
    followSignpost(fragment());
    explainFragment(fragment());
    showQuotedClauses();
  };
  addEventListener("hashchange", arrive);
  arrive();
  const form = document.querySelector("form[data-day]");
  if (form instanceof HTMLFormElement) askForDay(form);
}

function fragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // a forum has cut the link in the middle of a character
  }
}
