from support.documents import RELATIONSHIPS, Result, paragraph, run, word_file

BOLD = "<w:b/>"
NUMBERING = """
<w:abstractNum w:abstractNumId="1">
  <w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%2)"/></w:lvl>
  <w:lvl w:ilvl="2"><w:numFmt w:val="bullet"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
"""


def test_bold_and_larger_lines_are_headings_under_styled_ones():
    file = word_file(
        paragraph("League", style="Heading1"),
        paragraph(run("Combat", '<w:sz w:val="32"/>')),
        paragraph(run("Char", BOLD), run("ging", BOLD)),
        paragraph("Move ", run("twice", BOLD), "."),
        paragraph(run("Fleeing", "<w:u w:val='single'/>")),
        paragraph(run("Never flee towards an enemy.", BOLD)),
    )
    result = Result("league.docx", file)
    assert result.headings == ["# League", "## Combat", "### Charging", "#### Fleeing"]
    assert "Move **twice**." in result.markdown


def test_automatic_numbers_are_those_that_word_shows():
    items = [
        ("Wade.", 1, 0),
        ("slowly.", 1, 1),
        ("warily.", 1, 1),
        ("Rest.", 0, 0),
        ("Dry.", 1, 0),
        ("Go.", 2, 0),
    ]
    body = [paragraph(text, item=(list_id, depth) if list_id else None) for text, list_id, depth in items]
    result = Result("rivers.docx", word_file(*body, paragraph("Run.", item=(2, 2)), numbering=NUMBERING))
    lines = [line for line in result.markdown.splitlines()[3:] if line]
    assert lines == [
        "4. Wade.",
        "   (i) slowly.",
        "   (ii) warily.",
        "Rest.",
        "5. Dry.",
        "1. Go.",
        "   - Run.",
    ]


def test_a_footnote_stays_with_the_rule_that_cites_it():
    file = word_file(
        paragraph("Rivers", style="Heading1"),
        paragraph("They are slow.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        paragraph("Roads", style="Heading1"),
        paragraph("They are fast."),
        footnotes=f'<w:footnote w:id="2">{paragraph("Unless frozen.")}</w:footnote>',
        header1=paragraph("Draft 3"),
    )
    result = Result("moving.docx", file)
    assert "They are slow.[^1]\n\n[^1]: Unless frozen.\n\n## Roads" in result.markdown
    assert [problem.message for problem in result.problems] == [
        'the page header or footer "Draft 3" was left out'
    ]


def test_a_cell_merged_down_is_in_each_row():
    def row(*cells):
        return "<w:tr>{}</w:tr>".format(
            "".join(f"<w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(text)}</w:tc>" for text, merge in cells)
        )

    rows = [
        row(("Spell", ""), ("Cost", "")),
        row(("Fire", ""), ("2", '<w:vMerge w:val="restart"/>')),
        row(("Ice", ""), ("", "<w:vMerge/>")),
    ]
    result = Result("magic.docx", word_file(f"<w:tbl>{''.join(rows)}</w:tbl>"))
    assert result.tables == [[["Spell", "Cost"], ["Fire", "2"], ["Ice", "2"]]]
    assert result.codes == ["import-merged-cell"]


def test_a_picture_is_saved_beside_the_source_or_listed():
    picture = '<w:r><w:pict><imagedata xmlns="urn:schemas-microsoft-com:vml" r:id="map"/></w:pict></w:r>'
    links = f"""<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
        <Relationship Id="map" Type="{RELATIONSHIPS}/image" Target="media/map.png"/></Relationships>"""
    files = {"word/media/map.png": b"the map", "word/_rels/document.xml.rels": links}
    file = word_file(paragraph("Set up like this."), paragraph(picture), files=files)
    saved = Result("ford.docx", file, target="rules_src/The Ford.md")
    assert saved.pictures == {"the-ford-pictures/1.png": b"the map"}
    assert "![](the-ford-pictures/1.png)" in saved.markdown
    assert Result("ford.docx", file).codes == ["import-picture"]


def test_numbers_come_through_styles_and_overrides_and_skip_hidden_items():
    numbering = f"""{NUMBERING}
    <w:num w:numId="3"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:lvl w:ilvl="0">
      <w:start w:val="7"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
    </w:lvlOverride></w:num>"""
    styles = """
    <w:style w:type="paragraph" w:styleId="Step">
      <w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style>
    <w:style w:type="paragraph" w:styleId="Last"><w:basedOn w:val="Step"/></w:style>"""
    body = [
        paragraph("Aim.", style="Step"),
        paragraph(run("Cheat.", "<w:vanish/>"), style="Step"),
        paragraph("Fire.", style="Last"),
    ]
    result = Result("a.docx", word_file(*body, numbering=numbering, styles=styles))
    assert result.markdown.endswith("\n7. Aim.\n8. Fire.\n")
