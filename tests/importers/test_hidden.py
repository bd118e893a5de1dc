"""What a document hides is left out and listed, and what it strikes out stays struck."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from support.documents import Result, archive, paragraph, run, word_file, workbook

STYLES = """
<w:style w:type="character" w:styleId="Aside"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Notes"><w:name w:val="Notes"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="More"><w:name w:val="More"/><w:basedOn w:val="Notes"/></w:style>
<w:style w:type="character" w:styleId="Old"><w:name w:val="Old"/><w:rPr><w:strike/></w:rPr></w:style>
"""
HIDDEN = run("Secret", "<w:vanish/>")
CITES = '<w:r><w:rPr>{}</w:rPr><w:footnoteReference w:id="2"/></w:r>'


def assert_left_out_and_listed(result, listed="Secret"):
    assert "Secret" not in result.markdown
    assert any(
        problem.code == "import-hidden-text" and listed in problem.message for problem in result.problems
    )


@pytest.mark.parametrize(
    "hidden",
    [
        paragraph("Run. ", HIDDEN),
        paragraph(run("Secret", '<w:vanish/><w:b/><w:sz w:val="40"/>'), style="Heading1"),
        paragraph(run("Secret", '<w:rStyle w:val="Aside"/>')),
        paragraph("Secret", style="More"),
        paragraph(f'<w:hyperlink w:anchor="a">{HIDDEN}</w:hyperlink>'),
        paragraph("Run.", CITES.format("")),
        f"<w:tbl><w:tr><w:trPr><w:hidden/></w:trPr><w:tc>{paragraph('Secret')}</w:tc></w:tr></w:tbl>",
    ],
)
def test_words_hidden_text(hidden):
    note = f'<w:footnote w:id="2">{paragraph("Fast. ", HIDDEN)}</w:footnote>'
    result = Result("a.docx", word_file(paragraph("Walk."), hidden, styles=STYLES, footnotes=note))
    assert_left_out_and_listed(result)
    assert result.texts[0] == "Walk."


def test_a_footnote_that_only_hidden_text_cites():
    note = f'<w:footnote w:id="2">{paragraph("Secret")}</w:footnote>'
    result = Result("a.docx", word_file(paragraph("Walk.", CITES.format("<w:vanish/>")), footnotes=note))
    assert_left_out_and_listed(result, "a footnote")


def test_words_comments():
    body = paragraph("Walk.", '<w:r><w:commentReference w:id="1"/></w:r>')
    comment = f'<w:comment w:id="1">{paragraph("Secret")}</w:comment>'
    assert_left_out_and_listed(Result("a.docx", word_file(body, comments=comment)))


def test_text_that_turns_its_styles_hiding_off_is_kept():
    file = word_file(paragraph(run("Walk.", '<w:vanish w:val="0"/>'), style="Notes"), styles=STYLES)
    assert Result("a.docx", file).texts == ["Walk."]


@pytest.mark.parametrize("look", ["<w:strike/>", "<w:dstrike/>", '<w:rStyle w:val="Old"/>'])
def test_words_strikes(look):
    title = paragraph(run("Fast", look), " Moves", style="Heading1")
    result = Result(
        "a.docx", word_file(title, paragraph("You may ", run("not", look), " run."), styles=STYLES)
    )
    assert result.markdown == "# ~~Fast~~ Moves\n\nYou may ~~not~~ run.\n"


def test_a_simple_field_gives_its_result():
    field = f'<w:fldSimple w:instr="SEQ Table">{run("42")}</w:fldSimple>'
    assert Result("a.docx", word_file(paragraph("Use Table ", field, "."))).texts == ["Use Table 42."]


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Secret",
        '<span style="DISPLAY: none !important">Secret</span>',
        '<div style="visibility:hidden"><table><tr><td>Secret</table><ul><li>Secret</ul></div>',
        '<span style="mso-hide:all">Secret</span>',
        '<p class="gm">Secret</p><style>/* notes */ .gm { display: none }</style>',
        '<style>@media screen { #gm > p, x { display: none } }</style><div id="gm"><p>Secret</div>',
        '<style>.gm { display: none !important }</style><p class="gm" style="display:block">Secret</p>',
        '<link rel="stylesheet" href="files/site.css?v=2"><p class="gm">Secret</p>',
        '<p>Go.<a href="#cmnt1">[a]</a></p><div><p><a id="cmnt1">[a]</a>Secret</p><p>Secret</p></div>',
    ],
)
def test_a_pages_hidden_text(hidden):
    files = {"a.html": f"<p>Walk.</p>{hidden}<p>Run.</p>", "files/site.css": ".gm{display:none}"}
    result = Result("a.zip", archive(files))
    assert_left_out_and_listed(result)
    assert (result.texts[0], result.texts[-1]) == ("Walk.", "Run.")


@pytest.mark.parametrize(
    "css",
    [
        "@media print { i { color: red } p { display: none } }",
        "p { display: none } p.on { display: block }",
        "p::before { display: none } body { display: none } div p { display: none }",
    ],
)
def test_text_that_a_screen_shows_is_kept(css):
    assert Result("a.html", f'<style>{css}</style><body><p class="on">Walk.</p>').texts == ["Walk."]


def test_hidden_rows_columns_and_items_of_a_page_leave_no_gap():
    page = """<style>tr > :nth-child(2) { display: none }</style><ol><li>Aim.<li hidden>Secret<li>Fire.</ol>
        <table><tr><th>Gun<th>Secret<th>Cost<tr hidden><td>Secret<tr><td>Bow<td>Secret<td>5</table>"""
    result = Result("a.html", page)
    assert_left_out_and_listed(result)
    assert result.tables == [[["Gun", "Cost"], ["Bow", "5"]]]
    assert "1. Aim.\n2. Fire." in result.markdown


def test_a_workbooks_hidden_rows_columns_cells_sheets_and_comments():
    def edit(book):
        book["Guns"].row_dimensions[3].hidden = True
        book["Guns"].column_dimensions.group("B", "C", hidden=True)
        book["Guns"]["A2"].comment = Comment("Secret", "")
        book["Guns"]["E4"].number_format = ";;;"
        book["Plans"].sheet_state = "veryHidden"

    rows = [["Gun", "Secret", "Secret", "Cost"], ["Bow", 1, 2, 5], ["Secret"], ["Sling", 1, 2, 3, "Secret"]]
    result = Result("a.xlsx", workbook({"Guns": rows, "Plans": [["Secret"]]}, edit))
    assert result.tables == [[["Gun", "Cost"], ["Bow", "5"], ["Sling", "3"]]]
    for listed in ("row 3", "column B", "column C", "cell A2", "cell E4", '"Plans"'):
        assert_left_out_and_listed(result, listed)


def test_a_workbooks_struck_cells():
    def edit(book):
        book["Guns"]["A2"].font = Font(strike=True)
        book["Guns"]["B2"] = CellRichText(TextBlock(InlineFont(strike=True), "55"), " 70")

    result = Result("a.xlsx", workbook({"Guns": [["Gun", "Cost"], ["Bow", 0]]}, edit))
    assert "| ~~Bow~~ | ~~55~~ 70 |" in result.markdown
