import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.projects import new_project

SKIRMISH = """
    # Fighting

    ## Disarm

    - Status: house

    1. Pick an enemy.
    2. On a 4+ they drop a weapon.

    > **Q:** Can a shield be knocked away?
    >
    > **A:** No. It is strapped on.

    ## Ramming

    - Id: ram-door

    Break a door.

    ## Trap `<img src=x onerror=alert(1)>`

    A snare says `<script>alert(1)</script>`.
"""
FLEETS = "# Ships\n\n## Ramming\n\n- Id: ram-ship\n- Status: retired\n\nHit a ship.\n\n" + "".join(
    f"## Turret {number}\n\nIt fires.\n\n" for number in range(12)
)


def write_club(project):
    project.write("skirmish/fighting.md", SKIRMISH).write("fleets/ships.md", FLEETS)
    return project.write(
        "racing/carts.md", "# Carts\n\n## Ramming\n\n- Id: ram-cart\n\nBump a cart.\n"
    ).build()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return write_club(new_project(tmp_path_factory.mktemp("club")))


def box(page):
    return page.get_by_role("combobox", name="Search the rules")


def results(page):
    return page.get_by_role("listbox").get_by_role("option")


def test_nothing_is_fetched_until_search_opens_and_a_result_opens_on_its_clause(page, host, club):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    root = host(club)
    page.goto(root, wait_until="networkidle")
    assert [url for url in requests if "/search/" in url and not url.endswith("start.js")] == []
    page.locator("[data-open-search]:visible").first.tap()
    box(page).fill("dorp weapons")
    first = results(page).first
    expect(first).to_have_text("Disarm House rule Skirmish › Fighting On a 4+ they drop a weapon.")
    expect(first.locator("mark")).to_have_text(["drop", "weapon"])
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Read “dorp” as “drop”")
    first.tap()
    expect(page).to_have_url(f"{root}rules/skirmish/fighting/#disarm~2")
    expect(page.locator(":target")).to_contain_text("they drop a weapon")
    page.go_back()
    expect(box(page)).to_have_value("dorp weapons")


@pytest.mark.parametrize("key", ["/", "Control+k"])
def test_it_works_by_keyboard(page, host, club, key):
    page.goto(f"{host(club)}rules/fleets/ships/")
    page.keyboard.press(key)
    expect(box(page)).to_be_focused()
    page.keyboard.press("Escape")
    expect(box(page)).to_be_hidden()
    page.keyboard.press(key)
    expect(box(page)).to_be_focused()
    page.keyboard.type("turret")
    expect(results(page)).to_have_count(6)
    for _ in range(6):
        page.keyboard.press("ArrowDown")
    expect(results(page)).to_have_count(12)
    page.keyboard.press("ArrowUp")
    expect(box(page)).to_have_attribute("aria-activedescendant", results(page).nth(5).get_attribute("id"))
    chosen = results(page).nth(5).get_attribute("href")
    page.keyboard.press("Enter")
    expect(page).to_have_url(chosen)
    expect(box(page)).to_be_hidden()


def test_enter_waits_for_the_results_of_what_was_typed(page, host, club):
    page.goto(f"{host(club)}?q=turret")
    expect(results(page)).to_have_count(6)
    box(page).fill("disarm")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#disarm$"))


@pytest.mark.parametrize("address", ["", "r/disarm/", "no/such/page/"])
def test_a_link_opens_search_on_any_page_and_a_ruling_shows_its_answer(page, host, club, address):
    root = host(club)
    page.goto(f"{root}{address}?q=knock+away+a+shield")
    expect(results(page).first).to_contain_text("A: No. It is strapped on.")
    assert results(page).first.get_attribute("href").startswith(f"{root}rules/skirmish/fighting/#disarm")
    page.errors[:] = [error for error in page.errors if not (address.startswith("no/") and "404" in error)]


def test_the_game_being_read_is_first_and_filters_narrow_the_list(page, host, club):
    page.goto(f"{host(club)}rules/skirmish/fighting/?q=ramming")
    expect(results(page)).to_contain_text(["Break a door", "Bump a cart", "Hit a ship"])
    page.get_by_label("Game", exact=True).select_option("Racing")
    expect(results(page)).to_have_text([re.compile("Bump a cart")])
    page.get_by_label("Standing", exact=True).select_option("Retired")
    page.get_by_role("button", name="Search everything").click()
    expect(results(page)).to_have_count(3)


def test_the_command_gives_the_same_order(page, host, club):
    root = host(club)
    page.goto(f"{root}?q=raming+a+ship")
    listed = [root + each["url"] for each in json.loads(club.run("search", "raming a ship", "--json").out)]
    expect(results(page)).to_have_count(6)
    assert results(page).evaluate_all("links => links.map((link) => link.href)") == listed[:6]


def test_the_nearest_word_is_one_tap_away(page, host, club):
    page.goto(f"{host(club)}?q=dixxxm")
    page.get_by_role("button", name="disarm", exact=True).click()
    expect(results(page).first).to_contain_text("Disarm")


def test_markup_in_a_rule_or_a_query_stays_text(page, host, club):
    page.goto(f"{host(club)}?q=snare <img src=x>")
    expect(results(page).first).to_contain_text("<script>alert(1)</script>")
    expect(page.get_by_role("dialog").locator("img, script")).to_have_count(0)


@pytest.mark.parametrize("lost", ["index.json", "words/*", "cards/*", "engine.js"])
def test_a_failed_download_is_reported_and_can_be_tried_again(page, host, club, lost):
    page.route(f"**/search/{lost}", lambda route: route.abort())
    page.goto(f"{host(club)}?q=disarm")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("could not be downloaded")
    page.unroute_all()
    page.errors.clear()
    page.get_by_role("button", name="Try again").click()
    expect(results(page).first).to_contain_text("Disarm")


def test_a_site_published_again_is_searched_afresh(page, host, project):
    page.goto(f"{host(write_club(project))}?q=")
    expect(page.get_by_label("Game", exact=True)).to_be_visible()
    project.write("aaa/first.md", "## Zeppelins\n\nThey bump along.\n").build()
    box(page).fill("bump")
    expect(results(page)).to_contain_text(["They bump along"])
    assert all("404" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_dialog_is_accessible(page, host, club, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{host(club)}?q=ramming+turret")
    expect(results(page)).to_have_count(6)
    report = Axe().run(page, context=".rk-search")
    assert report.violations_count == 0, report.generate_report()


def test_back_closes_search_and_closing_leaves_no_entry_behind(page, host, club):
    root = host(club)
    page.goto(root)
    page.goto(f"{root}rules/fleets/ships/")
    for close in (page.go_back, page.get_by_role("button", name="Close").click):
        page.locator("[data-open-search]:visible").first.tap()
        box(page).fill("turret")
        expect(results(page)).to_have_count(6)
        close()
        expect(box(page)).to_be_hidden()
        expect(page).to_have_url(f"{root}rules/fleets/ships/")
    page.go_back()
    expect(page).to_have_url(root)


@pytest.mark.parametrize("start", ["", "rules/fleets/ships/"])
def test_back_from_a_result_keeps_the_filter_and_the_place(page, host, club, start):
    page.goto(host(club) + start)
    page.keyboard.press("/")
    box(page).fill("turret")
    page.get_by_label("Game", exact=True).select_option("Fleets")
    expect(results(page)).to_have_count(6)
    page.get_by_role("button", name="More results").click()
    results(page).nth(11).click()
    expect(page.locator(":target")).to_contain_text("It fires")
    page.go_back()
    expect(results(page).nth(11)).to_be_in_viewport()
    expect(page.get_by_label("Game", exact=True)).to_have_value("fleets")
    page.keyboard.press("Escape")
    expect(page.locator("[data-open-search]:visible").first).to_be_focused()


def test_the_first_tap_focuses_a_box_at_once_and_loses_no_key(page, host, club):
    held = []
    page.route("**/search/dialog.js", lambda route: held.append(route))
    page.goto(host(club))
    tap = "button => { button.click(); return document.activeElement.tagName }"
    assert page.locator("[data-open-search]:visible").first.evaluate(tap) == "INPUT"
    page.keyboard.type("dis")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(box(page)).to_be_focused()
    page.keyboard.type("arm")
    expect(box(page)).to_have_value("disarm")


def test_a_result_opens_with_its_rule_game_standing_and_headings_in_view(page, host, project):
    padding = "Some words that fill the screen.\n\n" * 30
    rows = "".join(f"| Gun {n} | {n} |\n" for n in range(40))
    rule = f"## Armoury\n\n- Status: house\n\n{padding}Bows need string.\n\nString rots.\n\n{padding}"
    table = f"| Weapon | Cost |\n|---|---|\n{rows}| Boltgun | 55 |\n{rows}"
    root = host(project.write("skirmish/gear.md", f"# Gear\n\n{rule}{table}").build())
    head = page.locator("#armoury .rk-rule-head")
    for query, marked in (("string", "String rots.|Bows need"), ("boltgun", "Boltgun")):
        page.goto(f"{root}?q={query}")
        results(page).first.tap()
        expect(head).to_contain_text(re.compile("Skirmish.*Armoury.*House rule"))
        marks = page.locator(":target, .rk-marked")
        expect(marks).to_have_count(marked.count("|") + 1)
        for part in (head, *marks.all()):
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(marks.last).to_contain_text(re.compile(marked))
        assert marks.first.bounding_box()["y"] >= sum(head.bounding_box()[side] for side in ("y", "height"))
    expect(page.locator("th", has_text="Cost").last).to_be_in_viewport()


def test_a_rare_phrase_of_common_words_is_counted_and_looked_for_in_only_so_many_rules(page, host, project):
    others = ["The gate is old, and stands by the wall."] * 250
    texts = [*others, *["The gate is by the old wall."] * 3, *others]
    project.write("war/a.md", "".join(f"## Rule {n}\n\n{text}\n\n" for n, text in enumerate(texts))).build()
    cards = []
    page.on("request", lambda request: "/search/cards/" in request.url and cards.append(request.url))
    page.goto(f"{host(project)}r/rule-1/")
    page.locator("[data-open-search]:visible").first.tap()
    box(page).fill('"old wall"')
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("At least 3 results")
    expect(results(page)).to_have_count(3)
    assert 0 < len(cards) <= 50
    box(page).fill('"wall gate"')
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("None of the likeliest rules")
