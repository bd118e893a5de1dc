"""The tutorial's steps and the workflow's script, with a bare repository in GitHub's place."""

import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from playwright.sync_api import expect
from support import pdfs
from support.forms import Hands
from support.projects import REPOSITORY, Project


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def remote(tmp_path, monkeypatch):
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nname = Keeper\nemail = keeper@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


def make_a_house_rule(page, url):
    """The tutorial's steps in the browser."""
    hands, words = Hands(page, "touch"), "A model in water moves at half speed, and it cannot run at all."
    drawn = pdfs.heading(60, "Marsh") + pdfs.heading(100, "Wading", 13) + pdfs.lines(50, 120, words)
    page.goto(url)
    hands.press("Keep the rules")
    hands.press("Import a document")
    book = {"name": "book.pdf", "mimeType": "application/pdf", "buffer": pdfs.pdf(drawn)}
    page.get_by_label("PDF, Word").set_input_files(book)
    hands.choose("Game", "A new game")
    hands.type("name", "Fen Fight")
    hands.choose("Standing", "Official rules")
    hands.press_and_wait("Import")
    hands.press("Edit or ask: Wading")
    hands.press("Propose a change")
    hands.type("Clause 1", words.replace("half", "full"))
    hands.choose("Standing", "Agreed: play it from now on")
    hands.press_and_wait("Save")
    expect(page.locator("#wading ins")).to_have_text("full")
    page.goto("about:blank")


def test_the_tutorial_works_as_written(tmp_path, remote, preview, page):
    here = Project(tmp_path)
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (REPOSITORY / "docs/manual/tutorial.md").read_text("utf-8"))
    for command in "".join(blocks).splitlines():
        match shlex.split(command):
            case ["cd", folder]:
                here = Project(here.root / folder)
            case ["git", *arguments]:
                git(here.root, *(str(remote) if word == "ADDRESS" else word for word in arguments))
            case ["rulekeeper", "serve"]:
                make_a_house_rule(page, preview(here).url)
                shutil.rmtree(here.root / "rules_src/lantern-war")
            case [program, *arguments]:
                result = here.run(*arguments)
                assert (program, result.code) == ("rulekeeper", 0)
                assert "warning:" not in result.out + result.err
                assert (here.root / "rules_src/_history").exists() == ("--record" in arguments)
    assert "full speed" in here.rules()["wading"]["text"]
    assert len(list(here.root.glob("rules_src/_history/*.json"))) == 1
    assert ".github/workflows/publish.yml" in git(remote, "ls-tree", "-r", "--name-only", "main")


@pytest.fixture
def runner(tmp_path, remote, monkeypatch):
    """A shallow checkout of a new project, built as the workflow builds it."""
    Project(tmp_path).run("new", "keeper")
    for command in ("init --initial-branch=main", "add .", "commit -m Start", "push ../remote.git main"):
        git(tmp_path / "keeper", *command.split())
    git(tmp_path, "clone", "--depth=1", remote.as_uri(), "runner")
    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    return Project(tmp_path / "runner").build()


def commit_history(runner):
    """The step's exit code, and whether it lets the site be deployed."""
    jobs = yaml.safe_load((runner.root / ".github/workflows/publish.yml").read_bytes())["jobs"]
    script = next(step["run"] for step in jobs["build"]["steps"] if step.get("id") == "history")
    output = runner.root.parent / "output"
    output.write_text("")
    code = subprocess.run(["bash", "-e", "-c", script], cwd=runner.root).returncode
    return code, output.read_text() == "recorded=true\n"


def test_the_history_is_pushed_once_before_deploying(runner, remote):
    assert commit_history(runner) == commit_history(runner.build()) == (0, True)
    assert git(remote, "log", "--format=%s").splitlines() == ["Record the published wording", "Start"]
    assert "rules_src/_history/" in git(remote, "show", "--name-only")


def test_a_run_that_was_overtaken_leaves_deploying_to_the_next(runner, tmp_path):
    git(tmp_path / "keeper", "commit", "--allow-empty", "-m", "A newer edit")
    git(tmp_path / "keeper", "push", "../remote.git", "main")
    assert commit_history(runner) == (0, False)


def test_a_refused_push_fails_the_run(runner, remote):
    git(remote, "config", "receive.hideRefs", "refs/heads/main")
    assert commit_history(runner) == (1, False)


def test_other_branches_and_pull_requests_are_only_checked():
    jobs = yaml.safe_load((REPOSITORY / ".github/workflows/publish.yml").read_bytes())["jobs"]
    default = "format('refs/heads/{0}', github.event.repository.default_branch)"
    assert {name: job["if"] for name, job in jobs.items() if "needs" not in job} == {
        "check": f"github.ref != {default}",
        "build": f"github.ref == {default}",
    }
    assert {job["needs"] for job in jobs.values() if "needs" in job} == {"build"}
    assert jobs["check"]["permissions"] == {"contents": "read"}
    assert jobs["check"]["steps"][-1]["run"] == "rulekeeper check --format github"
