import pytest
from rulekeeper.importers import limits
from rulekeeper.problems import Refusal
from support.documents import Result
from support.pdfs import FILLER, heading, image, pdf, text

PAGES = [
    heading(200, f"Rule {name}") + text(50, 220, FILLER) + text(50, 780, "Club rules") for name in "ABCDE"
]
LOCK = f"/ID [<00> <00>] /Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (pdf(image(0, 0, 600, 800)), "OCR"),
        (pdf(*PAGES, trailer=LOCK), "locked with a password"),
        (pdf(*PAGES)[:60], "damaged"),
        (b"<html>Please log in</html>", "not a PDF"),
        (b"", "damaged"),
        (pdf(""), "no text"),
    ],
    ids=["scanned", "locked", "cut short", "a web page", "empty", "blank"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, told):
    with pytest.raises(Refusal, match=told):
        Result("book.pdf", content)


def test_a_scan_with_recognised_text_is_imported_with_a_warning():
    result = Result(
        "book.pdf", pdf(image(0, 0, 600, 800) + text(50, 200, FILLER, state="3 Tr")), target="a.md"
    )
    assert (result.texts, result.codes, result.pictures) == ([FILLER], ["import-scanned"], {})


def test_a_scanned_or_damaged_page_among_others_is_listed():
    content = pdf(PAGES[0], image(0, 0, 600, 800), PAGES[1]).replace(b"7 0 R]", b"9 0 R]")
    messages = [problem.message for problem in Result("book.pdf", content, target="a.md").problems]
    assert messages == [
        "page 2: the page is only a picture, so any words on it were not read",
        "page 3: the page is damaged",
    ]


@pytest.mark.parametrize(
    ("limit", "what"),
    [
        ("PDF_PAGES", "--pages"),
        ("PDF_BYTES", "bytes"),
        ("PDF_PAGE_CHARACTERS", "page 1"),
        ("PDF_CHARACTERS", "char"),
    ],
)
def test_limits(monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, 4)
    with pytest.raises(Refusal, match=what):
        Result("book.pdf", pdf(*PAGES))


@pytest.mark.parametrize(("pages", "names"), [("2", "B"), ("1-2, 4", "ABD"), ("4-", "DE"), ("5-99", "E")])
def test_pages_chooses_some_and_their_footers_still_go(project, pages, names):
    (project.root / "book.pdf").write_bytes(pdf(*PAGES))
    result = project.run("import", "book.pdf", "--pages", pages)
    assert [name for name in "ABCDE" if f"# Rule {name}" in result.out] == list(names)
    assert "Club rules" not in result.out


@pytest.mark.parametrize(("pages", "code"), [("0", 2), ("3-1", 2), ("one", 2), ("6", 1)])
def test_pages_that_do_not_exist(project, pages, code):
    (project.root / "book.pdf").write_bytes(pdf(*PAGES))
    assert project.run("import", "book.pdf", "--pages", pages).code == code


def test_an_imported_book_builds_with_each_rules_page(project):
    (project.root / "book.pdf").write_bytes(pdf(*PAGES))
    assert project.run("import", "book.pdf", "--to", "rules_src/club").code == 0
    rules = {rule["title"]: rule for rule in project.build().rules().values()}
    assert "page 3" in (project.root / "site" / rules["Rule C"]["permalink"] / "index.html").read_text(
        "utf-8"
    )
