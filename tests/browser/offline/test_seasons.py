import pytest
from playwright.sync_api import expect
from support.offline import COMBAT, cut, panel, visit_and_save, wording

SPRING, SUMMER = "seasons/duel/spring/", "seasons/duel/summer/"


@pytest.fixture
def club(club):
    club.write("duel/index.md", "---\nseasons: [Spring, Summer]\n---\n# Duel\n")
    club.write("duel/weather.md", "# Weather\n\n## Fog\n\nNobody can [[Disarm]].\n").build()
    return club.write("duel/combat.md", COMBAT.format("5+")).build()


def test_only_a_season_that_is_opened_is_saved_and_all_of_it_then_works_offline(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    assert not [path for path in line.asked if path.startswith("seasons/")]
    with phone.context.expect_event("request", lambda request: request.url.endswith(f"{SPRING}r/fog/")):
        phone.goto(url + SPRING)
    controls = panel(phone, url)
    expect(controls).to_contain_text("Ready for use offline", timeout=15_000)
    expect(controls.get_by_label("Duel: Spring")).to_be_checked()
    assert not [path for path in line.asked if path.startswith(SUMMER)]

    cut(phone, line)
    phone.goto(f"{url}{SPRING}?q=disarm")
    expect(phone.get_by_role("option").first).to_contain_text("4+")
    phone.goto(f"{url}{SPRING}r/disarm/?lost.needed=6")
    expect(phone.locator("[data-calculator]")).to_contain_text("16.7%")
    wording(phone, url, f"{SPRING}r/fog/").get_by_role("link", name="Disarm").hover()
    expect(phone.locator(".rk-preview")).to_contain_text("4+")


def test_a_season_can_be_chosen_without_being_opened(phone, club, url, line):
    controls = panel(phone, url)
    expect(controls).to_contain_text("Ready for use offline", timeout=15_000)
    controls.get_by_label("Duel: Summer").check()
    controls.get_by_role("button", name="Update the copy").click()
    expect(controls).to_contain_text("Ready for use offline", timeout=15_000)
    cut(phone, line)
    expect(wording(phone, url, f"{SUMMER}r/disarm/")).to_contain_text("4+")
