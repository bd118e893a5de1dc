"""Has markdown-it try only the rules that can start with the character at hand, and not each in turn."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_Rules = defaultdict[str, list[Callable[..., bool]]]

# A rule that is not listed is tried everywhere.
_BLOCK_STARTS = {
    "indented_callout": "!?=",
    "fenced_callout": ":",
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+0123456789",
    "footnote_def": "[",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
    "tight_heading": "#",
}
_INLINE_STARTS = {
    "newline": "\n",
    "escape": "\\",
    "backticks": "`",
    "strikethrough": "~",
    "times_sign": "*",
    "emphasis": "*_",
    "wiki_reference": "![",
    "link": "[",
    "image": "!",
    "footnote_ref": "[",
    "autolink": "<",
    "html_inline": "<",
    "entity": "&",
    "bare_address": ":",
    "highlight": "=",
}


def dispatch_by_first_character(markdown: MarkdownIt) -> None:
    """Makes the parser try only the rules that a character can start.

    Call it once all the rules are in place.
    """
    _dispatch(
        markdown.block.ruler, _BLOCK_STARTS, _block, ("", "paragraph", "reference", "blockquote", "list")
    )
    _dispatch(markdown.inline.ruler, _INLINE_STARTS, _inline, ("",))
    # Plain text runs on to where one of those can start, or a link's label can end.
    markdown.inline.terminator_re = re.compile(f"[{re.escape(''.join(_INLINE_STARTS.values()) + ']')}]")


def _dispatch(
    ruler: Ruler[Any], starts: dict[str, str], run: Callable[..., bool], chains: tuple[str, ...]
) -> None:
    names = dict(zip(ruler.getRules(""), ruler.get_active_rules(), strict=True))

    def starting_with(chain: str, character: str) -> list[Callable[..., bool]]:
        return [rule for rule in ruler.getRules(chain) if character in starts.get(names[rule], character)]

    dispatchers = {}
    for chain in chains:
        special = {character: starting_with(chain, character) for character in "".join(starts.values())}
        dispatchers[chain] = [partial(run, defaultdict(starting_with(chain, "a").copy, special))]
    ruler.getRules = dispatchers.__getitem__  # type: ignore[method-assign, assignment]


def _block(rules: _Rules, state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = state.bMarks[start] + state.tShift[start]
    for rule in rules[state.src[first : first + 1]]:  # noqa: SIM110 (a generator would cost what this saves)
        if rule(state, start, end, silent):
            return True
    return False


def _inline(rules: _Rules, state: StateInline, silent: bool) -> bool:
    for rule in rules[state.src[state.pos]]:  # noqa: SIM110
        if rule(state, silent):
            return True
    return False
