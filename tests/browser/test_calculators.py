"""Calculators on a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.calculators import copied, fence
from support.projects import new_project
from support.skirmish import skirmish

ODD = """
id: odd
title: "<img src=x onerror=alert(1)></script>"
inputs:
  dice: {label: Dice, from: 0, to: 5000, start: 1}
  shares: {label: Shares, from: 0, to: 9, start: 1}
steps:
  each: dice D6 / shares
  luck: {first: {"</script><b>Six</b>": D6 is 6, Other: otherwise}}
show: [each, luck]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = skirmish(new_project(tmp_path_factory.mktemp("calculators")))
    return project.write("skirmish/odd.md", f"# Odd\n\n{fence(ODD)}").build("--no-record")


@pytest.fixture
def visit(page, host, built):
    site = host(built)

    def go(address):
        page.goto(site + address)
        page.locator("[data-calculator]").scroll_into_view_if_needed()
        page.wait_for_selector(".rk-calc-actions")
        return page.locator("[data-calculator]")

    return go


def row(calculator, chart, outcome):
    rows = calculator.get_by_role("table", name=chart).get_by_role("row")
    return rows.filter(has=calculator.page.get_by_role("rowheader", name=outcome, exact=True))


def press(calculator, name):
    calculator.get_by_role("button", name=name, exact=True).first.click()


def test_odds_follow_the_inputs_and_the_link_brings_them_back(page, visit):
    scout = visit("rules/skirmish/packing/")
    expect(row(scout, "Hits", "1")).to_contain_text("50.0%")
    press(scout, "More")
    expect(row(scout, "Hits", "1")).to_contain_text("33.3%")
    press(scout, "Fractions")
    expect(scout.get_by_role("table", name="Hits")).to_contain_text("1/3")
    press(scout, "Link")
    expect(scout.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert re.search(r"/club/rules/r/packing/\?.*scout.skill=5.*#calculator-scout$", link)
    page.goto(link)
    expect(scout.get_by_label("Skill")).to_have_value("5")
    expect(row(scout, "Hits", "1")).to_contain_text("33.3%")
    page.go_back()
    press(scout, "Reset")
    expect(row(scout, "Hits", "1")).to_contain_text("50.0%")


def test_a_row_is_picked_twice_and_a_failed_check_links_to_its_clause(page, visit):
    scout = visit("r/packing/")
    for name in ("Add", "Dagger", "Dagger"):
        press(scout, name)
    check = scout.locator(".rk-check")
    expect(check).to_contain_text("Too few hands.")
    expect(check.get_by_role("link")).to_have_attribute("href", re.compile("packing/#packing:hands$"))
    scout.get_by_role("radio", name="stowed").last.check()
    expect(check).to_be_hidden()
    expect(row(scout, "Hits", "2")).to_contain_text("25.0%")
    expect(row(scout, "Dropped", "Dagger")).to_contain_text("75.0%")
    scout.get_by_role("button", name="Remove Lantern").press("Enter")
    expect(scout.get_by_role("table", name="Dropped")).to_be_hidden()
    expect(scout.get_by_role("button", name="Remove Dagger").nth(1)).to_be_focused()


def test_an_example_is_a_preset(visit):
    scout = visit("r/packing/")
    scout.get_by_label("Examples").select_option("Overloaded")
    expect(scout.get_by_role("group", name="Pike, long")).to_be_visible()
    expect(scout.locator(".rk-check")).to_be_visible()


def test_a_pinned_set_up_stands_beside_the_next_and_is_quoted(page, visit):
    duel = visit("r/duel/")
    press(duel, "Pin")
    duel.get_by_label("Ground").select_option("Uphill")
    expect(row(duel, "Result", "Win")).to_contain_text("12.5%")
    page.reload()
    expect(row(duel, "Result", "Win, pinned")).to_contain_text("50.0%")
    expect(duel).to_contain_text("Pinned: Ground: Level")
    press(duel, "Quote")
    expect(page.get_by_role("dialog", name="Quote").get_by_role("status")).to_contain_text("Copied")
    quoted = page.evaluate("navigator.clipboard.readText()")
    assert "Win 12.5%" in quoted
    assert "duel.ground=Uphill" in quoted


def test_a_roll_shows_its_dice_and_which_were_kept(visit):
    bench = visit("dice/?bench.dice=4&bench.score=Keep+highest&bench.keep=3&bench.modifier=100")
    press(bench, "Roll")
    expect(bench.locator(".rk-die")).to_have_count(4)
    faces = sorted(int(text[0]) for text in bench.locator(".rk-die").all_text_contents())
    assert sorted(int(text[0]) for text in bench.locator("[data-mark=kept]").all_text_contents()) == faces[1:]
    expect(bench.locator(".rk-sample b")).to_have_text([str(100 + sum(faces[1:])), "yes"])


def test_bad_parts_of_a_link_are_named_and_ignored(visit):
    scout = visit("r/packing/?scout.skill=99&scout.pack=<b>&scout.constructor=1")
    expect(scout.get_by_role("alert")).to_contain_text('Skill cannot be "99"')
    expect(scout.get_by_role("alert")).to_contain_text('Pack cannot be "<b>"')
    expect(scout.get_by_label("Skill")).to_have_value("4")


def test_what_has_no_answer_is_a_message_and_the_calculator_recovers(visit):
    odd = visit("r/odd/")
    for label, value, message in (("Shares", "0", "divides by zero"), ("Dice", "5000", "over the limit")):
        odd.get_by_label(label).fill(value)
        expect(odd.get_by_role("alert")).to_contain_text(message)
        expect(odd.get_by_role("table", name="Each")).to_be_hidden()
    odd.get_by_label("Shares").fill("1")
    odd.get_by_label("Dice").fill("2")
    expect(row(odd, "Each", "7")).to_contain_text("16.7%")
    expect(odd.get_by_role("alert")).to_be_empty()
    expect(row(odd, "Luck", "</script><b>Six</b>")).to_be_visible()
    expect(odd.locator("img")).to_have_count(0)


def test_a_slow_answer_never_replaces_a_newer_one(visit):
    odd = visit("r/odd/")
    shown = odd.evaluate("""(root) => new Promise((resolve) => {
        const mean = root.querySelector(".rk-chart p span");
        new MutationObserver(() => resolve(mean.textContent)).observe(mean, { childList: true });
        const box = root.querySelector("input");
        for (box.value of [900, 2]) box.dispatchEvent(new Event("input", { bubbles: true }));
    })""")
    assert shown == "mean 7"


def test_a_long_chart_is_gathered_into_bands_until_fractions_are_asked_for(visit):
    odd = visit("r/odd/?odd.dice=30")
    outcomes = odd.get_by_role("table", name="Each").get_by_role("rowheader")
    expect(outcomes.first).to_have_text("80 or less")
    assert outcomes.count() < 30
    press(odd, "Fractions")
    expect(outcomes).to_have_count(151)
    expect(row(odd, "Each", "31")).to_contain_text(re.compile(r"<0.1%\s*>99.9%"))


def test_the_starting_odds_are_there_without_scripts(browser, host, built):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(host(built) + "rules/skirmish/duel/")
        duel = page.locator("[data-calculator]")
        expect(row(duel, "Result", "Draw")).to_contain_text("37.5%")
        expect(duel).to_contain_text("Dagger (ready), Lantern (stowed)")
        expect(duel.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_calculator_in_full_use_is_accessible_and_fits_the_phone(page, visit, scheme):
    page.emulate_media(color_scheme=scheme)
    duel = visit("r/duel/?duel.you.pack=pike+long,dagger&duel*pin=yes")
    for name in ("Add", "Fractions", "Roll"):
        press(duel, name)
    expect(duel.locator(".rk-die").first).to_be_visible()
    assert Axe().run(page, context="[data-calculator]").response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_link_of_the_first_release_opens_with_its_pinned_set_up(visit):
    for star in ("*", "%2A"):
        duel = visit(f"r/duel/?duel.ground=Uphill&duel{star}pin=yes#calculator-duel")
        expect(row(duel, "Result", "Win")).to_contain_text("12.5%")
        expect(row(duel, "Result", "Win, pinned")).to_contain_text("50.0%")
        expect(duel).not_to_contain_text("has changed")


def test_an_illegal_pinned_load_is_flagged_and_so_quoted(page, visit):
    scout = visit("r/packing/")
    scout.get_by_label("Examples").select_option("Overloaded")
    expect(scout.get_by_role("link", name=re.compile(r"See Packing, clause \d"))).to_be_visible()
    press(scout, "Pin")
    scout.get_by_label("Examples").select_option(index=0)
    expect(scout).to_contain_text("The pinned set-up is not allowed: Too few hands.")
    press(scout, "Quote")
    assert "not allowed" in copied(page, "Pinned")


def test_a_quote_after_a_roll_holds_that_roll(page, visit):
    bench = visit("dice/")
    press(bench, "Roll")
    expect(bench.locator(".rk-die")).to_have_count(2)
    first, second = map(int, bench.locator(".rk-die").all_text_contents())
    press(bench, "Quote")
    quote = copied(page, "Rolled")
    assert f"{first}, {second}" in quote
    assert f"Result: {first + second};" in quote


def test_the_inputs_of_a_choice_that_was_not_made_are_hidden(visit):
    bench = visit("dice/")
    expect(bench.get_by_label("Dice kept", exact=True)).to_be_hidden()
    bench.get_by_label("Score").select_option("Keep highest")
    expect(bench.get_by_label("Dice kept", exact=True)).to_be_visible()
    expect(bench.get_by_label("A hit needs", exact=True)).to_be_hidden()


def test_a_wrong_input_is_said_once_and_gives_no_link(page, visit):
    scout = visit("r/packing/")
    page.evaluate("navigator.clipboard.writeText('before')")
    scout.get_by_label("Skill", exact=True).fill("11")
    expect(scout.get_by_text('cannot be "11"')).to_have_count(1)
    press(scout, "Link")
    expect(scout).to_contain_text("There is no link")
    assert page.evaluate("navigator.clipboard.readText()") == "before"
