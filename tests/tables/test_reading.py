"""Tables in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.armoury import HEADER, armoury
from support.browser import PHONE

GUNS, CHARTS = "rules/yard/guns/", "rules/yard/charts/"
# The cells that are shown but reach past the screen, their frame or their own box.
CLIPPED = """frames => frames.flatMap((frame) => {
  const box = frame.getBoundingClientRect();
  return [...frame.querySelectorAll("td")].filter((cell) => {
    const { left, right, width } = cell.getBoundingClientRect();
    const isOutside = left < Math.max(0, box.left) - 1 || right > Math.min(innerWidth, box.right) + 1;
    return width > 0 && (isOutside || frame.scrollWidth > frame.clientWidth);
  }).map((cell) => cell.textContent);
})"""
IS_ON_TOP = """cell => {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height - 4) === cell;
}"""
LABELS = "cells => cells.map((cell) => getComputedStyle(cell, '::before').content.split(' / ')[0])"


def clipped(scope):
    frames = scope.locator(".rk-table")
    assert frames.count() > 0
    return frames.evaluate_all(CLIPPED)


def display(locator):
    return locator.evaluate("element => getComputedStyle(element).display")


@pytest.mark.parametrize(("width", "layout"), [(360, "grid"), (1360, "table-row")])
@pytest.mark.parametrize("address", [GUNS, "r/rivet-gun/", "rules/yard/house/", "games/yard/lists/"])
def test_every_cell_is_in_view(page, host, yard, address, width, layout):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(host(yard) + address, wait_until="networkidle")
    assert clipped(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert display(page.locator(".rk-stats tbody tr").first) == layout


def test_a_card_is_compact_and_labelled_without_javascript(browser, host, yard):
    with browser.new_context(viewport=PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host(yard) + GUNS)
        row = page.locator('[id="rivet-gun~1"]')
        headings = [f'"{heading.strip()}"' for heading in HEADER.split("|")[2:13]]
        assert row.locator("td").evaluate_all(LABELS) == ["none", *headings]
        assert row.bounding_box()["height"] < 100
        assert clipped(page) == []


def test_cards_stay_a_table_for_screen_readers_quotes_and_print(page, host, yard):
    page.goto(host(yard) + "r/rivet-gun/", wait_until="networkidle")
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    named = [(node["role"]["value"], node.get("name", {}).get("value")) for node in nodes if "role" in node]
    assert {("columnheader", "Cost"), ("cell", "R8")} <= set(named)
    page.locator("tr .rk-quote-clause").first.tap()
    assert (
        r'Weapon: Rivet gun \| Rg S: 12" \| Rg L: 24"'
        in page.locator(".rk-quote-panel textarea").input_value()
    )
    page.emulate_media(media="print")
    assert display(page.locator("tbody tr").first) == "table-row"


@pytest.mark.parametrize(
    ("view", "names", "cost"),
    [
        ("As played", ["Nailer", "Long nailer", "Short nailer"], "20"),
        ("Show changes", ["Nailer", "Long nailer", "Twin nailer", "Short nailer"], "1520"),
        ("Original", ["Nailer", "Long nailer", "Twin nailer"], "15"),
    ],
)
def test_cards_in_each_view_of_an_amended_table(page, host, yard, view, names, cost):
    page.goto(host(yard) + "r/nailer/", wait_until="networkidle")
    page.get_by_label(view).check()
    rows = page.locator(".rk-stats tbody tr:visible")
    assert [row.locator("td").first.inner_text() for row in rows.all()] == names
    assert {display(row) for row in rows.all()} == {"grid"}
    assert rows.first.locator("td").nth(11).inner_text().strip() == cost
    assert clipped(page) == []


def test_a_preview_shows_cards_even_on_a_desktop(page, host, yard):
    page.set_viewport_size({"width": 1360, "height": 800})
    page.goto(host(yard) + "r/at-the-table/", wait_until="networkidle")
    page.get_by_role("link", name="Rivet gun").hover()
    expect(page.locator(".rk-preview").get_by_text("R11")).to_be_visible()
    assert clipped(page.locator(".rk-preview")) == []


def test_a_card_has_room_for_its_odds_link_and_its_chance(page, host, project):
    calculator = "```calculator\nid: shot\ninputs: {gun: {pick: [S, AP]}}\nsteps: {s: gun.s}\nshow: [s]\n```"
    row = '| A gun with a very long name indeed | 8" | 24" | +1 | - | 3 | - | 1 | 4+ | Knockback | C | 15 |\n'
    rolls = "".join(f"| {n} | Something long | {'Much happens. ' * 9} |\n" for n in ("1-2", "3-6"))
    project.write("a.md", f"# A\n\n{HEADER}{row}\n{calculator}\n\n| D6 | Event | Effect |\n|-|-|-|\n{rolls}")
    page.goto(host(project.build()) + "rules/a/", wait_until="networkidle")
    assert clipped(page) == []
    expect(page.get_by_role("cell", name="66.7%")).to_be_visible()
    page.get_by_role("link", name="Odds:").tap()
    expect(page).to_have_url(re.compile("shot.gun="))


def test_a_booklet_and_an_earlier_wording_show_every_cell(page, host, project):
    armoury(project).build()
    project.write(
        "yard/guns.md", (project.root / "rules_src/yard/guns.md").read_text().replace("R8 | 55", "R8 | 65")
    ).build()
    site = host(project)
    page.goto(site + "r/rivet-gun/", wait_until="networkidle")
    page.locator(".rk-history li a").last.click()
    expect(page.locator(".rk-past").locator("td:visible", has_text="55")).to_be_visible()
    assert clipped(page.locator(".rk-past")) == []
    page.goto(site + "games/yard/booklet/#rules=rivet-gun")
    expect(page.locator(".rk-booklet").get_by_role("cell", name="65", exact=True)).to_be_visible()
    assert clipped(page.locator(".rk-booklet")) == []


def test_a_heading_stays_text_in_a_label(page, host, project):
    header = HEADER.replace("Traits", "a';color:red;\\\\ \"&lt;b>")
    row = '| Gun | 8" | 24" | +1 | - | 3 | - | 1 | 4+ | Knockback, Unwieldy | C | 15 |\n'
    page.goto(host(project.write("a.md", f"# A\n\n{header}{row}").build()) + "rules/a/")
    assert page.locator("[data-long]").evaluate_all(LABELS) == ['"a\';color:red;\\\\ \\"<b>"']


def test_a_matrix_keeps_both_headings_in_view_and_lights_a_cell(page, host, yard):
    page.goto(host(yard) + CHARTS, wait_until="networkidle")
    matrix = page.locator(".rk-matrix")
    matrix.get_by_role("columnheader", name="90 cm").tap()
    matrix.locator("tbody tr").nth(22).locator("td").first.tap()
    expect(matrix.locator("output")).to_have_text("23, 90 cm: 25")
    lit = matrix.locator('[data-picked="cell"]')
    lit.scroll_into_view_if_needed()
    for part in (lit, matrix.get_by_text("90 cm", exact=True), matrix.locator("td:first-child[data-picked]")):
        expect(part).to_be_in_viewport(ratio=0.9)
    corner = matrix.locator("th").first
    assert corner.evaluate(IS_ON_TOP)
    expect(lit).to_have_css("font-weight", "700")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_matrix_by_keyboard_on_a_desktop(page, host, yard):
    page.set_viewport_size({"width": 1360, "height": 600})
    page.goto(host(yard) + CHARTS, wait_until="networkidle")
    page.locator(".rk-matrix > div").focus()
    for key in [*["ArrowDown"] * 22, "ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator(".rk-matrix output")).to_have_text("22, 20 cm: 110")
    expect(page.get_by_role("columnheader", name="20 cm")).to_be_in_viewport()
    assert clipped(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("[data-picked]")).to_have_count(0)


def test_an_address_in_a_cell_and_merged_headings_fit_a_phone(page, host, project):
    stats = ["M", "Front", "Side", "Rear", "W", "Hnd", "Sv", "BS", "Ld", "Cl", "Int", "Wil"]
    merged = (
        '<table><tr><th colspan="7">Truck</th><th colspan="5">Crew</th></tr>'
        '<tr><th></th><th colspan="3">Toughness</th><th colspan="8"></th></tr>'
        f"<tr><th>{'</th><th>'.join(stats)}</th></tr><tr>{'<td>5+</td>' * 12}</tr></table>"
    )
    kit = "| Item | Cost |\n|--|--|\n| https://example.org/armoury/personal/equipment/breathing/gear | 35 |"
    project.write("yard/kit.md", f"# Kit\n\n## Gear\n\n{kit}\n\n## Truck\n\n{merged}\n").build()
    page.goto(host(project) + "rules/yard/kit/", wait_until="networkidle")
    assert clipped(page) == []


def test_a_blank_last_cell_has_no_label_on_its_card(page, host, project):
    project.write("yard/kit.md", f"## Gun\n\n{HEADER.strip()}\n| Gun | 1 |{' |' * 10}\n").build()
    page.goto(host(project) + "r/gun/", wait_until="networkidle")
    assert page.locator("tbody td").evaluate_all(LABELS) == ["none", '"Rg S"', *["none"] * 10]
