import pytest

OFFICIAL = "# Disarm\n- Id: old\n\nOne. ^one\n\nTwo."


@pytest.mark.parametrize(("status", "replaced"), [("house", True), ("proposed", False), ("retired", False)])
def test_only_a_rule_in_force_replaces(project, status, replaced):
    project.write("book.md", OFFICIAL).write(
        "house.md", f"# Disarm\n- Status: {status}\n- Replaces: [[Disarm]]\n\nNew."
    )
    compiled = project.compile()
    assert (compiled.site.rules["old"].is_replaced, compiled.problems) == (replaced, [])


def test_replacing_a_clause_leaves_the_rule_standing(project):
    site = (
        project.write("a.md", f"{OFFICIAL}\n# New\n- Replaces: [[old#^one]], and page 4\n\nx").compile().site
    )
    assert [(by.kind, by.by, by.clause) for by in site.rules["old"].displaced] == [("replaces", "new", "1")]
    assert not site.rules["old"].is_replaced


def test_a_cycle_is_an_error_that_names_its_rules(project):
    source = "".join(f"# {a}\n- Replaces: [[{b}]]\n\nText {a}.\n" for a, b in ("AB", "BC", "CA"))
    [problem] = project.write("a.md", source).compile().problems
    assert (problem.severity, problem.code) == ("error", "replacement-cycle")
    assert problem.line in (2, 6, 10)
    assert '"A" replaces "B"' in problem.message or '"A", which replaces "B"' in problem.message


def test_a_broken_replacement_stops_the_build(project):
    [problem] = project.write("a.md", "# A\n- Replaces: [[Nothing]]\n\nx").compile().problems
    assert (problem.severity, problem.line) == ("error", 2)


@pytest.mark.parametrize("name", ["one", "two"])
def test_an_embed_of_either_of_two_replaced_clauses_shows_what_replaces_both(project, name):
    house = "# New\n- Replaces: [[old#^one]], [[old#^two]]\n\nBoth are new."
    project.write("a.md", f"{OFFICIAL} ^two\n\nThree.\n{house}\n# Sheet\n\n![[old#^{name}]]")
    sheet = project.build("--strict").rules()["sheet"]["text"]
    assert ("Both are new." in sheet, "Three." in sheet) == (True, False)
    assert "Both are new." in project.html("r/sheet")
