from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from rulekeeper.render.rule.suggest import setting_fault, suggest_url

TITLE = 'Save 4+ & "run" #2 ?cc=x 100% Укрытие'


def configured(project, setting):
    configuration = (project.root / "mkdocs.yml").read_text()
    project.put(
        "mkdocs.yml", configuration.replace("[rulekeeper]", f'[rulekeeper: {{suggest: "{setting}"}}]')
    )
    return project.write("duel/combat.md", f"# Combat\n\n## {TITLE}\n\n- Id: save\n\nRoll a D6.\n")


def url_for(project):
    site = project.compile().site
    return suggest_url(site, site.rules["save"])


@pytest.mark.parametrize(
    "setting",
    [
        "https://github.com/club/house.rules",
        "https://www.github.com/club/house.rules/",
        "https://github.com/club/house.rules.git",
        "https://github.com/club/house.rules/issues",
        " github.com/club/house.rules ",
    ],
)
def test_a_repository_gets_its_issue_form_filled_in(project, setting):
    address, _, query = url_for(configured(project, setting)).partition("?")
    assert address == "https://github.com/club/house.rules/issues/new"
    assert parse_qs(query) == {
        "template": ["ruling.yml"],
        "title": [f"Ruling: {TITLE}"],
        "rule": [f"{TITLE} (Duel)"],
        "link": ["https://example.org/club/rules/r/save/"],
    }


@pytest.mark.parametrize("setting", ["o'neil+rules@example.org", "mailto:o'neil+rules@example.org"])
def test_an_address_gets_a_letter_filled_in(project, setting):
    url = urlsplit(url_for(configured(project, setting)))
    assert (url.scheme, url.path, url.fragment) == ("mailto", "o%27neil%2Brules@example.org", "")
    assert "+" not in url.query  # a mail program would not read it as a space
    assert parse_qs(url.query) == {
        "subject": [f"Ruling: {TITLE}"],
        "body": [f"Rule: {TITLE} (Duel)\r\nLink: https://example.org/club/rules/r/save/\r\n\r\nQuestion: "],
    }


@pytest.mark.parametrize(
    "setting",
    [
        "javascript:alert(1)",
        "club/rules",
        "https://github.com/club",
        "https://github.com/club/..",
        "https://github.com.example.org/club/rules",
        "https://someone@example.org",
        "a@example.org, b@example.org",
        "a@example.org?bcc=b@example.org",
        "keeper@example",
    ],
)
def test_anything_else_is_a_fault_that_quotes_the_setting(setting):
    assert setting in setting_fault(setting)


def test_a_faulty_setting_stops_the_build(project):
    result = configured(project, "our forum").run("build")
    assert result.code == 1
    assert "neither a repository on GitHub nor one e-mail address" in result.err


def test_the_link_stands_at_the_rule_only_where_it_is_configured(project):
    project.write("duel/combat.md", "# Combat\n\n## Save\n\nRoll a D6.\n").build("--no-record")
    assert "Suggest a ruling" not in project.html("r/save") + project.html("rules/duel/combat")
    configured(project, "keeper@example.org").build()
    for address in ("r/save", "rules/duel/combat"):
        assert url_for(project) in unescape(project.html(address))
