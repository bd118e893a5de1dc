from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "importers/cases"
POST = 'Carts\nA cart moves 4" (see page 7).\n'


def test_the_source_goes_alone_to_standard_output(project):
    result = project.put("post.txt", POST).run("import", "post.txt")
    assert (result.code, result.out) == (0, '# Carts\n\nA cart moves 4" (see page 7).\n')
    assert 'post.txt:2: warning: "page 7"' in result.err


@pytest.mark.parametrize(
    ("to", "written"), [("rules_src/new/carts.md",) * 2, ("rules_src/new", "rules_src/new/my-post.md")]
)
def test_to_names_a_file_or_a_folder(project, to, written):
    result = project.put("My Post.txt", POST).run("import", "My Post.txt", "--to", to)
    assert (result.code, result.out) == (0, "")
    assert (project.root / written).read_text("utf-8").startswith("# Carts")
    assert f"(line 3 of {written})" in result.err


@pytest.mark.parametrize("taken", ["carts.md", "carts-pictures/1.png"])
def test_nothing_is_overwritten_or_half_written(project, taken):
    project.put("page.html", '<p>A cart.</p><img src="data:image/png;base64,AAAA">').write(taken, "mine")
    result = project.run("import", "page.html", "--to", "rules_src/carts.md")
    assert result.code == 1
    assert f"rules_src/{taken}:1: error: this already exists" in result.err
    assert [path.read_text() for path in (project.root / "rules_src").rglob("*.*")] == ["mine"]


def test_a_missing_file_and_a_wrong_target_are_told_apart(project):
    assert project.run("import", "absent.txt").code == 1
    assert project.put("post.txt", POST).run("import", "post.txt", "--to", "rules.docx").code == 2


def test_imported_documents_build(project):
    for case in CASES.iterdir():
        if case.suffix != ".md":
            assert project.run("import", str(case), "--to", f"rules_src/{case.stem}").code == 0
    titles = {rule["title"] for rule in project.build().rules().values()}
    assert {"Climbing", "Grappling hooks", "Barbed wire", "Critical hits", "1.1 Night raids"} <= titles
