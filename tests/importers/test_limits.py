import pytest
from rulekeeper.problems import Refusal
from support.documents import Result, archive, workbook


def with_huge_merge():
    return archive({"xl/worksheets/sheet1.xml": '<mergeCell ref="A1:XFD1048576"/>'})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: "word " * 400_001, "2,000,000 bytes"),
        ("a.txt", lambda: "a\n" * 50_001, "50,000 lines"),
        ("a.html", lambda: b" " * 25_000_001, "25,000,000 bytes"),
        ("a.html", lambda: "<div>" * 201, "200 tags inside one another"),
        ("a.html", lambda: "<br>" * 400_001, "400,000 tags"),
        ("a.txt", lambda: "[quote]" * 201 + "[/quote]", "200 tags inside one another"),
        ("a.html", lambda: "<table><tr><td>a<td colspan=99999>b<tr><td>c", "100 columns"),
        ("a.html", lambda: f"<table><td rowspan=99>{'a' * 30_000}{'<tr><td>b' * 99}<td>", "characters"),
        ("a.csv", lambda: "a,b\n" * 5_001, "5,000 rows"),
        ("a.txt", lambda: ("a|" * 101 + "a\n") * 2, "100 columns"),
        ("a.xlsx", lambda: workbook({"Wide": [range(101)]}), "100 columns"),
        ("a.xlsx", with_huge_merge, "200,000 merged cells"),
        ("a.docx", lambda: archive({"word/document.xml": b" " * 10_000_001}), "bytes of text and formatting"),
        ("a.docx", lambda: archive({"word/a.bin": bytes(100_000_001)}), "100,000,000 bytes when unpacked"),
        ("a.zip", lambda: archive({str(number): "" for number in range(2_001)}), "2,000 files"),
        ("a.docx", lambda: b"not a Word file", "damaged"),
        ("a.xlsx", lambda: archive({"notes.txt": "no workbook"}), "damaged"),
        ("a.odt", lambda: b"", r"Word document \(.docx\)"),
        ("a.txt", lambda: " \n---\n", "no text"),
    ],
)
def test_a_file_that_cannot_be_imported_is_refused_with_the_cause(name, make, cause):
    with pytest.raises(Refusal, match=cause):
        Result(name, make())


def test_a_very_deep_list_still_builds():
    result = Result("a.txt", "\n".join(f"{' ' * depth}- Step {depth}." for depth in range(100)))
    assert (len(result.clauses), result.reading_problems) == (100, [])
