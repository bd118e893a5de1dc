"""Choosing rules by the first character gives the tokens that trying each in turn does."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from rulekeeper.markup.dispatch import dispatch_by_first_character
from rulekeeper.markup.parser import configured_markdown
from rulekeeper.markup.raw_html import closed_tags
from support.markdown import FRAGMENTS

PLAIN, FAST = configured_markdown(), configured_markdown()
dispatch_by_first_character(FAST)


def tokens(markdown, text):
    env = {"closed": closed_tags(text), "lines": range(text.count("\n") + 2)}
    return [token.as_dict() for token in markdown.parse(text, env)]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text(text):
    assert tokens(FAST, text) == tokens(PLAIN, text)


def test_every_construct():
    text = (Path(__file__).parents[1] / "cases/sources.txt").read_text("utf-8")
    assert tokens(FAST, text) == tokens(PLAIN, text)
