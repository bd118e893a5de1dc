"""The manual's examples work, and it explains every problem that a command can report."""

import ast
import re
import shlex

import pytest
from markdown_it import MarkdownIt
from support.projects import REPOSITORY

MANUAL = REPOSITORY / "docs/manual"
# Where the code stands among the arguments of each call that makes a problem.
CODE_AT = {
    "warn": 0,
    "error": 0,
    "say": 0,
    "mistake": 0,
    "Unsuitable": 0,
    "PastLimit": 0,
    "Problem": 1,
    "refuse": 1,
    "Miss": 2,
}


def blocks(page, language):
    tokens = MarkdownIt().parse((MANUAL / page).read_text("utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info.startswith(language)]


def codes_in(node):
    if isinstance(node, ast.Call):
        at = CODE_AT.get(getattr(node.func, "attr", None) or getattr(node.func, "id", None))
        if at is not None and at < len(node.args) and isinstance(node.args[at], ast.Constant):
            yield node.args[at].value
    elif isinstance(node, ast.Constant) and re.fullmatch(r"import-[a-z-]+", str(node.value)):
        yield node.value


def test_every_problem_code_is_explained_and_none_that_has_gone():
    sources = [file.read_text("utf-8") for file in (REPOSITORY / "generator").rglob("*.py")]
    used = {code for source in sources for node in ast.walk(ast.parse(source)) for code in codes_in(node)}
    first_cells = re.findall(r"^\| (`.*?) \|", (MANUAL / "problems.md").read_text("utf-8"), re.MULTILINE)
    explained = set(re.findall("`(.*?)`", " ".join(first_cells)))
    assert used - explained == set()
    assert [code for code in explained if not any(f'"{code}"' in source for source in sources)] == []


@pytest.mark.parametrize("page", ["writing.md", "roll-tables.md", "calculators.md"])
def test_an_example_source_builds_and_the_commands_beside_it_run(project, page):
    (source,) = blocks(page, "markdown")
    project.write("skirmish/combat.md", source).build("--strict")
    assert re.search("data-roll-table|data-calculator", project.html("rules/skirmish/combat"))
    for line in "".join(blocks(page, "sh")).splitlines():
        assert project.run(*shlex.split(line)[1:]).code == 0


@pytest.mark.parametrize("page", ["commands.md", "appearance.md", "editing.md"])
def test_example_settings_build(project, page):
    project.write("skirmish/index.md", "# Skirmish\n\nFight.\n").put("docs/club.css", "")
    project.put("docs/club.png", b"")
    usual = (project.root / "mkdocs.yml").read_text("utf-8")
    assert blocks(page, "yaml")
    for settings in blocks(page, "yaml"):
        project.put("mkdocs.yml", usual + settings).build("--strict")


def test_the_example_of_amendments_reads_as_the_manual_says(project):
    (source,) = blocks("amendments.md", "markdown")
    rules = project.write("skirmish/combat.md", source).build("--strict").rules()
    assert rules["disarm"]["text"].split("\n")[1:] == [
        "On a 5+ they drop one weapon.",
        "A shield cannot be knocked away.",
    ]
    assert rules["boltgun"]["text"] == "Boltgun | 2 | 70"
    assert 'data-clause="2a"' in project.html("rules/skirmish/combat")


def test_the_cookbook_shows_each_calculator_live_with_its_source(shipped):
    page = shipped.html("manual/cookbook")
    assert page.count("data-calculator=") == len(blocks("cookbook.md", "calculator")) >= 8
    assert "count(reroll(shots D6" in page
