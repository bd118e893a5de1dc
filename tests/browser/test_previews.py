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
    card(page).wait_for(state="attached")  # until its script has arrived, a tap follows the link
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


@pytest.mark.parametrize(("width", "height"), [(180, 370), (640, 330)])
def test_at_double_zoom_the_wording_gets_most_of_the_screen(page, site, width, height):
    page.set_viewport_size({"width": width, "height": height})
    link(page, "Soft landings").tap()
    expect(card(page).locator(".rk-marked")).to_be_in_viewport(ratio=1)
    expect(card(page).get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    uncovered = card(page).evaluate("""card => {
      const [view, header] = [card.firstElementChild, card.querySelector("header")];
      view.scrollTop = 9999;
      const covered = header.getBoundingClientRect().bottom - view.getBoundingClientRect().top;
      return view.clientHeight - Math.max(0, covered);
    }""")
    assert uncovered > 0.7 * height


def test_a_poor_signal_and_then_none_each_get_a_message_in_place(page, site):
    held = []
    page.route("**/r/pinned/", lambda route: held.append(route))
    link(page, "pinned").tap()
    expect(card(page).get_by_role("status")).to_have_text("Loading…")
    held[0].abort()
    expect(card(page).get_by_role("status")).to_contain_text("No connection")
    assert page.url == site + CHAPTER
    page.errors.clear()

    page.unroute("**/r/pinned/")
    card(page).get_by_role("button", name="Close").tap()
    link(page, "pinned").tap()
    expect(card(page)).to_contain_text("Lying flat")


def test_back_closes_it_and_stays_on_the_page(page, site):
    link(page, "pinned").tap()
    card(page).get_by_role("link", name="Falling").tap()
    expect(card(page)).to_contain_text("This rule is replaced")
    page.go_back()
    expect(card(page)).to_be_hidden()
    assert page.url == site + CHAPTER


WAYS_OUT = {
    "Close": ".rk-preview button",
    "Go to it": ".rk-preview footer a",
    "Menu": "[aria-label=Menu][href]",
    "the text": ".rk-details dt >> nth=0",
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_however_it_is_left_it_adds_no_step_to_back(page, site, way):
    page.goto(site + "notes/")
    page.goto(site + CHAPTER, wait_until="networkidle")
    link(page, "pinned").tap()
    expect(card(page)).to_contain_text("Lying flat")
    page.locator(WAYS_OUT[way]).tap()
    expect(card(page)).to_be_hidden()
    if way == "Go to it":
        page.wait_for_url("**/glossary/#pinned")
        page.go_back()
    page.wait_for_function("() => !history.state?.isOverlay")
    page.go_back()
    expect(page).to_have_url(site + "notes/")


AMENDED = """
    # Duel

    See [[Disarm]], [[Disarm#^six|sixes]] and [[Disarm#^wet|rain]].

    ## Disarm

    1. On a 4+ it drops.
    2. A 6 always fails. ^six

    > [!NOTE]- Weather
    > Wet hands slip. ^wet

    ## Harder disarms

    - Status: house
    - Amends: [[Disarm]]

    Change: ~~On a 4+~~ On a 5+

    Change: ~~A 6 always fails.~~
"""


def test_it_shows_the_rule_as_played_and_unfolds_the_clause_that_a_link_names(page, host, project):
    page.goto(host(project.write("duel.md", AMENDED).build()) + "rules/duel/", wait_until="networkidle")
    link(page, "Disarm").tap()
    expect(card(page)).to_contain_text("Amended by Harder disarms")
    expect(card(page).locator("ins")).to_contain_text("5+")
    assert not any(
        dead in card(page).inner_text() for dead in ("4+", "always fails", "Show changes", "since")
    )
    for name, words in (("sixes", "always fails"), ("rain", "Wet hands")):
        card(page).get_by_role("button", name="Close").tap()
        link(page, name).tap()
        expect(card(page).get_by_text(words)).to_be_visible()


def test_a_tab_left_open_previews_todays_rule(page, host, project):
    page.goto(host(project.write("duel.md", AMENDED).build()) + "rules/duel/", wait_until="networkidle")
    link(page, "Disarm").tap()
    card(page).get_by_role("button", name="Close").tap()
    project.write("duel.md", AMENDED.replace("5+", "6+")).build()
    link(page, "Disarm").tap()
    expect(card(page).locator("ins")).to_contain_text("6+")
