"""MDX, as Docusaurus and Starlight write it. A component cannot run here, but its words are kept."""

import re
from html import escape

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite, callout, end_of_callout, on_own_line
from rulekeeper.markup.tags import ATTRIBUTES, attributes_of

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
_LIST_OF_STRINGS = re.compile(rf"\{{\s*\[\s*(?:{_STRING}\s*,?\s*)++\]\s*\}}")
_CALLOUTS = "Aside|Admonition|Callout"
_WITHOUT_WORDS = r'<(?!Br\b|Hr\b)[A-Z][a-z][\w.]*+(?:\s+(?:id="[^"]*"|\w+=\{[A-Za-z_][\w.]*\}))*\s*/>'

IMPORT = (
    r"""^import\s+(?:(?P<name>\w+),?\s*)?(?:\{[^{}]*\}\s*|\* as \w+\s+)?"""
    r"""(?:from\s+)?(?P<quote>["'])(?P<path>[^\n"]+)(?P=quote);?[ \t]*$"""
)

MDX = Dialect(
    ("import ", "export ", "{/*", '{"', "{'", "mdx-code-block"),
    (
        Rewrite(r"^```mdx-code-block *\n((?:(?!```).*\n)*+)``` *$", r"\1"),
        Rewrite(IMPORT),
        # A statement runs on over a blank line only while its lines are indented.
        Rewrite(
            r"^export (?:(?:const|let|var) \w+ *=|(?:default )?function\b|default \w+;?$|\{)"
            r".*(?:\n.*\S.*|\n+[ \t)}\]].*)*"
        ),
        Rewrite(r"\{/\* *(#[\w-]+) *\*/\}", r"{\1}"),
        Rewrite(r"""\{(?:" "|' ')\}""", " "),
    ),
)


def _callout(match: re.Match[str]) -> str:
    given = attributes_of(match["rest"])
    return callout(match, given.get("type"), given.get("title"))


def _link_card(match: re.Match[str]) -> str:
    given = attributes_of(match["rest"])
    link = f"[{given.get('title', '')}](<{given.get('href', '')}>)"
    return on_own_line(match, f"- {link} {given.get('description', '')}".rstrip())


def _without_expressions(tag: re.Match[str]) -> str:
    """Returns the tag on one line, with the strings and numbers of each `{expression}` as its value."""
    attributes: list[str] = []
    items: list[str] = []
    is_self_closing = tag["rest"].endswith("/")
    for name, value in attributes_of(tag["rest"].removesuffix("/")).items():
        if value.startswith("{"):
            found = re.findall(rf"{_STRING}|(?<![\w.])-?\d[\d.]*", value)
            literals = [
                re.sub(r"\\(.)", r"\1", text if text[-1] not in "\"'`" else text[1:-1]) for text in found
            ]
            if tag["name"] == "Tabs" or _LIST_OF_STRINGS.fullmatch(value):
                items += literals * (tag["name"] != "Tabs")
                continue
            value = escape(", ".join(literals))
        attributes.append(
            f' {name}="{" ".join(value.split())}"' if '"' not in value else f" {name}='{value}'"
        )
    plain = f"<{tag['name']}{''.join(attributes)}{' /' * is_self_closing}>"
    return on_own_line(tag, "\n".join([plain, "", *(f"- {item}" for item in items), ""])) if items else plain


COMPONENTS = Dialect(
    ("/>", "</"),
    (
        Rewrite(rf"<(?:{_CALLOUTS})\b(?P<rest>{ATTRIBUTES})>", _callout),
        Rewrite(rf"</(?:{_CALLOUTS})>", end_of_callout),
        Rewrite(rf"<LinkCard\b(?P<rest>{ATTRIBUTES})>", _link_card),
        Rewrite(rf"<(?:DocCardList|TOCInline|Icon)\b{ATTRIBUTES}(?<=/)>"),
        Rewrite(rf"<Link(?:Button)?\b({ATTRIBUTES})>", lambda tag: f"<a{tag[1].replace(' to=', ' href=')}>"),
        Rewrite(r"</Link(?:Button)?>", "</a>"),
        Rewrite(_WITHOUT_WORDS, "", "a site's own component"),
        Rewrite(rf"<(?P<name>[A-Za-z][\w.]*+)(?=[^<>]*=\{{)(?P<rest>{ATTRIBUTES})>", _without_expressions),
        Rewrite(r'<Image(?= [^<>]*src="[^"])', "<img"),
    ),
    evidence=r"<[A-Z][a-z]|=\{",
)
