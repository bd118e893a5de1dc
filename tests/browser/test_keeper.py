"""The keeper's editor, under `rulekeeper serve`."""

import re

import pytest
from playwright.sync_api import expect
from support import pdfs
from support.forms import DUEL, Hands


@pytest.fixture
def duel(project, preview, page):
    site = preview(project.write("war/duel.md", DUEL))
    page.goto(f"{site.url}rules/war/duel/")
    yield project.root / "rules_src/war/duel.md"
    page.goto("about:blank")  # or it would go on asking a preview that has stopped


def test_a_proposal_is_written_adopted_retired_and_undone(hands, page, duel):
    hands.press("Edit or ask: Disarm")
    hands.press("Propose a change")
    hands.type("Clause 1", "Roll a D8.")
    hands.press_and_wait("Save")
    (proposal,) = duel.parent.glob("club-additions/*.md")
    for action, status in (("Adopt this rule", "house"), ("Retire this rule", "retired")):
        hands.press("Edit or ask: Change to Disarm")
        hands.press_and_wait(action)
        assert f"- Status: {status}\n" in proposal.read_text()
    hands.check_accessibility(".rk-keeper")
    hands.press_and_wait("Undo retiring Change to Disarm")
    page.goto(page.url.partition("rules/")[0] + "r/disarm/")
    expect(page.locator(".rk-wording").first).to_contain_text("Roll a D8.", use_inner_text=True)


def test_editing_a_source_with_its_preview_problems_and_completion(hands, page, duel):
    hands.press("Edit or ask: Disarm")
    hands.press("Edit the source")
    hands.type("duel.md", "## Knock away\n\nSee [[Nothing]].")
    expect(page.get_by_role("listitem").filter(has_text="Line 3")).to_contain_text('no rule "Nothing"')
    hands.check_accessibility()
    hands.type("duel.md", "## Knock away\n\nSee [[wea")
    hands.use(page.get_by_role("button", name="Weapons", exact=True))
    expect(page.get_by_role("region", name="Preview").get_by_role("link")).to_have_text("Weapons")
    hands.press_and_wait("Save")
    expect(page.locator("#disarm h2")).to_have_text("Knock away")
    assert "## Knock away\n\n- Id: disarm\n\nSee [[Weapons]]\n\n## Weapons" in duel.read_text()


def test_a_table_is_a_grid(hands, page, duel):
    before = duel.read_text()
    hands.press("Edit or ask: Weapons")
    hands.press("Edit the source")
    hands.type("Cost, row 2", "20")
    hands.press("Add a row")
    hands.type("Weapon, row 3", "Net | rope")
    hands.press("Remove row 1")
    hands.check_accessibility()
    hands.press_and_wait("Save")
    rows = "| Axe    | 4 | 20   |\n| Net \\| rope |   |      |\n"
    assert duel.read_text() == before[: before.index("| Sword")] + rows


def test_a_change_on_disk_keeps_both_texts(page, duel):
    hands = Hands(page, "touch")
    hands.press("Edit or ask: Disarm")
    hands.press("Edit the source")
    hands.type("duel.md", "## Disarm\n\nMine.")
    duel.write_text(theirs := duel.read_text().replace("D6", "D4"))
    hands.press("Save")
    expect(page.get_by_label("On disk now")).to_be_visible()
    assert ("D4" in page.get_by_label("On disk now").input_value(), duel.read_text()) == (True, theirs)
    page.reload()
    hands.press("Edit or ask: Disarm")
    hands.press("Edit the source")
    expect(page.get_by_label("duel.md")).to_have_value("## Disarm\n\nMine.")
    expect(page.get_by_label("On disk now")).to_be_visible()


def test_half_written_text_stays_with_its_rule_among_namesakes(project, preview, page):
    project.write("war/beasts.md", "# Beasts\n\n## Actions\n\nBite.\n\n## Actions\n\nSting.\n")
    url, hands = f"{preview(project).url}rules/war/beasts/", Hands(page, "touch")
    for index, text in ((0, "Bite."), (1, "Sting."), (0, "Half 0")):
        page.goto(url)
        hands.use(page.get_by_role("button", name="Edit or ask: Actions").nth(index))
        hands.press("Edit the source")
        expect(page.get_by_label("beasts.md")).to_have_value(f"## Actions\n\n{text}")
        hands.type("beasts.md", f"## Actions\n\nHalf {index}")
    page.goto("about:blank")


def test_naming_a_season(hands, page, duel):
    hands.press("Keep the rules")
    hands.press("Name a season")
    hands.type("Name", "Summer league")
    hands.check_accessibility()
    hands.press_and_wait("Save")
    assert 'seasons: ["Summer league"]' in duel.with_name("index.md").read_text()


def test_a_dropped_pdf_is_imported_and_leads_to_what_needs_checking(hands, page, duel):
    rows = ("D6", "Result"), ("1-2", "Sinks."), ("5-6", "Floats.")
    drawn = pdfs.heading(60, "Marsh") + pdfs.lines(50, 90, *[pdfs.FILLER] * 3) + pdfs.heading(150, "Bogs", 13)
    content = list(pdfs.pdf(drawn + pdfs.table(180, (50, 120), *rows)))
    files = page.evaluate_handle(
        """(bytes) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "Marsh rules.pdf"));
            return files;
        }""",
        content,
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})
    hands.choose("Standing", "Official")
    hands.check_accessibility()
    hands.press_and_wait("Import")
    expect(page.get_by_role("heading", name="Things to check")).to_be_visible()
    hands.check_accessibility()
    hands.press("Go to war/marsh-rules.md")
    expect(page.get_by_role("heading", name="Edit Bogs")).to_be_visible()
    expect(page.get_by_label("Result, row 2")).to_have_value("Floats.")


def test_a_frozen_season_offers_no_editing(project, preview, page):
    project.write("war/duel.md", DUEL).write("war/index.md", "---\nseasons: [One]\n---\n").build()
    page.goto(f"{preview(project).url}seasons/war/one/r/disarm/")
    expect(page.get_by_text("Roll a D6.")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Edit or ask|Keep the rules"))).to_have_count(0)
    page.goto("about:blank")


def test_a_document_that_is_too_large_is_refused(page, duel, tmp_path):
    with (tmp_path / "vast.pdf").open("wb") as file:
        file.truncate(500_000_001)
    hands = Hands(page, "touch")
    hands.press("Keep the rules")
    hands.press("Import a document")
    page.get_by_label("PDF, Word").set_input_files(tmp_path / "vast.pdf")
    hands.press("Import")
    status = page.locator(".rk-editor").get_by_role("status")
    expect(status).to_have_text("That is over 500 MB.", timeout=60_000)
    page.errors.clear()


def test_a_proposal_is_adopted_and_retired_in_one_tap(hands, page, duel):
    with page.expect_event("load"):
        duel.write_text('# Duel\n\n## Fog "& mist"\n\n- Status: proposed\n\nNobody sees far.\n')
    for verb, status in (("Adopt", "house"), ("Retire", "retired")):
        hands.press_and_wait(f"{verb}: Fog")
        assert f"- Status: {status}\n" in duel.read_text()


def test_a_wide_grid_keeps_its_names_in_view_and_the_preview_its_own_controls(page, duel):
    stats = "".join(f" Stat {n} |" for n in range(12))
    table = f"| Gun |{stats}\n|{'--|' * 13}\n| Musket |{' 1 |' * 12}"
    with page.expect_event("load"):
        duel.write_text(f"## Guns\n\nOld.\n\n{table}\n\n## More\n\n- Amends: [[Guns]]\n\nAdd: New.\n")
    hands = Hands(page, "touch")
    hands.press("Edit or ask: Guns")
    hands.press("Edit the source")
    hands.type("Stat 11, row 1", "2")
    expect(page.get_by_label("Gun, row 1")).to_be_in_viewport(ratio=0.9)
    preview = page.get_by_role("region", name="Preview")
    expect(preview.get_by_role("cell", name="2")).to_be_attached()  # until then it may be drawn again
    assert preview.get_by_role("radio").first.bounding_box()["height"] < 25


def test_the_keepers_bar_does_not_cover_the_pages_own(page, project, duel):
    with page.expect_event("load"):
        duel.write_text("".join(f"## Rule {n}\n\nSee [[Nothing]].\n\n" for n in range(40)))
    page.goto(page.url.partition("rules/")[0] + "games/war/booklet/#rules=rule-1", wait_until="load")
    page.wait_for_function("""() => document.querySelector(".rk-booklet-bar").getBoundingClientRect().bottom
        <= document.querySelector(".rk-keeper").getBoundingClientRect().top + 1""")
    assert page.locator(".rk-booklet-bar").evaluate("bar => getComputedStyle(bar).bottom") != "0px"
