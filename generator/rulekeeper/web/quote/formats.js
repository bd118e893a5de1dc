// A quote as each kind of forum takes it. Whatever the rule says must arrive as text, never as markup.

/**
 * @typedef {object} Quote
 * @property {string[]} lines the words, a clause a line
 * @property {string} title
 * @property {string} facts where the rule stands, its status and the wording's date
 * @property {string} notice the book's caveat, or ""
 * @property {string} url
 */

const DISCORD_LIMIT = 2000;
const CUT = "[… cut short; the link has the rest]";
// Invisible, and no forum reads through it. BBCode, smilies and mentions have no other portable escape.
const BREAK = "\u200b";

const ADDRESS = /(https?:\/\/[^\s<>[\]"]*[^\s<>[\]".,;:!?'*_)])/;

/**
 * Escapes a text's words, and writes each bare address in it so that it still opens.
 * @param {string} text
 * @param {(words: string) => string} escapeWords
 * @param {(url: string) => string} writeAddress
 */
function escaped(text, escapeWords, writeAddress) {
  const parts = text.split(ADDRESS);
  return parts.map((part, at) => (at % 2 ? writeAddress(part) : escapeWords(withoutTriggers(part)))).join("");
}

/** @param {string} text */
function withoutTriggers(text) {
  return text
    .replace(/@(?=\S)/g, `@${BREAK}`)
    .replace(/[:;](?=[^\s/]|\/(?!\/))(?<!\d:(?=\d))/g, `$&${BREAK}`)
    .replace(/(?<!\w)[8B](?=-?\))|\((?=[yn]\))/g, `$&${BREAK}`);
}

/** @param {string} words */
const withoutTags = (words) => words.replaceAll("[", `[${BREAK}`);

/** @param {string} text */
const withEntities = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string} text */
const bbText = (text) => escaped(text, withoutTags, (url) => url);

/**
 * Escapes text for Markdown. A $ is left alone, since Reddit and Discord would show its backslash.
 * @param {string} text
 */
function markdownText(text) {
  /** @param {string} words */
  const escapeWords = (words) => words.replace(/[\\`*_~^|[\]<>]|&(?=[#\w]+;)/g, "\\$&");
  return escaped(text, escapeWords, (url) => `<${url}>`)
    .replace(/^[-+#]/, "\\$&")
    .replace(/^(\d+\u200b?)([.)])/, "$1\\$2");
}

/**
 * Escapes text for HTML. A forum's editor turns pasted HTML into BBCode, so tags are broken here too.
 * @param {string} text
 */
const htmlText = (text) => escaped(text, (words) => withEntities(withoutTags(words)), withEntities);

/**
 * Brackets would end a link early, and a forum leaves closing punctuation out of a bare one.
 * @param {string} url
 */
const safeUrl = (url) =>
  url.replace(/[()[\]'"*<>|\\ ]|[.,!]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

/** @param {Quote} quote */
const credit = ({ facts, notice }) => (notice ? `(${facts}). ${notice}` : `(${facts})`);

/** @param {Quote} quote */
function plain(quote) {
  return `“${quote.lines.join("\n")}”\n— ${quote.title} ${credit(quote)}\n${safeUrl(quote.url)}`;
}

/** @param {Quote} quote */
function bbcode(quote) {
  const link = `[url=${safeUrl(quote.url)}]${bbText(quote.title)}[/url]`;
  return `[quote]${quote.lines.map(bbText).join("\n")}[/quote]\n— ${link} ${bbText(credit(quote))}`;
}

/** @param {Quote} quote */
function markdown(quote) {
  const words = quote.lines.map((line) => `> ${markdownText(line)}`).join("\n>\n");
  return `${words}\n\n— [${markdownText(quote.title)}](${safeUrl(quote.url)}) ${markdownText(credit(quote))}`;
}

/**
 * Formats one quote for Discord. The link is not masked, since an emoji in the title would break that. It
 * stands in <>, since Discord's card for it would show the current wording whichever is quoted.
 * @param {Quote} quote
 * @param {number} limit
 */
function discordPart(quote, limit) {
  const title = markdownText(shortened(quote.title, 150));
  const ending = `\n— **${title}** ${markdownText(shortened(credit(quote), 400))}\n<${safeUrl(quote.url)}>`;
  /** @param {string} text */
  const message = (text) => `> ${text.split("\n").map(markdownText).join("\n> ")}${ending}`;
  const words = quote.lines.join("\n");
  if (message(words).length <= limit) return message(words);
  const characters = [...words];
  /** @param {number} length */
  const cut = (length) =>
    message(
      `${characters
        .slice(0, length)
        .join("")
        .replace(/\s\S{0,20}$/, "")} ${CUT}`,
    );
  let length = Math.min(characters.length, limit);
  while (length > 0 && cut(length).length > limit) length -= 20;
  return cut(Math.max(length, 0));
}

/**
 * Formats quotes as one Discord message. If they do not fit, the first is given and the others are counted.
 * @param {Quote[]} quotes
 */
function discord(quotes) {
  const whole = quotes.map((quote) => discordPart(quote, DISCORD_LIMIT)).join("\n\n");
  if (whole.length <= DISCORD_LIMIT) return whole;
  const rest = `\n[… and words from ${quotes.length - 1} more of the rules]`;
  return discordPart(quotes[0], DISCORD_LIMIT - rest.length) + rest;
}

/**
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/**
 * Formats quotes for editors that take formatted text and ignore Markdown, as Reddit's does.
 * @param {Quote[]} quotes
 */
export const richText = (quotes) => quotes.map(html).join("");

/** @param {Quote} quote */
function html(quote) {
  const words = quote.lines.map((line) => `<p>${htmlText(line)}</p>`).join("");
  const link = `<a href="${safeUrl(quote.url).replaceAll("&", "&amp;")}">${htmlText(quote.title)}</a>`;
  return `<blockquote>${words}</blockquote><p>— ${link} ${htmlText(credit(quote))}</p>`;
}

/** @type {(write: (quote: Quote) => string) => (quotes: Quote[]) => string} */
const each = (write) => (quotes) => quotes.map(write).join("\n\n");

/** @type {Record<string, { name: string, for: string, write: (quotes: Quote[]) => string, isFormatted?: true }>} */
export const FORMATS = {
  markdown: { name: "Markdown", for: "Reddit, Discourse", write: each(markdown), isFormatted: true },
  bbcode: { name: "BBCode", for: "phpBB, XenForo", write: each(bbcode), isFormatted: true },
  discord: { name: "Discord", for: "2,000 at most", write: discord },
  plain: { name: "Plain text", for: "mail, chat", write: each(plain) },
  link: { name: "Link", for: "address only", write: each((quote) => safeUrl(quote.url)) },
};
