import contextlib
import csv
import html
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rulekeeper.model.names import clean
from rulekeeper.problems import Refusal
from support.documents import Result, paragraph, run, word_file

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

SIGNS = [
    *"\\`*_[]()<>&#|~^=%{}!?:;.,+-\"'/$@",
    "**",
    "[[",
    "]]",
    "<!--",
    "-->",
    "%%",
    ":::",
    "!!!",
    "```",
    "&amp;",
]
LAYOUT = [
    "\n",
    "\n",
    "\n\n",
    " ",
    "   ",
    "\t",
    " | ",
    "\n- ",
    "\n2. ",
    "\n# ",
    "\n---\n",
    "\n> ",
    ". ",
    ":\n",
]
PHRASES = ["\nQ: ", "\nA: ", "\nExample - ", "\nD6 ", "\n1-3 ", " (2 May 2020)\n", "\n- Status: ", "\n- Id: "]
BBCODE = [
    f"[{end}{tag}]" for tag in ["b", "i", "list", "quote", "code", "table", "tr", "td"] for end in ("", "/")
]
TAGS = ["b", "i", "p", "h2", "ul", "ol", "li", "table", "tr", "td", "pre", "blockquote", "sup", "code", "div"]
HTML = [*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), "<br>", "<td rowspan=2>", "<td colspan=2>"]


def documents(pieces):
    """Text in which every word is different: Word1x, Word2x and so on."""
    drawn = st.lists(st.one_of(st.none(), st.sampled_from(pieces)), max_size=60)
    return drawn.map(lambda parts: " ".join(["Word0x", *(p or f"Word{n}x" for n, p in enumerate(parts, 1))]))


def assert_keeps_every_word(text, result):
    shown = [*result.texts, *(section.title for section in result.sections), str(result.tables)]
    # The pieces of a body hold what is in no clause, such as a diagram.
    shown += [piece for section in result.sections for piece in section.body if isinstance(piece, str)]
    assert set(re.findall(r"Word\d+x", text)) <= set(re.findall(r"Word\d+x", " ".join(shown)))
    assert [problem for problem in result.reading_problems if problem.severity == "error"] == []


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("a.txt", SIGNS + 3 * (LAYOUT + PHRASES)),
        ("a.bbcode", SIGNS + LAYOUT + PHRASES + 3 * [*BBCODE, "[*]"]),
        ("a.html", [html.escape(sign) for sign in SIGNS] + LAYOUT + 3 * HTML),
    ],
    ids=["text", "bbcode", "html"],
)
@seeded
@given(data=st.data())
def test_no_word_of_a_document_is_lost(name, pieces, data):
    text = data.draw(documents(pieces))
    assert_keeps_every_word(text, Result(name, text))


@seeded
@given(documents(SIGNS + LAYOUT + PHRASES), st.sampled_from(["", "<w:b/>", "<w:i/><w:b/>"]))
def test_no_word_of_a_word_file_is_lost(text, look):
    lines = [html.escape(line) for line in text.split("\n")]
    file = word_file(*(paragraph(run(line, look * (index % 2))) for index, line in enumerate(lines)))
    assert_keeps_every_word(text, Result("a.docx", file))


@seeded
@given(documents([*SIGNS, "D6", "1-3", *20 * ["\t", "\t\t", "\n"]]), st.sampled_from(",;\t"))
def test_no_word_of_a_spreadsheet_is_lost(text, separator):
    saved = io.StringIO()
    rows = [[cell.strip() for cell in line.split("\t")] for line in text.split("\n")]
    csv.writer(saved, delimiter=separator).writerows(rows)
    assert_keeps_every_word(text, Result("a.csv", saved.getvalue()))


@seeded
@given(st.lists(st.tuples(st.sampled_from([*SIGNS, " ", "a", "1"]), st.sampled_from("xxbis")), max_size=12))
def test_signs_stay_as_typed_in_any_style(pieces):
    page = "".join(f"<{tag}>{html.escape(piece)}</{tag}>" for piece, tag in pieces)
    live = "".join(piece for piece, tag in pieces if tag != "s" or piece == " ")
    assert Result("a.html", f"<p>so {page}</p>").texts == [clean(f"so {live}")]


@pytest.mark.parametrize("suffix", [".txt", ".bbcode", ".html", ".csv", ".docx", ".xlsx", ".zip"])
@settings(seeded, max_examples=60)
@given(content=st.one_of(st.binary(), st.text()))
def test_any_file_is_imported_or_refused(suffix, content):
    with contextlib.suppress(Refusal):
        assert Result(f"a{suffix}", content).markdown.endswith("\n")
