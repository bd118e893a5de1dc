"""Whatever a file holds, it is read without a crash, and nothing in it can run."""

from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st
from rulekeeper.model.body import Image, Link
from rulekeeper.read.document import read_document
from support.markdown import FRAGMENTS


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "style", "iframe", "wiki", "raw")
        for name, value in attributes:
            assert not name.startswith("on")
            assert name not in ("href", "src") or not value.lower().startswith("javascript:")


def html_of(body):
    for piece in body:
        if isinstance(piece, Link):
            yield from html_of(piece.label)
        elif isinstance(piece, Image):
            yield f"<img{piece.attributes}>"
        elif isinstance(piece, str):
            yield piece


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_is_read_safely(text):
    document, problems = read_document("a.md", "a.md", text)
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)
    for section in document.sections:
        assert [clause.number for clause in section.clauses] == list(range(1, len(section.clauses) + 1))
        Tags().feed("".join(html_of(section.body)))
