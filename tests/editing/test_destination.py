import pytest
from rulekeeper.model.destination import Destination
from support.projects import CONFIGURATION

GITHUB = "https://github.com/club/house.rules"


def configured(project, lines="", suggest=None):
    plugins = f'[rulekeeper: {{suggest: "{suggest}"}}]' if suggest else "[rulekeeper]"
    project.put("mkdocs.yml", CONFIGURATION.replace("[rulekeeper]", plugins) + lines)
    return project.write("duel/close combat.md", "# Combat\n\n## Save\n\nRoll a D6.\n")


def destination(project, lines="", suggest=None):
    return configured(project, lines, suggest).compile().site.settings.destination


def on_github(branch, folder="rules_src/", **others):
    create = f"{GITHUB}/new/{branch}?filename={folder.replace('/', '%2F')}"
    return Destination(f"{GITHUB}/edit/{branch}/{folder}", create, **others)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"repo_url: {GITHUB}", on_github("master")),
        (f"repo_url: {GITHUB}.git\nedit_uri: edit/main/docs/", on_github("main")),
        (f"repo_url: {GITHUB}/\nedit_uri: blob/main/club/docs", on_github("main", "club/rules_src/")),
        (f"repo_url: {GITHUB}\nedit_uri: edit/main/", on_github("main")),
        (f"repo_url: {GITHUB}\nedit_uri: edit/main/rules_src/", on_github("main")),
        (f"repo_url: {GITHUB}\nedit_uri_template: 'blob/main/docs/{{path}}'", on_github("main")),
        (f"edit_uri: {GITHUB}/edit/main/docs/", on_github("main")),
        (f"repo_url: {GITHUB}\nedit_uri: ''", None),
        (
            "repo_url: https://gitlab.com/club/rules\nedit_uri: -/edit/main/docs/",
            Destination("https://gitlab.com/club/rules/-/edit/main/rules_src/"),
        ),
        ("repo_url: https://example.org/rules", None),
    ],
)
def test_mkdocs_own_settings(project, lines, expected):
    assert destination(project, lines) == expected


@pytest.mark.parametrize(
    "suggest", [GITHUB, f"{GITHUB}.git", f"{GITHUB}/issues", " github.com/club/house.rules/ "]
)
def test_suggest_may_name_a_repository(project, suggest):
    assert destination(project, suggest=suggest) == on_github("main", issues=f"{GITHUB}/issues/new")


def test_the_workflow_needs_no_setting_and_yields_to_those_given(project, monkeypatch):
    monkeypatch.setenv("RULEKEEPER_SUGGEST", GITHUB)
    monkeypatch.setenv("RULEKEEPER_BRANCH", "club/live")
    issues = f"{GITHUB}/issues/new"
    assert destination(project) == on_github("club/live", issues=issues)
    assert destination(project, f"repo_url: {GITHUB}") == on_github("club/live", issues=issues)
    assert destination(project, suggest="o'neil@example.org") == on_github(
        "club/live", mail="mailto:o%27neil@example.org"
    )
    assert destination(project, f"repo_url: {GITHUB}\nedit_uri: edit/next/docs/") == on_github(
        "next", issues=issues
    )


@pytest.mark.parametrize(
    "suggest",
    ["javascript:alert(1)", "club/rules", "https://github.com/club/..", "a@example.org?bcc=b@example.org"],
)
def test_any_other_suggest_stops_the_build(project, suggest):
    result = configured(project, suggest=suggest).run("build")
    assert (result.code, f'"{suggest}" is neither a repository' in result.err) == (1, True)


def test_a_site_has_only_the_editing_that_it_can_use(project):
    files = configured(project).plain_build().built_files()
    assert [path for path in files if "editing" in path or "/keeper/" in path] == []
    assert "data-edit=" not in project.html("r/save") + project.html("rules/duel/close combat")

    files = configured(project, f"repo_url: {GITHUB}").plain_build().built_files()
    assert f'href="{GITHUB}/edit/master/rules_src/duel/close%20combat.md#L3"' in project.html("r/save")
    assert "data-edit=" in project.html("rules/duel/close combat")
    assert [path for path, content in files.items() if "/keeper/" in path or b".preview/" in content] == []
