"""Fenced code. CommonMark lets a fence that is never closed swallow every later rule; here it ends sooner."""

import re
from difflib import get_close_matches

from markdown_it.rules_block import StateBlock, fence
from markdown_it.token import Token

from rulekeeper.markup.callouts import line_text

_OPENER = re.compile(r"`+|~+")
_HEADING = re.compile(r"#{2,6} ")  # one # starts a comment in a calculator
_DIVIDER = re.compile(r"~{5,}")
_SHOWN_AS_TEXT = ("ad-", "statblock")  # Obsidian's plugins use fences for callouts and creatures


def bounded_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a code fence.

    An unclosed fence ends at the next heading or fence. A row of tildes that is none is a ruled line.
    """
    if not fence(state, start, end, True):
        return False
    if silent:
        return True
    is_closed, stop, heading = _extent(state, start, end)
    is_divider = bool(_DIVIDER.fullmatch(line_text(state, start)))
    if is_divider and (heading or not is_closed):
        token = state.push("hr", "hr", 0)
        state.line = start + 1
        token.map = [start, state.line]
    else:
        fence(state, start, stop if is_closed else heading or stop, False)
        token = state.tokens[-1]
    token.meta["unclosed"] = not is_closed
    return True


def _extent(state: StateBlock, start: int, end: int) -> tuple[bool, int, int | None]:
    """Whether the fence is closed, the line after it, and the first heading inside it."""
    marks = _OPENER.findall(line_text(state, start))[0]
    heading = None
    for line in range(start + 1, end):
        text = line_text(state, line)
        if text and state.sCount[line] < state.blkIndent:
            return False, line, heading
        if text.startswith(marks) and not state.is_code_block(line):
            info = text.lstrip(marks[0])
            if not info:
                return True, line + 1, heading
            if marks[0] not in info:
                return False, line, heading
        if not heading and state.sCount[line] == 0 and _HEADING.match(text):
            heading = line
    return False, end, heading


def is_calculator(token: Token) -> bool:
    return token.info.strip().lower() == "calculator"


def is_nearly_calculator(token: Token) -> bool:
    words = re.findall(r"\w+", token.info.lower())[:2]
    return "calc" in words or bool(get_close_matches("calculator", words[:1], cutoff=0.8))


def shows_an_example(token: Token) -> bool:
    """Whether the token is surely meant as code, in which a comment's marks are only shown."""
    if token.type != "fence" or token.meta["unclosed"] or is_calculator(token):
        return False
    if token.info.strip().startswith(_SHOWN_AS_TEXT):
        return False
    return bool(token.info.strip()) or not _DIVIDER.fullmatch(token.markup)
