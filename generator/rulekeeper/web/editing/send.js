// The ways in which a published site hands a new source to the keeper.

import { element } from "../shell/elements.js";
import { actions, button } from "./controls.js";

/** @import { Source } from "./compose.js" */
/** @import { Destination } from "./data.js" */

// GitHub takes about 8,000 characters, and encodes them once more on the way through signing in.
const LONGEST_WEB_ADDRESS = 5000;
const LONGEST_MAIL_ADDRESS = 2000;

/**
 * @param {Destination} destination
 * @param {Source} source
 * @param {{ title: string, url: string }} rule
 * @param {(message: string) => void} say
 */
export function waysToSend({ create, mail, issues }, { path, title, text }, rule, say) {
  const file = element("textarea", { readOnly: true, rows: 8, value: text, ariaLabel: "The file" });
  const shown = element("details", {}, element("summary", {}, `The file: rules_src/${path}`), file);

  /** @param {string} done */
  async function copy(done) {
    try {
      await navigator.clipboard.writeText(text);
      say(done);
    } catch {
      shown.open = true; // a site on plain http has no clipboard
      file.select();
      say("Not copied. Copy the file’s text from its box.");
    }
  }

  /** @param {string} label @param {string} start @param {string} rest @param {number} longest */
  function link(label, start, rest, longest) {
    const fits = start.length + rest.length <= longest;
    const way = element("a", { className: "rk-button", href: fits ? start + rest : start });
    if (!start.startsWith("mailto:")) Object.assign(way, { target: "_blank", rel: "noopener" });
    if (!fits) way.onclick = () => copy("It is too long to fill in, so it was copied. Paste it there.");
    way.append(fits ? label : `${label}, and paste it`);
    return way;
  }

  const encode = encodeURIComponent;
  const letter = `Rule: ${rule.title}\nLink: ${rule.url}\nSave as: rules_src/${path}\n\n${text}`;
  const issue = `?template=ruling.yml&title=${encode(title)}&rule=${encode(rule.title)}&link=${encode(rule.url)}`;
  const body = `&body=${encode(letter.replaceAll("\n", "\r\n"))}`;
  const download = `data:text/markdown;charset=utf-8,${encode(text)}`;
  const ways = actions(
    !!mail && link("Send by e-mail", `${mail}?subject=${encode(title)}`, body, LONGEST_MAIL_ADDRESS),
    !!create && link("Open on GitHub", create + encode(path), `&value=${encode(text)}`, LONGEST_WEB_ADDRESS),
    !!issues && link("Open an issue", issues + issue, `&question=${encode(text)}`, LONGEST_WEB_ADDRESS),
    button("Copy", () => copy("Copied. Send it to the keeper.")),
    element(
      "a",
      { className: "rk-button", href: download, download: path.split("/").at(-1) },
      "Save the file",
    ),
  );
  ways.firstElementChild?.classList.add("rk-primary");
  return [ways, shown];
}
