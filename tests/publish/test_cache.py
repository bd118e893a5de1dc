"""A cached build, a build on several cores and the live preview all give what a clean build gives."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from rulekeeper.preview.live_site import LiveSite
from rulekeeper.publish.site_folder import MANIFEST
from rulekeeper.publish.tracing import Tracer
from rulekeeper.search import wording
from support.editor import Editor
from support.projects import CONFIGURATION, Project


def clean_build(project, folder):
    """A project in another folder shares no cache."""
    shutil.copytree(project.root, folder, ignore=shutil.ignore_patterns("site"))
    return Project(folder).build("--no-record").built_files()


def differing(files, expected):
    return sorted(path for path in {*files, *expected} if files.get(path) != expected.get(path))


def stale_files(project, folder, seed):
    """Edits at random, and yields each edit after which the cached build differs from a clean one."""
    editor = Editor(project, seed)
    project.build()
    for step in range(len(editor.kinds)):
        edit = editor.edit()
        project.build(*editor.random.choice([[], [], ["--no-record"]]))
        if stale := differing(project.built_files(), clean_build(project, folder / str(step))):
            yield edit.__name__, stale


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_build_equals_a_clean_one_after_any_edit(project, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(wording, "RECORDS_A_BLOCK", 5)
    assert next(stale_files(project, tmp_path, seed), None) is None


@pytest.mark.parametrize("left_out", ["odds.by_rule", "rules", "assets"])
def test_the_random_editor_finds_a_key_that_leaves_something_out(project, tmp_path, monkeypatch, left_out):
    whole = Tracer._hash_of_read
    monkeypatch.setattr(
        Tracer, "_hash_of_read", lambda self, *read: b"?" if read[0] == left_out else whole(self, *read)
    )
    assert next(stale_files(project, tmp_path, 0), None)


@pytest.mark.parametrize("seed", range(10, 12))
def test_the_preview_equals_a_clean_build_after_any_edit(project, tmp_path, monkeypatch, seed):
    editor = Editor(project, seed)
    monkeypatch.chdir(project.build().root)
    live = LiveSite()
    for step in range(len(editor.kinds)):
        edit = editor.edit()
        (live.rebuild if edit in (editor.configure, editor.write_manual) else live.recompile)()
        built = clean_build(project, tmp_path / str(step))
        # All that a preview leaves out is the offline copy.
        expected = {path: without_offline(file) for path, file in built.items() if "offline-" not in path}
        del expected[MANIFEST]
        assert differing({path: without_offline(live.read(path)) for path in expected}, expected) == [], edit


def without_offline(page):
    """Also without the editor's controls, which only a preview has."""
    page = re.sub(rb"<button [^>]*data-(?:edit|set-status)=[^>]*>[^<]*</button>", b"", page)
    lines = re.sub(rb'<div class="rk-rule-foot"[^>]*></div>\n', b"", page).split(b"\n")
    return [line for line in lines if not line.startswith((b'<link rel="manifest"', b'<link rel="apple-'))]


def test_an_edit_renders_only_the_chapters_that_it_reaches(project, monkeypatch):
    project.write("war/a.md", "# A\nOne.").write("war/b.md", "# B\nTwo.").write(
        "war/c.md", "# C\nThree."
    ).build()
    before = {path: os.stat(project.site / path).st_mtime_ns for path in project.built_files()}
    rendered, run = [], Tracer.run
    monkeypatch.setattr(Tracer, "run", lambda *given: rendered.append(result := run(*given)) or result)
    project.write("war/a.md", "# A\nSee [[B]].").build()
    titles = sorted(re.search(r"<title>\s*(\w+)", html)[1] for html, _ in rendered)
    assert [title for title in titles if len(title) == 1] == ["A", "A", "B", "B"]
    assert os.stat(project.site / "r/c/index.html").st_mtime_ns == before["r/c/index.html"]


def test_a_new_spelling_of_a_term_reaches_the_chapters_under_its_glossary(project):
    project.write("war/a.md", "# A\nThe boss shouts.").write(
        "war/glossary.md", "## Leader\nIn charge."
    ).build()
    project.write("war/glossary.md", "## Leader\n- Also: boss\n\nIn charge.").build()
    assert 'data-preview="leader">boss</a>' in project.html("r/a")


def test_a_new_title_reaches_the_history_of_a_rule_that_it_replaced(project):
    project.write("war/a.md", "# A\nOne.").write("war/b.md", "# Before\n- Replaces: [[A]]\n\nText.").build()
    project.write("war/b.md", "# Before\nText.").build()
    assert "No longer replaced by “After”" in project.write("war/b.md", "# After\nText.").build().html("r/a")


def test_a_page_that_was_changed_or_deleted_in_the_site_is_written_again(project):
    expected = project.write("war/a.md", "# A\nOne.").build().built_files()
    (project.site / "r/a/index.html").write_bytes(expected["r/a/index.html"].replace(b"One", b"Six"))
    (project.site / "rules/war/a/index.html").unlink()
    assert differing(project.build().built_files(), expected) == []


def test_a_keepers_template_is_never_skipped(project):
    project.put("mkdocs.yml", CONFIGURATION.replace("material", "{name: material, custom_dir: own}"))
    project.write("war/a.md", "# A\nOne.")
    for words in ("Old news", "Hot news"):
        project.put(
            "own/main.html", f'{{% extends "base.html" %}}{{% block announce %}}{words}{{% endblock %}}'
        )
        assert words in project.build().html("rules/war/a")


@pytest.mark.parametrize("damage", [lambda old: old[: len(old) // 2], lambda old: old.replace(b"a", b"b")])
def test_a_damaged_cache_is_discarded(project, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("RULEKEEPER_CACHE", str(tmp_path / "cache"))
    project.write("war/a.md", "# A\nA rat.\n\n```calculator\nsteps: {a: D6}\nshow: [a]\n```")
    expected = project.build().built_files()
    files = [file for file in (tmp_path / "cache").rglob("*") if file.is_file()]
    assert {"readings", "search", "site", "calculators"} <= {file.parts[-3] for file in files}
    for file in files:
        file.write_bytes(damage(file.read_bytes()))
    assert differing(project.build().built_files(), expected) == []


def test_a_cache_that_cannot_be_written_is_done_without(project, tmp_path, monkeypatch):
    expected = clean_build(Editor(project, 0).project, tmp_path / "clean")
    monkeypatch.setenv("RULEKEEPER_CACHE", str(project.root / "mkdocs.yml/cache"))
    assert differing(project.plain_build().built_files(), expected) == []


BUILD_WITH_WORKERS = """
import os, sys
from rulekeeper import cli
from rulekeeper.runtime import workers as parallel
parallel.start_method, parallel.WORTH_A_WORKER[sys.argv[1]] = lambda: sys.argv[1], 1e-9
os.cpu_count = lambda: 3
# This process takes no job, and may redo none that a worker has failed at.
start = parallel.Jobs._start
def start_and_stand_back(jobs, *given):
    start(jobs, *given)
    jobs._free, jobs._work = iter(()), None
parallel.Jobs._start = start_and_stand_back
sys.exit(cli.main(["build", "--no-record"]))
"""


@pytest.mark.parametrize("method", ["spawn", "fork"] if sys.platform == "linux" else ["spawn"])
def test_workers_give_the_same_bytes_however_python_starts_them(project, tmp_path, method):
    expected = clean_build(Editor(project, 0).project, tmp_path / "clean")
    subprocess.run([sys.executable, "-c", BUILD_WITH_WORKERS, method], cwd=project.root, check=True)
    assert differing(project.built_files(), expected) == []
