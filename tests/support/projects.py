"""Projects on disk, and the real commands run in them."""

import contextlib
import io
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
from rulekeeper.cli import main
from rulekeeper.cli.loading import open_here

REPOSITORY = Path(__file__).parents[2]
CONFIGURATION = """\
site_name: Club rules
site_url: https://example.org/club/rules/
theme: material
plugins: [rulekeeper]
"""


@dataclass
class Result:
    code: int
    out: str
    err: str


class Project:
    def __init__(self, root):
        self.root = root
        self.site = root / "site"

    def put(self, path, content):
        """Writes any file of the project. Text is dedented."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return self

    def write(self, path, content):
        """Writes a rule source."""
        return self.put(f"rules_src/{path}", content)

    def run(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.chdir(self.root), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                code = main(list(arguments))
            except SystemExit as stop:
                code = stop.code
        return Result(code, out.getvalue(), err.getvalue())

    def build(self, *arguments):
        """Builds and records, unless the arguments say otherwise."""
        recording = [] if {"--no-record", "--locked"}.intersection(arguments) else ["--record"]
        return self.plain_build(*recording, *arguments)

    def plain_build(self, *arguments):
        """`rulekeeper build` as typed, which records nothing by itself."""
        result = self.run("build", *arguments)
        assert result.code == 0, result.err
        return self

    def compile(self):
        """Gives `.site` and `.problems`."""
        with contextlib.chdir(self.root):
            return open_here()[1]

    def html(self, address):
        return (self.site / address / "index.html").read_text("utf-8")

    def rules(self):
        """The built rules.json, by id."""
        return {rule["id"]: rule for rule in json.loads((self.site / "rules.json").read_bytes())["rules"]}

    def built_files(self):
        files = (path for path in self.site.rglob("*") if path.is_file())
        return {path.relative_to(self.site).as_posix(): path.read_bytes() for path in files}


def mkdocs(project, *arguments, program="mkdocs"):
    command = [sys.executable, "-m", program, *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=False)


def new_project(root):
    (root / "rules_src").mkdir(parents=True)
    return Project(root).put("mkdocs.yml", CONFIGURATION).put("docs/index.md", "# Our club\n")


@pytest.fixture
def project(tmp_path):
    return new_project(tmp_path / "club")


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    """A copy of this repository's own site, built once. Do not change it."""
    root = tmp_path_factory.mktemp("shipped")
    for folder in ("docs", "rules_src"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    configuration = (REPOSITORY / "mkdocs.yml").read_text("utf-8")
    copy = Project(root).put("mkdocs.yml", f"site_url: https://example.org/club/rules/\n{configuration}")
    return copy.build("--no-record")
