"""`check`, `build`, `serve` and MkDocs' own commands are one build."""

import json
import subprocess

import pytest
from rulekeeper.cli import main
from rulekeeper.preview.live_site import LiveSite
from support.projects import CONFIGURATION, mkdocs

OWN_TEMPLATES = CONFIGURATION.replace("material", "{name: material, custom_dir: own}")
ON_OUR_PAGES = (
    '{% extends "base.html" %}{% block announce %}{{ a.b if page and "duel" in page.url }}{% endblock %}'
)
SNIPPETS = f"{CONFIGURATION}markdown_extensions:\n- pymdownx.snippets: {{check_paths: true}}\n"


@pytest.fixture
def club(project):
    return project.write("war/duel.md", "# Duel\nRoll off.")


def records(project):
    return list(project.root.glob("rules_src/_history/*.json"))


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"docs/search.md": "# Search"}, "docs/search.md:1"),
        ({"docs/rules.json": "{}"}, "docs/rules.json:1"),
        ({"docs/offline-worker.js": ""}, "docs/offline-worker.js:1"),
        ({"docs/a.md": "# A\n<!-- one\ntwo -->\n\n[x](gone.md)"}, "docs/a.md:5"),
        ({"docs/a.md": b"\xff"}, "docs/a.md:1"),
        ({"docs/a.md": '--8<-- "gone.md"', "mkdocs.yml": SNIPPETS}, "docs/a.md:1"),
        ({"mkdocs.yml": f"{CONFIGURATION}nav: [index.md, gone.md]"}, "mkdocs.yml:5"),
        ({"mkdocs.yml": OWN_TEMPLATES, "own/main.html": ON_OUR_PAGES}, "own/main.html:1"),
        ({"site": "a file"}, "site:1"),
    ],
)
def test_check_finds_what_stops_a_build(club, files, place):
    for path, content in files.items():
        club.put(path, content)
    before = sorted(club.root.rglob("*"))
    check, build = club.run("check", "--strict"), club.run("build", "--strict", "--record")
    assert (check.code, build.code, check.out) == (1, 1, build.err)
    assert check.out.startswith(place)
    assert sorted(club.root.rglob("*")) == before


def test_strict_in_the_settings_applies_to_check(club):
    club.put("mkdocs.yml", f"{CONFIGURATION}strict: true").write("a.md", "# A\n[[Gone]]")
    assert (club.run("check").code, club.run("build").code) == (1, 1)


def test_the_preview_has_the_problems_of_a_check(club, monkeypatch):
    monkeypatch.chdir(club.put("docs/search.md", "[x](gone.md)").root)
    live = LiveSite()
    club.write("war/duel.md", "# Duel\n[[Gone]]")
    live.recompile()
    checked = json.loads(club.run("check", "--format", "json").out)
    assert [p.code for p in live.built.problems] == [p["code"] for p in checked] != []


@pytest.mark.parametrize("flags", [[], ["--no-record"]])
def test_a_trial_build_records_nothing_and_ends_by_saying_how(club, flags):
    assert club.run("build", *flags).err.endswith("rulekeeper build --record\n")
    assert records(club) == []
    assert "--record" not in club.run("build", "--record").err + club.run("build", *flags).err
    assert len(records(club)) == 1


def test_mkdocs_build_ends_by_saying_how_to_record(club):
    assert mkdocs(club, "build").stderr.endswith("rulekeeper build --record\n")


def test_recording_cannot_be_both_asked_for_and_ruled_out(club):
    assert [club.run("build", "--record", flag).code for flag in ("--no-record", "--locked")] == [2, 2]


def test_gh_deploy_records_and_deploys_the_site(club, tmp_path):
    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=club.root, check=True, capture_output=True).stdout

    git("init", "--bare", "../remote.git")
    for command in (
        "init",
        "config user.name K",
        "config user.email k@example.org",
        "remote add origin ../remote.git",
    ):
        git(*command.split())
    mkdocs(club, "gh-deploy").check_returncode()
    assert len(records(club)) == 1
    assert b"Roll off." in git("--git-dir=../remote.git", "show", "gh-pages:r/duel/index.html")
    club.build()  # gh-deploy has left a file of its own in the site


HOOK = """
from pathlib import Path
def on_config(config): config.site_name += "!"
def on_post_page(html, **given): return html + "<!-- signed -->"
def on_post_build(config): Path(config.site_dir, "a.txt").rename(Path(config.site_dir, "count.txt"))
"""


def test_other_plugins_run_once_and_alike_under_both_commands(club):
    club.put("mkdocs.yml", f"{CONFIGURATION}hooks: [hook.py]").put("hook.py", HOOK).put("docs/a.txt", "1")
    mkdocs(club, "build").check_returncode()
    theirs = club.built_files()
    assert theirs == club.plain_build().built_files()
    assert (theirs["count.txt"], theirs["rules/war/duel/index.html"].count(b"signed")) == (b"1", 1)
    assert "Club rules!<" in club.html("r/duel")


def test_the_starter_builds_alike_on_properdocs(tmp_path, project):
    project.root = tmp_path / "starter"
    project.site = project.root / "site"
    main(["new", str(project.root)])
    mkdocs(project, "build", "--strict", program="properdocs").check_returncode()
    theirs = project.built_files()
    ours = project.plain_build().built_files()
    # The offline listings are named by the pages' hashes, and a page names its generator.
    assert all(path.startswith("offline-copy/files-") for path in theirs.keys() ^ ours.keys())
    assert all(
        theirs[path] == ours[path] for path in ours if path.startswith(("r/", "search/", "rules.json"))
    )
    assert b"Taking a shot" in theirs["rules/lantern-war/shooting/index.html"]


def test_comments_and_drafts_in_docs_reach_no_file(club):
    club.put(
        "docs/a.md",
        "---\ntitle: Open %%zqhush%%\n---\n<!-- zqhush\n-->\n\n"
        "```calculator\nsteps: {a: D6}\nshow: [a]\n```\n\nEnd%%zqhush%%.",
    )
    club.put("docs/b.md", "---\npublished: false\n---\nzqhush").put("docs/_drafts/c.md", "zqhush")
    club.put("docs/d/index.md", "---\ndraft: true\n---\n").put("docs/d/e.txt", "zqhush").build()
    assert [path for path, content in club.built_files().items() if b"zqhush" in content] == []
    assert club.html("a").index("data-calculator=") < club.html("a").index("End.")
