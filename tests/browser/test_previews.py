import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP

CHAPTER = "rules/skirmish/fighting/"


@pytest.fixture
def site(page, host, showcase):
    site = host(showcase)
    page.goto(site + CHAPTER, wait_until="networkidle")
    return site


def link(page, name):
    return page.locator(".rk-rule .rk-wording").get_by_role("link", name=name, exact=True).first


def card(page):
    return page.locator(".rk-preview")


def test_two_references_to_one_rule_each_show_their_own_clause(page, site):
    link(page, "pick").tap()
    expect(card(page).locator(".rk-marked")).to_have_text("Pick a target.")
    expect(card(page)).to_contain_text("Official")
    card(page).get_by_role("button", name="Close").tap()
    expect(card(page)).to_be_hidden()
    link(page, "hit").tap()
    expect(card(page).locator(".rk-marked")).to_have_text("Roll to hit.")
    assert page.url == site + CHAPTER
    card(page).get_by_role("link", name="Go to it").tap()
    expect(page).to_have_url(site + "rules/skirmish/rulebook/#shooting:hit")


def test_a_term_leads_on_to_a_rule_that_says_it_is_replaced(page, site):
    link(page, "pinned").tap()
    expect(card(page)).to_contain_text("Lying flat")
    card(page).get_by_role("link", name="Falling").tap()
    expect(card(page)).to_contain_text("This rule is replaced by Soft landings")
    card(page).get_by_role("link", name="Side by side").tap()
    expect(page).to_have_url(site + "side-by-side/soft-landings/")


def test_a_preview_has_the_current_words_and_no_controls_or_ids(page, site):
    link(page, "Soft landings").tap()
    expect(card(page)).to_contain_text("is pinned")
    expect(card(page)).not_to_contain_text("dazed")
    card(page).get_by_role("link", name="Climbing").tap()
    expect(card(page)).to_contain_text("Slips.")
    expect(card(page).locator("[id], [data-calculator], input")).to_have_count(0)


def test_a_mouse_can_move_onto_the_preview_and_a_click_follows_the_link(page, site):
    page.set_viewport_size(DESKTOP)
    link(page, "pinned").hover()
    expect(card(page)).to_contain_text("Lying flat")
    card(page).locator("h2").hover()
    page.wait_for_timeout(500)
    expect(card(page)).to_be_visible()
    page.mouse.move(5, 5)
    expect(card(page)).to_be_hidden()
    link(page, "pinned").click()
    expect(page).to_have_url(site + "rules/skirmish/glossary/#pinned")


def test_the_keyboard_opens_enters_and_leaves_it(page, site):
    link(page, "pinned").focus()
    page.keyboard.press("Tab")
    expect(card(page).locator(".rk-marked")).to_have_text("Pick a target.")
    page.keyboard.press("ArrowDown")
    expect(card(page).locator(":focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(card(page)).to_be_hidden()
    expect(link(page, "pick")).to_be_focused()


def test_tabbing_out_of_it_goes_on_from_its_link(page, site):
    link(page, "pinned").focus()
    page.keyboard.press("Tab")
    expect(card(page)).to_contain_text("Pick a target.")
    card(page).get_by_role("button", name="Close").focus()
    page.keyboard.press("Tab")
    expect(link(page, "hit")).to_be_focused()


def test_a_tap_follows_the_link_when_there_is_no_preview_to_be_had(page, site):
    page.route("**/r/pinned/", lambda route: route.abort())
    link(page, "pinned").tap()
    expect(page).to_have_url(site + "rules/skirmish/glossary/#pinned")
    page.errors.clear()
