"""One house rule through every feature, from the book's PDF to the redaction of its words."""

import re

from playwright.sync_api import expect
from support import pdfs
from support.forms import Hands
from support.offline import HOLDS, cut, visit_and_save

WORDS = "A model in water moves at half speed, and it cannot run at all."
SEASON = "seasons/marsh/one/"


def import_amend_and_name_a_season(page, url):
    hands = Hands(page, "touch")
    drawn = pdfs.heading(60, "Marsh") + pdfs.heading(100, "Wading", 13) + pdfs.lines(50, 120, WORDS)
    page.goto(url)
    hands.press("Keep the rules")
    hands.press("Import a document")
    book = {"name": "book.pdf", "mimeType": "application/pdf", "buffer": pdfs.pdf(drawn)}
    page.get_by_label("PDF, Word").set_input_files(book)
    hands.type("name", "Marsh")
    hands.press_and_wait("Import")
    hands.press("Edit or ask: Wading")
    hands.press("Propose a change")
    hands.type("Clause 1", WORDS.replace("half", "Zebedee's"))
    hands.choose("Standing", "Agreed")
    hands.press_and_wait("Save")
    hands.press("Keep the rules")
    hands.press("Name a season")
    hands.type("Name", "One")
    hands.press_and_wait("Save")
    page.goto("about:blank")


def first_result(page, url):
    page.goto(f"{url}?q=water+speed")
    return page.get_by_role("listbox").get_by_role("option").first


def test_an_amended_rule_is_found_quoted_frozen_saved_and_redacted(project, preview, host, page, phone, line):
    import_amend_and_name_a_season(page, preview(project).url)
    url = host(project.build("--strict"), line.host)
    page.goto(f"{url}r/wading/")
    page.get_by_role("button", name="Quote clause 1 of").tap()
    expect(page.get_by_role("dialog", name="Quote").get_by_role("status")).to_contain_text("Copied")
    quote = page.evaluate("navigator.clipboard.readText()")
    assert ("at Zebedee's speed" in quote, "half" in quote) == (True, False)
    link = re.search(r"http://[^\s\])>]+", quote)[0]
    page.goto("about:blank")

    (amendment,) = project.root.glob("rules_src/marsh/club-additions/*.md")
    amendment.write_text(amendment.read_text().replace("Zebedee's", "double"))
    visit_and_save(phone, url, project.build("--strict").site)
    cut(phone, line)
    expect(first_result(phone, url)).to_contain_text("at double speed")
    phone.goto(link)
    expect(phone.locator(":target")).to_contain_text("Zebedee's")
    line.faults = {}
    expect(first_result(phone, url + SEASON)).to_contain_text("at Zebedee's speed")
    assert phone.evaluate(HOLDS, "zebedee")

    assert project.run("redact", amendment.stem).code == 0
    files = (path for path in project.root.rglob("*") if path.is_file())
    assert [path for path in files if b"zebedee" in path.read_bytes().lower()] == []
    visit_and_save(phone, url, project.site)
    assert not phone.evaluate(HOLDS, "zebedee")
    phone.goto(link)
    expect(phone.locator(":target")).to_contain_text("[withdrawn]")
    phone.goto(f"{url}{SEASON}r/wading/")
    expect(phone.locator(".rk-wording").first).to_contain_text("at [withdrawn] speed", use_inner_text=True)
