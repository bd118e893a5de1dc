"""BBCode, in the dialects of phpBB, SMF, vBulletin and XenForo."""

import re

import bbcode

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block
from rulekeeper.importers.formats.flow import Flow
from rulekeeper.problems import Report

_SAME_IN_HTML = (
    "b",
    "i",
    "u",
    "s",
    "strike",
    "sub",
    "sup",
    "table",
    "tr",
    "td",
    "th",
    "ul",
    "ol",
    "li",
    "pre",
)
_ELEMENTS = {
    **{tag: tag for tag in (*_SAME_IN_HTML, "hr", "br", "h1", "h2", "h3", "h4")},
    **dict.fromkeys(
        ("color", "colour", "font", "highlight", "email", "user", "glow", "shadow", "tt"), "span"
    ),
    **dict.fromkeys(("center", "centre", "left", "right", "justify", "align", "indent", "spoiler"), "div"),
    "quote": "blockquote",
    "code": "pre",
    "list": "ul",
    "olist": "ol",
    "*": "li",
    "icode": "code",
    "size": "font",
    "heading": "h2",
    "url": "a",
    "img": "img",
}
_TAG_NAME = "|".join(map(re.escape, _ELEMENTS))
_CLOSING_TAG = re.compile(rf"\[/(?:{_TAG_NAME})(?::\w+)?\]", re.I)
# phpBB's database holds [b:1x2y3z4w].
_PHPBB_POST_ID = re.compile(rf"(\[/?(?:{_TAG_NAME})(?:=[^\[\]]{{1,500}}?)?)(?::[uom])?:[a-z0-9]{{8,10}}\]")
_CAPTIONED = ("quote", "spoiler")  # [quote=Name] and [spoiler=Title]

_Token = tuple[int, str | None, dict[str, str] | None, str]


def is_bbcode(source: str) -> bool:
    return bool(_CLOSING_TAG.search(source))


def read_forum_post(source: str, report: Report) -> list[Block]:
    limits.hold(report, source.count("["), limits.MARKUP_TAGS, "tags")
    parser = bbcode.Parser(install_defaults=False)
    for tag in _ELEMENTS:
        parser.add_simple_formatter(tag, "")
    flow = Flow(report, keeps_spaces=True)
    # A line at a time, or one stray quote mark in a tag would swallow the lines after it.
    for line in _PHPBB_POST_ID.sub(r"\1]", source).split("\n"):
        _read_line(flow, _tokens(parser, line))
        flow.text("\n")
        flow.line += 1
    return flow.finish()


def _tokens(parser: bbcode.Parser, line: str) -> list[_Token]:
    try:
        return list(parser.tokenize(line))
    except AttributeError:  # the library's answer to some tags without a name
        return [(parser.TOKEN_DATA, None, None, line)]


def _read_line(flow: Flow, tokens: list[_Token]) -> None:
    is_address = False
    for index, (kind, tag, options, typed) in enumerate(tokens):
        following = tokens[index + 1][3] if index + 1 < len(tokens) and not tokens[index + 1][1] else ""
        if tag is None:
            flow.text("" if is_address else typed)
        elif kind == bbcode.Parser.TOKEN_TAG_END:
            flow.close(_ELEMENTS[tag])
        else:
            options = options or {}
            value = options.get(tag) or options.get("author", "")
            flow.open(_ELEMENTS[tag], _attributes(tag, value or options.get("type", ""), following))
            if tag in _CAPTIONED and value:
                flow.text(f"{re.split(r'[;,]', value)[0]}:\n")
        is_address = tag == "img" and kind == bbcode.Parser.TOKEN_TAG_START


def _attributes(tag: str, value: str, following: str) -> dict[str, str]:
    match tag:
        case "url":
            return {"href": value or following}
        case "img":
            return {"src": following.strip()}
        case "list" if value in ("1", "a", "A", "i", "I", "decimal"):
            return {"start": "1", "type": value}
        case "list" if value.isdecimal():
            return {"start": value}
        case "size" if value.isdecimal() and len(value) in (2, 3):
            return {"style": f"font-size: {value}{'%' if int(value) >= 50 else 'pt'}"}
        case "size":
            return {"size": value, "style": f"font-size: {value}" if value[-1:].isalpha() else ""}
    return {}
