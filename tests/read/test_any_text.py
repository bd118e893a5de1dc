"""Whatever a file holds, it is read without a crash, and nothing in it can run."""

from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st
from rulekeeper.model.body import Cell, ClauseSlot, HeadingRow, Html, Image, TableSlot, pieces
from rulekeeper.read.document import read_document
from support.markdown import FRAGMENTS


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "style", "iframe", "wiki", "raw")
        for name, value in attributes:
            assert not name.startswith("on")
            assert name not in ("href", "src") or not value.lower().startswith("javascript:")


def html_of(section, body):
    for piece in pieces(body):
        match piece:
            case ClauseSlot(number):
                clause = section.clauses[int(number) - 1]
                yield f"<{clause.tag}{clause.attributes}>"
                yield from html_of(section, clause.body)
            case TableSlot(index):
                yield from html_of(section, section.tables[index].layout)
            case Image() | Cell() | HeadingRow():
                yield f"<td{piece.attributes}>"
            case Html(html) | str(html):
                yield html


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_is_read_safely(text):
    document, problems = read_document("a.md", "a.md", text)
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)
    for section in document.sections:
        assert [clause.number for clause in section.clauses] == [
            str(n + 1) for n in range(len(section.clauses))
        ]
        Tags().feed("".join(html_of(section, section.body)))
