"""Tells raw HTML from text that only looks like it, and prepares it for the sanitiser."""

import re
from html import escape

from markdown_it.common.html_blocks import block_names

from rulekeeper.markup.element import BLOCK_TAGS, INLINE_TAGS, VOID_TAGS
from rulekeeper.markup.tags import TAG, attributes_of

_TAG_OR_SIGN = re.compile(f"{TAG.pattern}|<")
_CLOSER = re.compile(r"</([A-Za-z][\w:.-]*)\s*>")
_CLOSER_OPTIONAL = VOID_TAGS | {"p", "li", "tr", "td", "th", "thead", "tbody", "dt", "dd"}
# Their content is no wording: it is left out, with a warning unless it is a style sheet.
LEFT_OUT = {"script", "style", "template", "svg"}
EMBEDS = {"iframe", "object", "embed", "video", "audio", "form"}
_FLAGS = {"open", "markdown", "nowrap", "border", "hidden", "controls", "center", "reversed"}
_HTML = {*block_names, *BLOCK_TAGS, *INLINE_TAGS, *EMBEDS, "font"}
_LOOKS_UP = re.compile("Tool[Tt]ip|Popover|Hover|Glossary|^Term$")
_NO_WORDS = re.compile(
    "class|className|style|id|key|groupId|color|src|href|to|width|height|icon|queryString|defaultValue|variant"
)


def closed_tags(text: str) -> set[str]:
    return {name.lower() for name in _CLOSER.findall(text)} if "</" in text else set()


def is_markup(html: str, closed: set[str]) -> bool:
    """Whether the text starts with a real tag: `<b>` does, `<your WS>` and `<a hit>` do not."""
    tag = TAG.match(html)
    return tag is not None and _is_markup(tag, closed)


def _is_markup(tag: re.Match[str], closed: set[str]) -> bool:
    if not tag[2]:
        return False
    name, rest = tag[2].lower(), tag[3].strip()
    if name in LEFT_OUT:  # without its closer it would take everything after it
        return name in closed
    if tag[1] or rest.endswith("/") or re.search(r"""\w=["'{]""", rest):
        return True
    if name in closed and name not in _HTML:  # a component, whose flags may be any words
        return True
    return (name in closed or name in _CLOSER_OPTIONAL) and ("=" in rest or set(rest.split()) <= _FLAGS)


def with_line_numbers(html: str, first_line: int, closed: set[str]) -> str:
    """Gives each real tag its line, and escapes the look-alikes."""
    line, counted = first_line, 0

    def numbered(tag: re.Match[str]) -> str:
        nonlocal line, counted
        line += html.count("\n", counted, tag.start())
        counted = tag.start()
        if not _is_markup(tag, closed):
            return escape(tag[0], quote=False)
        name = _safe_name(tag[2])
        if tag[1]:
            return f"</{name}>"
        opener = f'<{name} data-line="{line}"{tag[3]}>'
        # HTML ignores the slash in `<a name="x"/>`, and the element would run on.
        closer = f"</{name}>" if tag[3].endswith("/") and name not in VOID_TAGS else ""
        return opener + _words_of_component(tag[2], tag[3]) + closer

    return _TAG_OR_SIGN.sub(numbered, html)


def _safe_name(typed: str) -> str:
    """Returns the name under which the sanitiser sees a tag.

    It drops the content of tags that MathML or SVG also know, such as `<Card>` and `<Power>`, and HTML
    treats `<title>` and `<select>` specially. So a tag that we do not keep gets a name that means nothing.
    """
    name = typed.lower()
    if name in BLOCK_TAGS or name in INLINE_TAGS or name in VOID_TAGS:
        return name
    return f"x-{name}" if name not in LEFT_OUT or typed.istitle() else f"left-out-{name}"


def _words_of_component(name: str, attributes: str) -> str:
    """Returns the words in a component's attributes.

    A Docusaurus site's own tags cannot run here, but `<Card cost="115">` must not lose its cost.
    """
    if not re.match("[A-Z][a-z]", name) or name.lower() in _HTML:
        return ""
    given = attributes_of(attributes)
    if _LOOKS_UP.search(name):  # it wraps its own words, and a short value is only the key of an entry
        given = {key: value for key, value in given.items() if len(value.split()) > 3}
    words = [
        value if key in ("label", "title") else f"{key.capitalize()}: {value}"
        for key, value in given.items()
        if value and not _NO_WORDS.fullmatch(key) and (key != "value" or "label" not in given)
    ]
    return f"<b>{escape(', '.join(words))}</b> " if words else ""


def missing_closers(text: str, closed: set[str]) -> list[str]:
    """Returns the closing tags without which a part of a file, read alone, would show a real tag as text."""
    own = closed_tags(text)
    tags = (tag for tag in TAG.finditer(text) if _is_markup(tag, closed) and not _is_markup(tag, own))
    return list(dict.fromkeys(f"</{tag[2]}>" for tag in tags))
