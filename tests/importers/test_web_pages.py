import html
from pathlib import Path

import pytest
from rulekeeper.importers import import_document
from support.documents import Result, archive


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<meta charset="windows-1252"><p>Mêlée: don’t.</p>'.encode("cp1252")
    assert Result("old.html", page).texts == ["Mêlée: don’t."]


def test_google_docs_zipped_page_brings_its_pictures():
    files = {"Rules.html": '<p>A map.</p><img alt="The ford" src="images/a.png">', "images/a.png": b"map"}
    result = Result("Rules.zip", archive(files), target="ford.md")
    assert result.pictures == {"ford-pictures/1.png": b"map"}
    assert "![The ford](ford-pictures/1.png)" in result.markdown


def test_only_pictures_in_the_pages_own_folder_are_read(tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "private.png").write_bytes(b"private")
    (tmp_path / "saved/my map.png").write_bytes(b"map")
    (tmp_path / "saved/notes.txt").write_bytes(b"notes")
    sources = ["../private.png", (tmp_path / "private.png").as_posix(), "notes.txt", "my%20map.png"]
    page = tmp_path / "saved/page.html"
    page.write_text("<p>Maps.</p>" + "".join(f'<p><img src="{source}"></p>' for source in sources))
    assert list(import_document(page, Path("maps.md")).pictures.values()) == [b"map"]


@pytest.mark.parametrize("address", ["javascript:steal()", " JaVa\tScript:steal()", "file:///c:/notes.txt"])
def test_a_link_that_would_run_or_open_a_local_file_keeps_only_its_words(address):
    result = Result("page.html", f'<p>Press <a href="{address}">this</a>.</p>')
    assert result.markdown.endswith("\nPress this.\n")


def test_text_after_an_unclosed_comment_is_listed():
    result = Result("page.html", "<p>Run.</p><!-- Hide.")
    assert (result.texts, result.codes) == (["Run."], ["import-hidden-text"])


def test_emphasis_inside_a_word_or_beside_punctuation_survives():
    result = Result("page.html", '<p>A <b>"big"</b>gun<i>(s)</i><b> and</b><b><i> 2*</i></b>D6.</p>')
    assert result.texts == ['A "big"gun(s) and 2*D6.']


@pytest.mark.parametrize(
    ("page", "items"),
    [
        ('<ol><li>Aim.</ol><p>Wait.</p><ol start="3"><li>Fire.</ol>', ["1. Aim.", "Wait.", "3. Fire."]),
        ('<ol><li value="7">Aim.<li>Fire.</ol>', ["7. Aim.", "8. Fire."]),
        ('<ol start="1" reversed><li>Aim.<li>Fire.</ol>', ["1. Aim.", "0. Fire."]),
        ('<ol type="a" start="3"><li>Aim.<li>Fire.</ol>', ["c) Aim.", "d) Fire."]),
    ],
)
def test_a_list_has_the_numbers_that_the_page_shows(page, items):
    assert [line for line in Result("a.html", page).markdown.splitlines()[3:] if line] == items


@pytest.mark.parametrize(
    "item", ["About: 6 inches", "Amends: nothing", "Also: run", "Aid: yes", "![[Fear]] it"]
)
def test_imported_text_is_never_a_detail_or_an_embed(item):
    result = Result("a.html", f"<h1>Moves</h1><h2>Leap</h2><ul><li>Cost: one<li>{item}</ul>")
    assert result.texts[-1].removeprefix("• ") == item
    assert "- A" not in result.markdown
    assert "[[" not in result.markdown


@pytest.mark.parametrize(
    "typed",
    [
        "{{wide",
        "{% hint %}",
        "{% include a.md %}",
        "{{ site.url }}",
        r"$\frac{a}{b}$",
        "export const a = 1",
        "import 'wine'",
        ": cheap",
        '--8<-- "a.md"',
        "Roll :material-dice: now.",
    ],
)
def test_another_tools_markup_stays_text(typed):
    result = Result("a.html", f"<p>Before it.</p><p>{html.escape(typed)}</p><p>After.</p>")
    assert (result.texts, result.reading_problems) == (["Before it.", typed, "After."], [])
