import pytest
from playwright.sync_api import expect
from rulekeeper.render.offline import copy as offline
from support.offline import COMBAT, HOLDS, cut, panel, visit_and_save, wording

SECRET = "Zebedee cheats"
TOO_LARGE = bytes(offline.UNASKED_MEGABYTES * 1_000_000 + 1)


def return_to(phone):
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("update", ["large picture", "large text", "cut off"])
def test_redacted_words_leave_at_the_next_visit(phone, club, url, line, update):
    visit_and_save(phone, url, club.write("duel/combat.md", COMBAT.format(SECRET)).build().site)
    assert phone.evaluate(HOLDS, "zebedee")
    club.write("duel/combat.md", COMBAT.format("4+"))
    if update == "cut off":
        line.faults = {"^r/disarm/": "drop"}
    else:
        club.put("docs/big.png" if update == "large picture" else "docs/big.json", TOO_LARGE)
    assert club.build().run("redact", "disarm").code == 0
    club.build()

    expect(panel(phone, url)).to_contain_text("Ready" if update == "large picture" else "without the pages")
    expect(phone.locator("[data-choice=keep]")).to_be_visible(visible=update != "large picture")
    assert not phone.evaluate(HOLDS, "zebedee")
    cut(phone, line)
    expect(wording(phone, url, "r/fog/")).to_contain_text("Nobody sees far")


def test_a_withdrawn_page_leaves_though_the_update_is_too_large_to_fetch_unasked(phone, club, url):
    visit_and_save(phone, url, club.put("docs/minutes.md", SECRET).build().site)
    (club.root / "docs/minutes.md").unlink()
    club.put("docs/big.json", TOO_LARGE).build()
    expect(panel(phone, url).get_by_role("button", name="Update the copy")).to_be_visible()
    assert not phone.evaluate(HOLDS, "zebedee")


def test_a_404_during_a_deploy_keeps_the_copy(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    line.faults = {r"summary\.json|offline-worker": "missing"}
    expect(panel(phone, url)).to_contain_text("did not get through")
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("4+")


@pytest.mark.parametrize("how", ["returned to", "watched"])
def test_a_tab_left_open_says_that_there_are_newer_rules_on_screen_and_paper(page, club, url, how):
    page.clock.install()
    page.goto(url + "r/disarm/", wait_until="networkidle")
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    return_to(page) if how == "returned to" else page.clock.fast_forward(61_000)
    notice = page.get_by_text("The rules have been updated")
    expect(notice).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(notice).to_be_in_viewport()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".rk-wording").first).to_contain_text("5+")
    expect(notice).to_have_count(0)


def test_a_tab_that_cannot_check_says_how_old_it_is_until_it_can(phone, club, url, line):
    phone.clock.install()
    visit_and_save(phone, url, club.site, "r/disarm/")
    cut(phone, line)
    phone.clock.fast_forward(3 * 86_400_000)
    expect(phone.locator(".rk-offline")).to_contain_text("3 days ago")
    line.faults = {}
    return_to(phone)
    expect(phone.locator(".rk-offline")).to_have_count(0)


def test_a_booklet_left_open_does_not_print_old_rules(page, club, url):
    page.add_init_script("print = () => { sessionStorage.printed = document.body.innerText }")
    page.goto(f"{url}games/duel/booklet/#rules=disarm", wait_until="networkidle")
    expect(page.locator(".rk-booklet")).to_contain_text("4+")
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    page.get_by_role("button", name="Print").click()
    expect(page.locator(".rk-booklet")).to_contain_text("5+")
    assert page.evaluate("sessionStorage.printed") is None
