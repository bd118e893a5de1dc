"""A game's list in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.armoury import HEADER, armoury, many_guns
from support.browser import DESKTOP, PHONE

LISTS = "games/yard/lists/"
WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
FILTERS = {
    "Rapid Fire, under 60 credits": "Rivet gun; Nailer",
    "rapid fire under 60": "Rivet gun; Nailer",
    "under 60 credits rapid fire": "Rivet gun; Nailer",
    "cost<=20": "Nailer; Short nailer",
    "20 credits or less": "Nailer; Short nailer",
    'Rg L over 24"': "Long nailer; New cannon",
    "S 7": "high; New cannon",
    "S5+": "low; high; New cannon",
    "Am 5+": "low; high",
    "AP -2 and not unwieldy": "high",
    "at least 7 S": "high; New cannon",
    'blast (3")': "Smoke rivets; Hot rivets",
    "traits: smoke": "Smoke rivets",
    "nailer knock": "Long nailer",
    "house rule": "New cannon",
    "rivets, cost over 75": "Smoke rivets",
    "<img src=x>": "",
}


def names(page):
    return [
        name.split(" – ")[-1]
        for name in page.locator(".rk-list > .rk-table tbody th > :is(a:not(.rk-by), ins)").all_inner_texts()
    ]


def opened(page, address):
    page.goto(address)
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Tick| of "))
    return page


def test_filters(page, host, yard):
    opened(page, host(yard) + LISTS)
    found = {}
    for typed in FILTERS:
        page.get_by_label("Filter", exact=True).fill(typed)
        found[typed] = "; ".join(names(page))
    assert found == FILTERS


def test_the_filter_the_order_and_the_comparison_are_in_the_link(page, host, yard):
    opened(page, host(yard) + LISTS)
    page.get_by_label("Filter", exact=True).fill("nailer")
    page.get_by_text("Limit a column").tap()
    page.get_by_label("Number").fill("60")
    page.get_by_role("button", name="Add").tap()
    page.get_by_label("Sort by", exact=False).first.select_option(label="Cost, highest first")
    page.get_by_label("Compare Nailer").check()
    page.get_by_label("Compare Long nailer").check()
    page.wait_for_url(re.compile("long-nailer"))
    opened(page, page.url)
    expect(page.get_by_role("status")).to_have_text("3 of 11 rows: “nailer”, Cost under 60.")
    assert names(page) == ["Long nailer", "Nailer", "Short nailer"]
    compared = page.get_by_role("region", name="Comparison")
    assert compared.locator("tr", has_text="Cost").locator("td").all_inner_texts() == ["20", "30"]
    assert "Am" not in compared.locator("[data-differs] th").all_inner_texts()
    assert compared.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_at_most_three_are_compared(page, host, yard):
    opened(page, host(yard) + LISTS)
    for box in page.get_by_role("checkbox").all()[:3]:
        box.check()
    expect(page.get_by_label("Compare Claw")).to_be_disabled()
    page.get_by_role("button", name="Compare 3").tap()
    expect(page.get_by_role("region", name="Comparison")).to_be_in_viewport()
    page.get_by_role("button", name="Clear").tap()
    expect(page.get_by_label("Compare Claw")).to_be_enabled()


def test_headings_sort_with_words_and_blanks_last(page, host, yard):
    page.set_viewport_size(DESKTOP)
    opened(page, host(yard) + LISTS)
    for first in ("Hot rivets", "high"):
        page.get_by_role("button", name="Sort by S", exact=True).click()
        assert (names(page)[0], names(page)[-3]) == (first, "Claw")


def test_amounts_in_different_units_are_not_compared(page, host, project):
    prices = ["5 sp", "2 gp", "50 cp", "9 gp", "1 gp", "3 sp"]
    tables = (
        f"## {part}\n\n| Item | Cost |\n|-|-|\n"
        + "".join(f"| {part} at {price} | {price} |\n" for price in prices)
        for part in ("Tools", "Food")
    )
    project.write("yard/a.md", "# Shop\n\n" + "\n".join(tables)).build()
    opened(page, f"{host(project)}{LISTS}?find=tools,+under+6+gp")
    assert names(page) == ["Tools at 2 gp", "Tools at 1 gp"]
    expect(page.get_by_role("status")).to_contain_text("rows in gp only")


def test_a_long_list_is_whole_with_and_without_javascript(browser, page, host, project):
    site = host(project.write("yard/a.md", many_guns(120)).build())
    opened(page, site + LISTS)
    assert len(names(page)) == 20
    page.get_by_role("button", name="Show the other 100").tap()
    assert len(names(page)) == 120
    page.get_by_label("Filter", exact=True).fill("gun 119")
    assert names(page) == ["Gun 119"]
    with browser.new_context(viewport=PHONE, java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(site + LISTS)
        expect(plain.get_by_label("Filter", exact=True)).to_be_hidden()
        plain.locator("noscript summary").click()
        expect(plain.get_by_role("link", name="Gun 119")).to_be_visible()


def test_a_link_keeps_its_list_when_another_grows_larger(page, host, project):
    armoury(project).write(
        "yard/more.md", many_guns(30).replace("Weapon", "Tank").replace("Rg", "Move")
    ).build()
    opened(page, f"{host(project)}{LISTS}?find=claw&list=weapon")
    expect(page.get_by_role("heading", level=1)).to_have_text("Weapon list")
    assert names(page) == ["Claw"]


def test_a_name_stays_text(page, host, project):
    name = "</script><b>Gun"
    row = '| {} | 8" | 24" | +1 | - | 3 | - | 1 | 4+ | Plain | C | 15 |\n'
    tables = (f"## {part}\n\n{HEADER}{row.format(name.replace('<', '&lt;'))}" for part in ("One", "Two"))
    opened(page, host(project.write("yard/a.md", "# A\n\n" + "\n".join(tables)).build()) + LISTS)
    assert names(page) == [name, name]


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "light")])
@pytest.mark.parametrize(
    "address",
    [f"{LISTS}?compare=nailer.nailer&compare=claw.claw&sort=cost", "rules/yard/guns/", "rules/yard/charts/"],
)
def test_axe_finds_nothing(page, host, yard, address, viewport, scheme):
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=scheme)
    page.goto(host(yard) + address, wait_until="networkidle")
    found = Axe().run(page, options=WCAG_22_AA).response["violations"]
    assert [
        (fault["id"], node["target"], node["failureSummary"]) for fault in found for node in fault["nodes"]
    ] == []
