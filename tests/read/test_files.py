"""Files as people save them, and folders as people arrange them."""

import pytest
from rulekeeper.read.text import MAX_FILE_BYTES

RULE = "---\ntitle: Café\n---\n# Cover\n\n- Status: house\n\n1. Hide — well. ^hide\n"


def problems(project):
    return [(problem.code, problem.file, problem.line) for problem in project.compile().problems]


@pytest.mark.parametrize(
    "saved",
    [
        RULE.encode("utf-8-sig"),
        RULE.replace("\n", "\r\n").encode(),
        RULE.replace("\n", "\r").encode(),
        RULE.replace(" ", "\u00a0").encode(),
        RULE.replace("é", "e\u0301").encode(),
        RULE[:-1].encode(),
    ],
)
def test_marks_and_line_ends_change_nothing(project, saved):
    clean = project.write("a.md", RULE).compile().site.rules["cover"]
    rule = project.write("a.md", saved).compile().site.rules["cover"]
    assert (rule.section, rule.status, rule.trail) == (clean.section, clean.status, clean.trail)


def test_no_break_spaces_make_no_code_and_stay_where_french_wants_them(project):
    source = "# A\n\n____Tirez_: «_feu_»\n\n```calculator\nsteps:\n__a:_D6\nshow:_a\n```"
    html = project.write("a.md", source.replace("_", "\u00a0")).build("--strict").html("r/a")
    assert ">Tirez\u00a0: «\u00a0feu\u00a0»</p>" in html


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 2)])
def test_another_encoding_is_named_with_the_way_out(project, encoding, line):
    [problem] = project.write("a.md", RULE.encode(encoding)).compile().problems
    assert (problem.file, problem.line) == ("rules_src/a.md", line)
    assert "save it as UTF-8" in problem.hint


def test_a_huge_file_is_refused(project):
    assert problems(project.write("a.md", b"x" * (MAX_FILE_BYTES + 1))) == [
        ("file-too-large", "rules_src/a.md", 1)
    ]


@pytest.mark.parametrize(
    "text", ["> " * 200 + "x", "<div>" * 500 + "</div>", "- " * 200 + "x", "*a " * 99 + "b" + "* c" * 99]
)
def test_deep_nesting_is_refused(project, text):
    assert problems(project.write("a.md", f"# A\n\n{text}")) == [("too-deep", "rules_src/a.md", 3)]


def test_a_huge_table_is_refused(project):
    table = "|a" * 100 + "\n" + "|-" * 100 + "\n" + ("|1" * 100 + "\n") * 2100
    assert problems(project.write("a.md", f"# A\n\n{table}")) == [("table-too-large", "rules_src/a.md", 3)]


def test_status_and_credit_are_inherited(project):
    project.write("game/index.md", "---\ntitle: The Game\nstatus: official\nauthor: The club\n---\n")
    project.write("game/book/a.md", "# A\nx\n## B\n- Status: house\n\ny\n### C\nz\n## D\nw")
    rules = project.compile().site.rules
    assert {id: rule.status for id, rule in rules.items()} == {
        "a": "official",
        "b": "house",
        "c": "house",
        "d": "official",
    }
    assert rules["c"].trail == ("The Game", "Book", "A", "B")
    assert (rules["c"].chapter.credit.author, rules["c"].chapter.book.title) == ("The club", "Book")


def test_files_stand_by_order_then_by_number(project):
    for name in ("10-ten", "2-two", "glossary", "zeta"):
        project.write(f"{name}.md", "Text.")
    project.write("first.md", "---\norder: 1\n---\nText.")
    titles = [child.title for child in project.compile().site.root.children]
    assert titles == ["First", "Two", "Ten", "Zeta", "Glossary"]


def test_files_that_would_share_an_address_do_not(project):
    for path in ("gangs/index.md", "gangs/gangs.md", "gangs.md"):
        project.write(path, f"Text of {path}")
    compiled = project.compile()
    assert len({chapter.address for chapter in compiled.site.root.chapters()}) == 3
    [problem] = compiled.problems
    assert (problem.file, "rules_src/gangs would" in problem.message) == ("rules_src/gangs.md", True)


def test_nothing_hidden_private_or_outside_is_published(project, tmp_path):
    (tmp_path / "outside.md").write_text("# Outside\nXYZZY")
    (tmp_path / "outside.png").write_text("XYZZY")
    project.write(".obsidian/note.md", "XYZZY").write("unused.png", b"XYZZY")
    project.write("draft.md", "---\ndraft: true\n---\n# XYZZY\nXYZZY ![](unused.png)")
    project.put("docs/draft.md", "---\ndraft: true\n---\nXYZZY")
    project.write("a.md", "# A <!-- XYZZY -->\nText. <!-- XYZZY -->\n\n![](../../outside.png)")
    for link in ("rules_src/linked.md", "docs/linked.md"):
        (project.root / link).symlink_to(tmp_path / "outside.md")
    assert [code for code, _, _ in problems(project)] == ["outside-project"] * 3
    project.build()
    written = [
        *project.built_files().values(),
        *(f.read_bytes() for f in project.root.glob("rules_src/_history/*")),
    ]
    assert not any(b"xyzzy" in content.lower() for content in written)


def test_a_document_dropped_among_the_sources_is_noticed(project):
    assert problems(project.write("rules.md.txt", "# A\nText.")) == [
        ("not-markdown", "rules_src/rules.md.txt", 1)
    ]


def test_a_table_under_the_limit_is_accepted_however_narrow(project, monkeypatch):
    monkeypatch.setattr("rulekeeper.markup.tables.MAX_TABLE_CELLS", 200)
    table = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 99
    assert problems(project.write("a.md", f"# A\n\n{table}")) == []
    assert problems(project.write("a.md", f"# A\n\n{table}| 3 | 4 |")) == [
        ("table-too-large", "rules_src/a.md", 3)
    ]
