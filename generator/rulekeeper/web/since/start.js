// A game's page of changes. The choice lives in the address.

import { DATE, fragment, periodOf } from "./choice.js";
import { changesSince } from "./spans.js";
import { noteVisit } from "./visit.js";

/** @typedef {import("./spans.js").Span} Span */

const root = /** @type {HTMLElement} */ (document.querySelector("[data-since-page]"));
const [form, status, list] = ["form", "[role=status]", "[data-since-list]"].map(
  (selector) => /** @type {HTMLElement} */ (root.querySelector(selector)),
);
const [since, date, until, post] = ["since", "date", "until", "post"].map(
  (name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`)),
);
/** @type {import("./choice.js").Choices} */
const choices = JSON.parse(root.dataset.sincePage ?? "");
/** @type {[kind: string, heading: string][]} */
const HEADINGS = JSON.parse(root.dataset.headings ?? "");
const page = new URL("./", location.href);
const latest = choices.records.at(-1)?.[0] ?? 0;
const visit = noteVisit(page, latest);
let turn = 0;

export function start() {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", () => {
    const from = since.value === "date" ? date.value || "date" : since.value;
    const to = from.startsWith("season:") ? until.value : "";
    history.replaceState(history.state, "", `#${fragment(from, to)}`);
    arrange();
    show(from, to);
  });
  // A link to a place on the page, such as "Skip to content", is no choice.
  addEventListener("hashchange", () => location.hash.includes("=") && open());
  open();
  form.hidden = false;
}

function open() {
  // A link may bring along the end of the sentence that it was posted in.
  const fields = new URLSearchParams(location.hash.slice(1).replace(/[.,;!?)]+$/, ""));
  const from = fields.get("since") ?? (visit && visit.record < latest ? "visit" : choices.usual);
  const to = fields.get("until") ?? "";
  since.value = DATE.test(from) ? "date" : from.startsWith("record:") ? "record" : from;
  date.value = DATE.test(from) ? from : "";
  until.value = to;
  arrange();
  show(from, to);
}

function arrange() {
  date.closest("label")?.toggleAttribute("hidden", since.value !== "date");
  const canCompare = since.value.startsWith("season:") && choices.seasons.length > 1;
  until.closest("label")?.toggleAttribute("hidden", !canCompare);
}

/** @param {string} from @param {string} to */
async function show(from, to) {
  const mine = ++turn;
  const period = periodOf(choices, from, to, visit);
  post.hidden = true;
  if (typeof period === "string") return say(period, "");
  const changes = await changesSince(page, period.files, period.point).catch(() => undefined);
  if (mine !== turn) return;
  if (!changes) return say("The changes could not be downloaded. Try again when you have a signal.", "");
  const groups = HEADINGS.map(([kind, heading]) => ({
    heading,
    own: changes.filter((c) => c.kind === kind),
  })).filter(({ own }) => own.length);
  const count = `${changes.length.toLocaleString("en")} change${changes.length === 1 ? "" : "s"}`;
  say(
    `${changes.length ? count : "Nothing has changed"} ${period.name}. ${period.remark ?? ""}`,
    groups
      .map(({ heading, own }) => `<h2>${heading}</h2>${own.map((change) => change.html).join("")}`)
      .join(""),
  );
  // Loaded before the tap, since Safari allows copying only in answer to one.
  const { offer } = await import("../quote/panel.js");
  if (mine !== turn) return;
  post.hidden = !changes.length;
  post.onclick = () =>
    offer([
      {
        title: `What changed in ${choices.title} ${period.name.replace("your last visit, on ", "")}`,
        lines: groups.flatMap(({ heading, own }) => [
          heading.toUpperCase(),
          ...own.flatMap(({ lines }) => lines),
        ]),
        facts: count,
        notice: [...new Set(changes.map(({ notice }) => notice).filter(Boolean))].join(" · "),
        url: `${choices.url ?? page}#${period.link}`,
      },
    ]);
}

/** @param {string} summary @param {string} html The build's own. */
function say(summary, html) {
  status.textContent = summary.trim();
  list.innerHTML = html;
}
