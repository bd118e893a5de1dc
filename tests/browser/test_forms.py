"""The published site's forms, with a stand-in for GitHub."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import StaticHost
from support.forms import DUEL, Hands
from support.projects import CONFIGURATION

CHAPTER = "rules/war/duel/"


@pytest.fixture
def site(project, host):
    """The stand-in commits a new file at once, as GitHub does when a keeper confirms."""

    class Repository(StaticHost):
        def do_GET(self):
            url = urlsplit(self.path)
            if url.path == "/club/rules/new/main":
                query = parse_qs(url.query)
                project.put(query["filename"][0], query.get("value", [""])[0].encode())
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<title>Committed</title>")

    settings = f"repo_url: {host(project, Repository)}\nedit_uri: edit/main/docs/\n"
    project.put("mkdocs.yml", CONFIGURATION + settings).write("war/duel.md", DUEL).plain_build()
    return host(project)


def commit(hands, project, name="Open on GitHub"):
    hands.check_accessibility()
    with hands.page.expect_popup() as opened:
        hands.press(name, "link")
    expect(opened.value).to_have_title("Committed")
    opened.value.close()
    assert project.run("check", "--strict").out == "No problems found.\n"
    return project.compile().site.rules


def test_proposing_a_change_to_words(hands, page, project, site):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(site + CHAPTER, wait_until="networkidle")
    assert [url for url in fetched if "editing" in url] == []
    hands.press("Edit or ask: Disarm")
    expect(page.get_by_role("link", name="Edit the source")).to_have_attribute(
        "href", f"{project.compile().site.settings.destination.edit}war/duel.md#L3"
    )
    hands.check_accessibility()
    hands.press("Propose a change")
    hands.type("Clause 2", "On a 5+ the enemy drops a *weapon* & 100% of <b>loot</b>.")
    hands.type("Why?", "It won every duel.")
    expect(page.locator(".rk-editor del").first).to_have_text("4+")
    rules = commit(hands, project)
    (would_read,) = [would for rule in rules.values() for would in rule.would_read]
    assert would_read.clause("2").text == "On a 5+ the enemy drops a *weapon* & 100% of <b>loot</b>."
    assert "On a 4+" in rules["disarm"].text
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Edit or ask: Disarm")).to_be_focused()


def test_changing_a_price(hands, page, project, site):
    page.goto(site + "r/weapons/")
    hands.press("Edit or ask")
    hands.press("Propose a change")
    hands.use(page.locator("summary", has_text="Axe"))
    hands.type("Cost", "20")
    hands.choose("Standing", "Agreed")
    assert commit(hands, project)["weapons"].text == "Sword | 3 | 10\nAxe | 4 | 20"


def test_asking_answering_and_adding(hands, page, project, site):
    page.goto(site + CHAPTER)
    hands.press("Edit or ask: Disarm")
    hands.press("Ask a question")
    hands.choose("About", "Roll a D6")
    hands.type("Your question", "Can it be re-rolled?")
    assert commit(hands, project)["disarm"].clause("1a").text == "Q: Can it be re-rolled?"

    hands.press("Close")
    hands.press("Edit or ask: Disarm")
    hands.press("Answer: Can a shield")
    hands.type("The answer", "No, it is strapped on.")
    rulings = [c.ruling for c in commit(hands, project)["disarm"].clauses if c.ruling and c.in_force]
    assert [ruling.answer for ruling in rulings] == [None, "No, it is strapped on."]

    hands.press("Close")
    hands.press("Edit or ask: Disarm")
    hands.press("Add a house rule")
    hands.type("Title", "Feints")
    hands.type("The rule", "# Once a duel,\n\n- swap two dice.")
    feints = commit(hands, project)["feints"]
    assert (feints.status, feints.text) == ("proposed", "# Once a duel,\n- swap two dice.")


def test_text_survives_a_reload_and_is_copied_if_too_long_for_an_address(page, project, site):
    hands, long = Hands(page, "touch"), "Why so? " * 700
    page.goto(site + CHAPTER)
    for is_reloaded in (False, True):
        hands.press("Edit or ask: Disarm")
        hands.press("Ask a question")
        if not is_reloaded:
            hands.type("Your question", long)
            page.reload()
    expect(page.get_by_label("Your question")).to_have_value(long)
    commit(hands, project, "Open on GitHub, and paste it")
    page.bring_to_front()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert f"Q: {long.strip()}" in copied
    with page.expect_download() as saved:
        hands.press("Save the file", "link")
    assert saved.value.path().read_text() == copied
