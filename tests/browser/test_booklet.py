import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

BOOKLET = "games/duel/booklet/"
COMBAT = """
    # Combat

    ## Disarm

    A Leader drops one weapon. See [[Parry]].

    ```calculator
    steps: {lost: D6 is 4+}
    show: [lost]
    ```

    ## Parry

    Cancel one hit.

    ## Flails

    ### Effects

    They cannot be parried.
"""


def spells(numbers):
    return "# Spells\n" + "".join(f"\n## Spell {number}\n\nIt costs {number} mana.\n" for number in numbers)


@pytest.fixture
def club(project):
    project.write("duel/index.md", "---\ntitle: Duel\nnotice: Not the publisher's words\n---\n")
    project.write("duel/house/index.md", "---\ntitle: House book\nauthor: The club\nstatus: house\n---\n")
    project.write("duel/house/combat.md", COMBAT).write("duel/house/magic.md", spells(range(25)))
    project.write("duel/weather.md", "# Weather\n\n## Fog\n\nNobody sees far.\n")
    project.write("duel/glossary.md", "# Glossary\n\n## Leader\n\nThe boss.\n\n## Rookie\n\nA beginner.\n")
    return project.write("race/track.md", "# Track\n\n## Laps\n\nRace three laps.\n").build()


def tick(page, name):
    page.get_by_role("checkbox", name=name, exact=True).click()


def unfold(page, name):
    page.get_by_role("button", name=f"in {name}").click()


def reopen(page, link):
    page.goto("about:blank")
    page.goto(link)


def titles(page):
    return page.locator(".rk-booklet-rule [data-title]")


def test_ticked_rules_make_a_booklet_that_its_link_brings_back(page, club, host):
    page.goto(host(club) + BOOKLET)
    expect(page.locator(".rk-picker input")).to_have_count(3)
    unfold(page, "House book")
    tick(page, "Combat")
    tick(page, "Weather")
    unfold(page, "Combat")
    tick(page, "Effects")
    assert page.get_by_role("checkbox", name="House book").evaluate("box => box.indeterminate")
    page.get_by_label("Title").fill('<b>Spring</b> & "Co" (2)')
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    assert Axe().run(page, "[data-booklet]").generate_snapshot() == ""

    link = page.evaluate("navigator.clipboard.readText()")
    assert not re.search(r"[ <>\"()]", link)
    reopen(page, link)
    expect(titles(page)).to_have_text(["Disarm", "Parry", "Weather: Fog"])
    expect(page.locator(".rk-booklet h2")).to_have_text('<b>Spring</b> & "Co" (2)')


def test_the_printout_is_dated_credited_and_complete_in_itself(page, club, host):
    page.clock.set_fixed_time("2026-03-14T12:00:00")
    page.goto(f"{host(club)}{BOOKLET}#rules=parry,disarm,effects")
    page.evaluate("() => { window.print = () => { document.body.dataset.printed = 'yes' } }")
    page.get_by_role("button", name="Print").click()
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.emulate_media(media="print")
    printed = " ".join(page.locator("body").inner_text().split())
    for words in (
        "As of 14 March 2026",
        "https://example.org/club/rules/",
        "§1 Disarm §2 Parry §3 Flails: Effects",
        "Author: The club. Not the publisher's words.",
        "See Parry (§2).",
        "Leader The boss.",
    ):
        assert words in printed
    assert not re.search("Rookie|Fog|Tick the rules|Copy link|Quote|50%|Use offline", printed)


def test_a_booklet_never_mixes_games(page, club, host):
    page.goto(f"{host(club)}{BOOKLET}#rules=parry,laps")
    expect(titles(page)).to_have_text(["Parry"])
    expect(page.locator("[data-booklet]")).not_to_contain_text("three laps")


def test_a_link_lasts_through_renames_and_names_what_was_removed(page, club, host):
    link = f"{host(club)}{BOOKLET}#rules=disarm,parry,fog,effects,constructor"
    club.write("duel/house/combat.md", COMBAT.replace("## Disarm\n", "## Knock away\n\n    - Id: knock\n"))
    (club.root / "rules_src/duel/weather.md").unlink()
    club.build()
    club.write(
        "duel/house/combat.md",
        (club.root / "rules_src/duel/house/combat.md").read_text().partition("## Flails")[0],
    )
    club.write("race/flails.md", "# Flails\n\n## Effects\n\nThey cannot be parried.\n").build()
    page.goto(link)
    expect(titles(page)).to_have_text(["Knock away", "Parry"])
    notes = [r"removed from the rules: Fog\.", r"another game: Effects\.", r"not found.*constructor"]
    expect(page.locator("[data-changes] p")).to_have_text([re.compile(note) for note in notes])
    expect(page.locator(".rk-booklet header")).to_contain_text("removed from the rules: Fog")


def test_a_whole_book_has_a_short_link_that_keeps_its_meaning(page, club, host):
    url = host(club)
    page.goto(url + BOOKLET)
    tick(page, "House book")
    link = page.url
    assert link == f"{url}{BOOKLET}#without=proposals&whole=duel/house/&at=0"

    club.write("duel/house/magic.md", spells([*range(1, 25), 99])).build()
    sources = club.root / "rules_src"
    (sources / "duel/house").rename(sources / "duel/club-book")
    (sources / "duel").rename(sources / "duel-2e")
    club.build()
    reopen(page, link)
    expect(titles(page)).to_have_count(27)
    assert page.url.startswith(f"{url}games/duel-2e/booklet/#")
    expect(page.locator("[data-changes]")).to_contain_text("removed from the rules: Spell 0.")
    expect(page.locator(".rk-booklet")).not_to_contain_text("Spell 99")


def test_rules_that_have_joined_a_whole_chapter_are_offered(page, club, host):
    club.write("duel/house/magic.md", spells(range(26))).build()
    page.goto(f"{host(club)}{BOOKLET}#whole=duel/house/magic.md&at=0")
    expect(titles(page)).to_have_count(25)
    page.get_by_role("button", name="Add to the booklet").click()
    expect(titles(page)).to_have_count(26)
    assert page.url.endswith("&at=1")


def test_a_project_without_games_has_a_booklet_and_a_long_one_waits_to_be_asked_for(page, project, host):
    project.write("magic.md", spells(range(250))).build()
    page.goto(f"{host(project)}games/booklet/")
    tick(page, "Everything")
    reopen(page, page.url)
    expect(page.locator(".rk-booklet-bar")).to_contain_text("250 rules")
    expect(titles(page)).to_have_count(250)
    expect(titles(page).last).to_be_hidden()
    page.emulate_media(media="print")  # the browser's own Print
    expect(titles(page).last).to_be_visible()
    expect(page.get_by_text("not ready")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Show").click()
    expect(titles(page).last).to_be_visible()


def test_a_wide_table_is_printed_across_both_columns(page, project, host):
    row = "|" + " Longish |" * 9
    project.write("duel/profiles.md", f"# Profiles\n\n{row}\n{'|---' * 9}|\n{row}\n").build()
    page.set_viewport_size({"width": 700, "height": 900})
    page.emulate_media(media="print")
    page.goto(f"{host(project)}{BOOKLET}#rules=profiles")
    assert page.locator(".rk-booklet .rk-table").evaluate("frame => frame.clientWidth >= frame.scrollWidth")


def test_a_chapter_that_cannot_be_fetched_gives_no_partial_booklet(page, club, host):
    page.route("**/weather/", lambda route: route.abort())
    page.goto(f"{host(club)}{BOOKLET}#rules=disarm,fog")
    expect(page.locator(".rk-booklet-bar")).to_contain_text("could not be downloaded")
    expect(titles(page)).to_have_count(0)
    assert all("ERR_FAILED" in error for error in page.errors)
    page.errors.clear()
    page.unroute("**/weather/")
    page.get_by_role("button", name="Try again").click()
    expect(titles(page)).to_have_text(["Disarm", "Weather: Fog"])


def test_following_the_contents_keeps_the_selection_in_the_address(page, club, host):
    link = f"{host(club)}{BOOKLET}#whole=duel/&at=0"
    page.goto(link)
    page.locator(".rk-booklet nav").get_by_role("link", name="Fog").click()
    expect(titles(page).last).to_be_in_viewport()
    expect(page).to_have_url(link)


def test_a_chapter_prints_black_on_white_with_its_credit_and_no_controls(page, club, host):
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{host(club)}rules/duel/house/combat/")
    expect(page.locator(".rk-wording").first).to_have_css("color", "rgb(0, 0, 0)")
    printed = page.locator("body").inner_text()
    assert "Not the publisher's words" in printed
    assert not re.search("Quote|Referred to|Use offline|50%", printed)


EXTRAS = """
    # Extras

    ## Jump

    Jump 2 inches.

    Example: a Rookie jumps a gap.

    Q: Backwards too?

    Q: Twice? A: No.

    ## Climb

    Climb 3 inches.

    ## Fly

    - Status: proposed

    Anyone may fly.
"""
LONGER = "# Longer jumps\n\n- Status: house\n- Amends: [[Jump]]\n\nChange: ~~2 inches~~ 4 inches\n"


def printed(page):
    page.emulate_media(media="print")
    text = " ".join(page.locator("body").inner_text().split())
    page.emulate_media(media="screen")
    return text


def test_proposals_are_left_out_unless_ticked_and_examples_and_questions_can_be(page, club, host):
    club.write("duel/extras.md", EXTRAS).build()
    page.goto(host(club) + BOOKLET)
    tick(page, "Everything")
    expect(titles(page)).to_have_count(31)
    assert re.search("jumps a gap.*Backwards.*A beginner", printed(page))
    tick(page, "Examples")
    tick(page, "Open questions")
    reopen(page, page.url)
    expect(titles(page)).to_have_count(31)
    assert "Twice?" in printed(page)
    assert not re.search("may fly|jumps a gap|Backwards|A beginner", printed(page))

    page.get_by_text("Choose the rules").click()
    unfold(page, "Extras")
    tick(page, "Fly proposed")
    reopen(page, page.url)
    expect(titles(page)).to_have_count(32)
    tick(page, "Proposals")
    tick(page, "Proposals")
    expect(titles(page)).to_have_count(31)
    tick(page, "Proposals")
    expect(titles(page)).to_have_count(32)


@pytest.mark.parametrize("ending", ["", ".", ").", "!"])
@pytest.mark.parametrize("link", ["rules=jump,climb,fly", "whole=duel/extras.md&at=1"])
def test_a_released_link_opens_all_its_rules_even_at_the_end_of_a_sentence(page, club, host, link, ending):
    club.write("duel/extras.md", EXTRAS).build()
    page.goto(f"{host(club)}{BOOKLET}#{link}{ending}")
    expect(titles(page)).to_have_text(["Jump", "Climb", "Fly"])
    expect(page.locator("[data-changes]")).to_be_empty()


def test_a_note_on_what_was_left_out_goes_with_the_selection(page, club, host):
    page.goto(f"{host(club)}{BOOKLET}#rules=fog,nothing")
    expect(page.locator("[data-changes]")).to_contain_text("Left out")
    page.get_by_text("Choose the rules").click()
    tick(page, "Weather")
    expect(page.locator("[data-changes]")).to_be_empty()


def test_an_amended_rule_prints_as_played_with_its_legend_or_as_the_control_says(page, club, host):
    club.write("duel/extras.md", EXTRAS).write("duel/longer.md", LONGER).build()
    page.goto(f"{host(club)}{BOOKLET}#rules=jump")
    expect(titles(page)).to_have_count(1)
    assert re.search("Amended by Longer jumps. Jump 4 inches", printed(page))
    for view, words in [
        ("Show changes", "are shown.*Jump 2 inches ?4 inches"),
        ("Original", r"not as played.*Jump 2 inches\."),
    ]:
        page.get_by_role("radio", name=view).check()
        reopen(page, page.url)
        expect(titles(page)).to_have_count(1)
        assert re.search(words, printed(page))


def test_a_season_s_booklet_has_its_rules_and_names_it(page, club, host):
    club.write("duel/index.md", "---\ntitle: Duel\nseasons: [Spring]\n---\n").build()
    club.write("duel/weather.md", "# Weather\n\n## Fog\n\nEverybody sees far.\n").build()
    page.goto(f"{host(club)}seasons/duel/spring/{BOOKLET}#rules=fog")
    expect(page.locator(".rk-booklet")).to_contain_text("Nobody sees far.")
    expect(page.locator(".rk-booklet header")).to_contain_text(
        re.compile("Spring.*Frozen on.*seasons/duel/spring/", re.S)
    )
