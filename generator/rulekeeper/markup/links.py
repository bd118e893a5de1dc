"""Guards on markdown-it's link rules: against lost words, and against slowness on unclosed brackets."""

import re
from collections.abc import Callable

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline

from rulekeeper.markup.callouts import line_text

LABEL = re.compile(r"\[([^\[\]]{1,200})\]")
_DEFINITION = re.compile(r"\[([^\[\]]{1,200})\]:\s*(.*)")
_ADDRESS = re.compile(r"<|[./]*[/#]|\S*(?:://|\w\.[a-z]{2})|mailto:")
# A link's text closes within four levels of brackets. Code in it may hold a lone one.
_TEXT = r"(?:[^\[\]`\\]++|\\.|`[^`]{0,200}`|`|\[%s\])*+"
_CLOSED = re.compile(rf"!?\[{_TEXT % (_TEXT % (_TEXT % (_TEXT % '(?!)')))}\]", re.DOTALL)
_MAX_TEXT = 5000

InlineRule = Callable[[StateInline, bool], bool]


def if_closed(rule: InlineRule) -> InlineRule:
    """Tries the rule only where a bracket is closed, since its own search for that is slow."""

    def guarded(state: StateInline, silent: bool) -> bool:
        return bool(_CLOSED.match(state.src, state.pos, state.pos + _MAX_TEXT)) and rule(state, silent)

    return guarded


def link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a link's definition.

    CommonMark hides `[Range]: 24"` as a link's definition. Here it is one only if it is used as one.
    """
    typed = _DEFINITION.match(line_text(state, start))
    if typed and not _ADDRESS.match(typed[2] or line_text(state, start + 1)):
        if "labels" not in state.env:
            uses = re.findall(rf"{LABEL.pattern}(?!:)", state.src)
            state.env["labels"] = set(map(normalizeReference, uses))
        if normalizeReference(typed[1]) not in state.env["labels"]:
            return False
    return reference(state, start, end, silent)
