import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.projects import REPOSITORY, Project

from scripts.pins import pins


@pytest.fixture
def started(tmp_path):
    assert Project(tmp_path).run("new", "our club").code == 0
    return Project(tmp_path / "our club")


def test_the_starter_builds_strictly_and_shows_each_feature(started):
    started.build("--strict")
    page = started.html("r/taking-a-shot")
    assert "club committee" in page
    assert 'data-calculator="shooting-odds"' in page
    assert ">Lit</a>" in page
    assert "<table" in started.html("r/misfires")
    played = started.rules()["taking-a-shot"]
    assert ('within 9"' in played["text"], played["amended_by"]) == (True, ["shorter-shots"])


def test_the_workflows_variables_lead_suggestions_to_the_form(started, monkeypatch):
    monkeypatch.setenv("RULEKEEPER_SITE_URL", "https://club.example.org/rules/")
    monkeypatch.setenv("RULEKEEPER_SUGGEST", "https://github.com/example/rules")
    page = started.build("--strict").html("r/taking-a-shot")
    assert "https://club.example.org/rules/r/taking-a-shot/" in page
    assert "https://github.com/example/rules" in page
    form = yaml.safe_load((started.root / ".github/ISSUE_TEMPLATE/ruling.yml").read_bytes())
    assert {"rule", "link"} <= {field["id"] for field in form["body"]}


def test_nothing_is_written_if_any_file_is_in_the_way(tmp_path):
    result = Project(tmp_path).put("docs/index.md", "mine").run("new", ".")
    assert result.code == 1
    assert "docs/index.md:1: error: this already exists" in result.err
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_a_file_in_place_of_the_folder_is_reported(tmp_path):
    result = Project(tmp_path).put("club", "mine").run("new", "club")
    assert (result.code, "cannot-write" in result.err) == (1, True)


def test_the_project_carries_a_rulekeeper_that_installs_and_starts_the_same_project(started, tmp_path):
    tools = tmp_path / "tools"
    install = ["install", "--no-index", "--no-deps", "--no-compile", "--target", tools]
    requirements = (started.root / ".github/requirements.txt").read_text().splitlines()[-1:]
    subprocess.run([sys.executable, "-m", "pip", *install, *requirements], cwd=started.root, check=True)
    subprocess.run([sys.executable, "-m", "rulekeeper", "new", "../again"], cwd=tools, check=True)

    def files(root):
        return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    assert files(tmp_path / "again") == files(started.root)


@pytest.mark.parametrize("name", ["workflows/publish.yml", "ISSUE_TEMPLATE/ruling.yml"])
def test_this_repository_publishes_in_the_same_way(started, name):
    path = Path(".github", name)
    assert (REPOSITORY / path).read_bytes() == (started.root / path).read_bytes()


def test_the_workflow_installs_the_tested_versions(started):
    requirements = (started.root / ".github/requirements.txt").read_text()
    assert requirements.startswith(pins()), "run: python -m scripts.pins"
    assert all(f"\n{name}==" in requirements for name in ("mkdocs", "mkdocs-material", "markdown", "msgspec"))
    assert "pytest" not in requirements


def test_a_workflow_that_no_longer_records_is_warned_of(started):
    workflow = started.root / ".github/workflows/publish.yml"
    workflow.write_text(workflow.read_text().replace("build --record", "build"))
    assert "[old-workflow]" in started.run("check").out
