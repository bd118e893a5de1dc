import pytest
from rulekeeper.read.document import read_document


def read(front):
    return read_document("a.md", "rules_src/a.md", f"---\n{front}\n---\nText.\n")


@pytest.mark.parametrize(
    "title", ["40000", "No", "1.10", "Scenario: Ambush", "Ruling #2", "[Draft] rules", "*Stars*"]
)
def test_a_title_is_kept_as_typed(title):
    document, problems = read(f"title: {title}")
    assert (document.title, problems) == (title, [])


@pytest.mark.parametrize("typed", ['"It\'s on"', "'It''s on'", ">\n  It's\n  on", "It's\n  on"])
def test_quoted_and_folded_titles_mean_what_yaml_says(typed):
    assert read(f"title: {typed}")[0].title == "It's on"


def test_two_titles_are_reported_with_both_lines():
    document, [problem] = read("title: One\ntitle: Two")
    assert (document.title, problem.line) == ("One", 3)
    assert "line 2" in problem.message


def test_other_keys_are_ignored_even_if_they_are_not_yaml():
    document, problems = read("tags: [a, b\nnested:\n  title: Inner\ntitle: Outer\nalso:\n  - x\n  - y")
    assert (document.title, document.front.also, problems) == ("Outer", ("x", "y"), [])


@pytest.mark.parametrize(
    "typed", ["draft: true", "Draft: Yes", 'draft: "true" # for now', "title: [\ndraft: true"]
)
def test_a_draft_gives_nothing(typed):
    document, _ = read(typed)
    assert document.front.draft
    assert document.sections == ()


def test_a_draft_stays_one_when_the_closing_line_is_forgotten():
    assert read_document("a.md", "a.md", "---\ndraft: true\n# Secret\nText.\n")[0].front.draft


def test_another_tools_status_only_warns():
    assert [problem.severity for problem in read("status: new")[1]] == ["warning"]


def test_lines_are_counted_from_the_top_of_the_file():
    assert read("title: A")[0].sections[0].clauses[0].line == 4


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ('[2026, "Autumn, late"]', ("2026", "Autumn, late")),
        ("\n  - 2026\n  - Autumn, late # note", ("2026", "Autumn, late")),
        ("2026, Autumn", ("2026", "Autumn")),
        ("[]", ()),
    ],
)
def test_seasons(typed, names):
    front = read(f"title: A\nseasons: {typed}")[0].front
    assert (front.seasons, front.seasons_line) == (names, 3)


def test_a_quoted_value_may_go_on_at_the_margin(project):
    front = "---\ntags:\n  - Spell\ndescription: 'First this.\n\nThen that.'\n{}---\n"
    project.write("hush.md", front.format("") + "# Hush\n\nNo noise.\n")
    project.write("plan.md", front.format("private: true\n") + "# Plan\n\nNot yet.\n")
    assert {id: rule["text"] for id, rule in project.build("--strict").rules().items()} == {
        "hush": "No noise."
    }


@pytest.mark.parametrize("mark", ["private: true", "published: false", "dg-publish: false", "unlisted: true"])
def test_a_draft_stays_one_beside_a_stray_line(project, mark):
    project.write("plan.md", f"---\ntags:\n  - a\nstray line\n{mark}\n---\n# Plan\n\nNot yet.\n")
    assert project.compile().site.rules == {}
