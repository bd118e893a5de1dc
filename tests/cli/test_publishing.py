"""The tutorial's steps and the workflow's script, with a bare repository in GitHub's place."""

import re
import shlex
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest
import yaml
from support.projects import REPOSITORY, Project

STEP = re.compile(
    r"save this as `(?P<path>[^`]+)`:\s+```\w+\n(?P<text>.*?)```|```sh\n(?P<commands>.*?)```", re.S
)


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def remote(tmp_path, monkeypatch):
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nname = Keeper\nemail = keeper@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


def previewed_home_page(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([sys.executable, "-m", "rulekeeper", "serve", "--port", str(port)], cwd=folder)
    try:
        for _ in range(300):
            try:
                return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/").read().decode()
            except OSError:
                time.sleep(0.1)
        raise AssertionError("the preview never answered")
    finally:
        server.terminate()
        server.wait()


def test_the_tutorial_works_as_written(tmp_path, remote):
    here, said = Project(tmp_path), ""
    for step in STEP.finditer((REPOSITORY / "docs/manual/tutorial.md").read_text("utf-8")):
        if step["path"]:
            here.put(step["path"], step["text"])
        for command in (step["commands"] or "").splitlines():
            match shlex.split(command):
                case ["cd", folder]:
                    here = Project(here.root / folder)
                case ["git", *arguments]:
                    git(here.root, *(str(remote) if word == "ADDRESS" else word for word in arguments))
                case ["rulekeeper", "serve"]:
                    assert "Lantern War" in previewed_home_page(here.root)
                case [program, *arguments]:
                    result = here.run(*arguments)
                    assert (program, result.code, "warning:" in result.out + result.err) == (
                        "rulekeeper",
                        0,
                        False,
                    )
                    said += result.out
                    assert (here.root / "rules_src/_history").exists() == ("--record" in arguments)
    assert "Will-o'-the-wisps" in said
    assert {"Wading", "Will-o'-the-wisps"} <= {rule["title"] for rule in here.rules().values()}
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
