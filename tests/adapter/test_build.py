import re

import pytest
from support.projects import CONFIGURATION, mkdocs

DUEL = "# Duel\n- Status: house\n\n1. Roll off.\n\n## Ties\nRoll again."


def menu(html):
    return re.findall(r"<a [^>]*>([^<]*)</a>", re.search(r'<nav class="rk-menu".*?</nav>', html, re.S)[0])


def history(project):
    return sorted(project.root.glob("rules_src/_history/*"))


def test_rules_json(project):
    rule = project.write("war/index.md", "# War").write("war/duel.md", DUEL).build().rules()["ties"]
    assert re.fullmatch(r"r/ties/#v-\w+", rule.pop("quote_url"))
    assert rule == {
        "id": "ties",
        "title": "Ties",
        "trail": ["War", "Duel"],
        "game": "War",
        "status": "house",
        "text": "Roll again.",
        "in_force": True,
        "replaced_by": [],
        "amended_by": [],
        "url": "rules/war/duel/#ties",
        "permalink": "r/ties/",
    }


def test_mkdocs_builds_the_same_site_and_records_nothing(project):
    project.write("war/duel.md", DUEL)
    assert mkdocs(project, "build", "--strict").returncode == 0
    theirs = project.built_files()
    assert history(project) == []
    assert project.plain_build().built_files() == theirs


def test_mkdocs_shows_problems_without_a_traceback(project):
    result = mkdocs(project.write("a.md", "# A\n- Status: hose"), "build")
    assert (result.returncode, "rules_src/a.md:2: error" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("path", "text", "flag", "place"),
    [
        ("rules_src/b.md", "# B\n- Status: hose", "--no-record", "rules_src/b.md:2"),
        ("rules_src/b.md", "# B\n[[Gone]]", "--strict", "rules_src/b.md:2"),
        ("rules_src/b.md", "# B\nNew.", "--locked", "rules_src/_history:1"),
        ("docs/b.md", "# B\n\n[x](gone.md)", "--strict", "docs/b.md:3"),
        ("docs/rules/index.md", "Mine.", "--strict", "docs/rules/index.md:1"),
    ],
)
def test_a_failed_build_changes_nothing(project, path, text, flag, place):
    before = project.write("war/duel.md", DUEL).build().built_files(), history(project)
    result = project.put(path, text).write("war/duel.md", DUEL.replace("again", "twice")).run("build", flag)
    assert (result.code, place in result.err) == (1, True)
    assert (project.built_files(), history(project)) == before
    assert sorted(path.name for path in project.root.iterdir()) == ["docs", "mkdocs.yml", "rules_src", "site"]


def test_the_sources_cannot_be_the_output(project):
    project.write("a.md", DUEL).put("mkdocs.yml", f"{CONFIGURATION}site_dir: rules_src\n")
    assert project.run("build").code == 1
    assert (project.root / "rules_src/a.md").exists()


def test_navigation_is_generated_and_opens_along_the_way(project):
    project.write("war/duel.md", DUEL).write("peace/talk.md", "# Talk\nx").put(
        "docs/about.md", "# About"
    ).build()
    assert [t for t in menu(project.html("rules/war/duel")) if t in ("Talk", "Duel", "Peace", "About")] == [
        "Peace",
        "Duel",
        "About",
    ]
    assert "rules/war/duel/" in (project.site / "sitemap.xml").read_text()


def test_the_keepers_nav_palette_and_overrides_apply(project):
    theme = "{name: material, custom_dir: overrides, palette: {primary: teal}}"
    nav = "nav:\n- Fights: rules/war/duel.md\n- rules/peace/\n- Start: index.md\n"
    project.put("mkdocs.yml", CONFIGURATION.replace("material", theme) + nav)
    project.put(
        "overrides/main.html",
        '{% extends "base.html" %}{% block announce %}Hi {{ page.title }}{% endblock %}',
    )
    project.put("docs/index.md", "[Ties](rules/war/duel.md#ties)")
    project.write("war/duel.md", DUEL).write("peace/talk.md", "# Talk\nx").build("--strict")
    html = project.html("rules/peace/talk")
    assert [title for title in menu(html) if title in ("Fights", "Peace", "Talk", "Start")] == [
        "Fights",
        "Peace",
        "Talk",
        "Start",
    ]
    assert all(part in html for part in ('data-md-color-primary="teal"', "Hi Talk", "rulekeeper.css"))
    assert 'href="rules/war/duel/#ties"' in project.html("")


def test_a_hostile_title_stays_text_in_every_file(project):
    title = "</title><img src=x onerror=alert(1)>\"'"
    project.write("war/index.md", f"---\ntitle: {title}\nauthor: {title}\n---\n# `{title}`\n`{title}`")
    project.write("war/a.md", f"# A\n[[{title}]]\n## `{title}` too\nx").build()
    pages = [content for path, content in project.built_files().items() if path.endswith((".html", ".xml"))]
    assert sum(b"onerror" in page for page in pages) > 3
    assert not any(b"<img src=x" in page for page in pages)


def test_the_manual_can_hold_a_calculator(project):
    project.put(
        "docs/odds.md",
        "---\ntitle: Odds\n---\nBefore.\n\n```calculator\nid: one\nsteps: {a: D6}\nshow: [a]\n```\nAfter.",
    )
    html = project.build("--strict").html("odds")
    assert html.index("Before.") < html.index('data-calculator="one"') < html.index("After.")


@pytest.mark.parametrize("command", ["rulekeeper", "mkdocs"])
def test_a_site_that_cannot_be_written_is_a_message(project, command):
    project.write("a.md", DUEL).put("site", "a file")
    err = mkdocs(project, "build").stderr if command == "mkdocs" else project.run("build").err
    assert ("[cannot-write]" in err, "Traceback" in err, history(project)) == (True, False, [])


def test_a_faulty_template_is_named_with_its_line(project):
    project.put("mkdocs.yml", CONFIGURATION.replace("material", "{name: material, custom_dir: own}"))
    assert project.put("own/main.html", "a\n{% if %}").run("build").err.startswith("own/main.html:2: error")


def test_a_history_outside_the_project_is_neither_read_nor_written(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.root / "rules_src/_history").symlink_to(tmp_path / "elsewhere")
    result = project.write("a.md", DUEL).run("build")
    assert (result.code, "[outside-project]" in result.err, history(project)) == (1, True, [])


def test_a_site_without_a_home_page_is_warned_of(project):
    (project.root / "docs/index.md").unlink()
    assert "docs/index.md" in project.run("check").out


def test_a_bad_setting_is_placed_in_the_configuration_whatever_its_name(project):
    (project.root / "mkdocs.yml").unlink()
    result = project.put("mkdocs.yaml", f"site_dir: rules_src\n{CONFIGURATION}").run("build")
    assert result.err.startswith("mkdocs.yaml:1: error: Config value 'site_dir'")
    (project.root / "mkdocs.yaml").rename(project.root / "club.yml")
    assert "club.yml:1: error: Config value" in mkdocs(project, "build", "-f", "club.yml").stderr
