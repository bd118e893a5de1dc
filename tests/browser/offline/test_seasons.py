import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.offline import COMBAT, STORED_FILES, cut, visit_and_save

ONE = "seasons/duel/season-1/"


@pytest.fixture
def club(club):
    club.write("duel/index.md", "---\nseasons: [Season 1]\n---\n# Duel\n\nSee [[Disarm]].\n").build()
    return club.write("duel/combat.md", COMBAT.format("6+").replace("start: 4", "start: 6")).build()


def search_and_calculate(page, url):
    page.goto(f"{url}{ONE}?q=disarm")
    first = page.get_by_role("listbox").get_by_role("option").first
    expect(first).to_contain_text("on a 4+")
    first.click()
    expect(page.get_by_role("complementary", name="Season")).to_contain_text("Season 1")
    assert page.url.startswith(url + ONE)
    calculator = page.locator("[data-calculator=lost]")
    expect(calculator).to_contain_text("50.0%")
    calculator.get_by_label("Needed", exact=True).fill("3")
    expect(calculator).to_contain_text("66.7%")
    page.get_by_role("link", name="See the difference").click()
    expect(page.locator(".rk-diff ins").first).to_have_text("6+")


def test_a_seasons_search_preview_quote_and_calculator_stay_inside_it(page, url):
    search_and_calculate(page, url)
    page.goto(f"{url}{ONE}rules/duel/")
    assert Axe().run(page).violations_count == 0
    page.locator(".rk-preview").wait_for(state="attached")
    page.locator(".rk-wording").get_by_role("link", name="Disarm").tap()
    expect(page.get_by_label("Preview of Disarm")).to_contain_text("on a 4+")
    page.goto(f"{url}{ONE}r/disarm/")
    page.get_by_role("button", name="Quote clause 1 of").tap()
    expect(page.get_by_role("dialog", name="Quote").get_by_role("status")).to_contain_text("Copied")
    quote = page.evaluate("navigator.clipboard.readText()")
    assert ("Season 1" in quote, f"{url}{ONE}r/disarm/#v-" in quote) == (True, True)


def test_a_season_is_downloaded_only_once_it_is_opened_and_then_works_offline(club, phone, url, line):
    visit_and_save(phone, url, club.site, "rules/duel/")
    assert [path for path in line.asked if path.startswith("seasons/")] == []
    visit_and_save(phone, url, club.site, ONE)
    wanted = {url + path for path in club.built_files() if path.startswith(ONE) and "search/" in path}
    for _ in range(100):
        if wanted <= {name.partition("?")[0] for name in phone.evaluate(STORED_FILES)}:
            break
        phone.wait_for_timeout(100)
    visit_and_save(phone, url, club.site, ONE)
    cut(phone, line)
    search_and_calculate(phone, url)
