"""Finds the HTML elements that a browser would not show, and where they end."""

import re
from functools import cached_property

from rulekeeper.markup.element import VOID_TAGS
from rulekeeper.markup.tags import TAG, attributes_of

_MAY_HIDE = re.compile(r"<[A-Za-z][^<>]*?(?:hidden|display|d-none|collapse)|<template", re.IGNORECASE)
_HIDING_STYLE = re.compile(
    r"""(?<![\w-])(?:display["']?\s*:\s*["']?none|visibility["']?\s*:\s*["']?(?:hidden|collapse))""",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"<(?:template|TEMPLATE)[\s>]")  # `<Template>` is a component, and is shown
_HIDING_CLASSES = {"hidden", "d-none", "is-hidden"}
_SHOWN_IF_WIDE = re.compile(r"d-(?:sm|md|lg|x+l)-|(?:sm|md|lg|\d?xl):")
# Without a closing tag, these end at the next of their kind, or with their parent.
_ENDED_BY = {
    "p": r"<p\b|\n[ \t]*\n",
    "li": r"<li\b|</[uo]l\b",
    "tr": r"<tr\b|</t(?:able|body|head|foot)\b",
    "td": r"<t[dhr]\b|</t(?:r|able)\b",
    "th": r"<t[dhr]\b|</t(?:r|able)\b",
}


def may_hide(text: str) -> bool:
    return "<" in text and bool(_MAY_HIDE.search(text))


def looks_hidden(style: str, classes: list[str]) -> bool:
    has_class = bool(_HIDING_CLASSES.intersection(classes)) and not any(map(_SHOWN_IF_WIDE.match, classes))
    return has_class or bool(_HIDING_STYLE.search(style))


class HiddenElements:
    def __init__(self, text: str) -> None:
        self._text = text

    def starts_at(self, offset: int) -> bool:
        tag = TAG.match(self._text, offset)
        if not tag or not _MAY_HIDE.match(tag[0].replace(">", " ")):
            return False
        given = {name.lower(): value for name, value in attributes_of(tag["rest"]).items()}
        if "hidden" in given:
            # `<a hidden weapon>` is ordinary text, and has no closing tag.
            is_prose = len(given) > 1 and not any(given.values()) and offset not in self._ends
            return not is_prose and given["hidden"] != "{false}"
        return looks_hidden(given.get("style", ""), given.get("class", given.get("classname", "")).split())

    def template_content(self, offset: int) -> range | None:
        """Returns what stands between the tags of a `<template>` that starts here, headings and all."""
        if not _TEMPLATE.match(self._text, offset) or offset not in self._ends:
            return None
        tag = TAG.match(self._text, offset)
        assert tag
        return range(tag.end(), self._text.rindex("<", 0, self._ends[offset]))

    def end(self, offset: int) -> int | None:
        """Returns the offset after the element that starts here, or None if it is never closed."""
        tag = TAG.match(self._text, offset)
        assert tag
        name = tag["name"].lower()
        if name in VOID_TAGS or name == "input" or tag["rest"].endswith("/"):
            return tag.end()
        if offset not in self._ends and name in _ENDED_BY:
            implied = re.compile(_ENDED_BY[name], re.IGNORECASE).search(self._text, tag.end())
            return implied.start() if implied else len(self._text)
        return self._ends.get(offset)

    @cached_property
    def _ends(self) -> dict[int, int]:
        ends: dict[int, int] = {}
        starts: dict[str, list[int]] = {}
        for tag in TAG.finditer(self._text):
            still_open = starts.setdefault(tag["name"].lower(), [])
            if not tag["closing"] and not tag["rest"].endswith("/"):
                still_open.append(tag.start())
            elif tag["closing"] and still_open:
                ends[still_open.pop()] = tag.end()
        return ends
