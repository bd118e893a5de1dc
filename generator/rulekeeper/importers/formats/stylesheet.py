"""Finds the CSS declarations that apply to each element of a page, as the page is read."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

Declarations = dict[str, str]  # the name of an `!important` one ends in "!"

_KEPT = {"font-weight", "font-style", "font-size", "text-decoration", "vertical-align", "white-space"}
_KEPT |= {"text-decoration-line", "display", "visibility", "mso-hide"}
# These need siblings or children that have not been read yet, or take quadratic time.
_LOOKS_AROUND = re.compile(r":(?:last|only|nth-last|empty|has)|-of-type|~(?!=)", re.I)


class Node:
    """An element's place in the page, which selectors are matched against."""

    def __init__(self, tag: str, attributes: dict[str, str], parent: "Node | None") -> None:
        previous = parent._last_child if parent else None
        self._last_child: Any = None
        self.attributes = attributes
        self.wrapper: Any = cssselect2.ElementWrapper(
            Element(tag, attributes),
            parent.wrapper if parent else None,
            previous.index + 1 if previous else 0,
            previous,
            in_html_document=True,
        )
        if parent:
            parent._last_child = self.wrapper


class Stylesheet:
    def __init__(self) -> None:
        self._matcher = cssselect2.Matcher()

    def add(self, css: str) -> None:
        for rule in _screen_rules(tinycss2.parse_stylesheet(css)):
            if declarations := _declarations(rule.content):
                for selector in _selectors(rule.prelude):
                    self._matcher.add_selector(selector, declarations)

    def declarations(self, node: Node) -> Declarations:
        found: Declarations = {}
        for _, _, pseudo_element, declarations in self._matcher.match(node.wrapper):
            if not pseudo_element:
                found |= declarations
        if style := node.attributes.get("style"):
            found |= _declarations(style)
        return found | {name[:-1]: value for name, value in found.items() if name.endswith("!")}


def is_for_screens(media: str) -> bool:
    """Returns whether a wide screen meets the media query. What only print or phones hide is not private."""
    queries = media.strip().lower().split(",")
    return any(not re.search(r"print|speech|max-|not |prefers-|portrait", query) for query in queries)


def _screen_rules(rules: list[Any]) -> Iterator[Any]:
    waiting = rules[::-1]
    while waiting:
        rule = waiting.pop()
        if rule.type == "qualified-rule":
            yield rule
        elif _is_group(rule) and is_for_screens(tinycss2.serialize(rule.prelude)):
            waiting += tinycss2.parse_rule_list(rule.content)[::-1]


def _is_group(rule: Any) -> bool:
    return rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and bool(rule.content)


def _selectors(prelude: list[Any]) -> list[Any]:
    try:
        if not _LOOKS_AROUND.search(tinycss2.serialize(prelude)):
            return list(cssselect2.compile_selector_list(prelude))
    except (cssselect2.SelectorError, RecursionError):
        pass  # a browser too skips a rule that it cannot read
    return []


def _declarations(css: str | list[Any]) -> Declarations:
    return {
        found.lower_name.removesuffix("-line") + "!" * found.important: tinycss2.serialize(found.value)
        .strip()
        .lower()
        for found in tinycss2.parse_blocks_contents(css)
        if found.type == "declaration" and found.lower_name in _KEPT
    }
