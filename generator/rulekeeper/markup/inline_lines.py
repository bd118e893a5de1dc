"""Parses a paragraph's text into tokens that know their lines, which markdown-it gives only to blocks."""

from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType


class _LineCountingState(StateInline):
    line = counted_to = 0

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if self.pos > self.counted_to:
            self.line += self.src.count("\n", self.counted_to, self.pos)
            self.counted_to = self.pos
        token = super().push(ttype, tag, nesting)
        token.map = [self.line, self.line + 1]
        return token


def inline_tokens(text: str, markdown: MarkdownIt, env: EnvType) -> list[Token]:
    """Returns the text's tokens. If it has several lines, markup has a `map` that counts from the first."""
    state = (_LineCountingState if "\n" in text else StateInline)(text, markdown, env, [])
    markdown.inline.tokenize(state)
    for rule in markdown.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens
