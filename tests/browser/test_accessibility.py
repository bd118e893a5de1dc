import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browser import DESKTOP
from support.showcase import PAGES

WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
CHAPTER = "rules/skirmish/fighting/"
OPENED = {
    "menu": ("[href='#rk-menu']", "#rk-menu"),
    "contents": ("[href='#rk-contents']", "#rk-contents"),
    "preview": ("a[data-preview-clause]", ".rk-preview .rk-marked"),
    "quote": ("[data-quote]", ".rk-quote-panel"),
    "backlinks": (".rk-backlinks summary", ".rk-backlinks ul"),
}


@pytest.fixture(params=["light", "dark"])
def reader(page, request):
    page.emulate_media(color_scheme=request.param)
    return page


def violations(page):
    found = Axe().run(page, options=WCAG_22_AA).response["violations"]
    return [
        (fault["id"], node["target"], node["failureSummary"]) for fault in found for node in fault["nodes"]
    ]


@pytest.mark.parametrize("address", PAGES)
def test_every_kind_of_page(reader, host, showcase, address):
    reader.goto(host(showcase) + address, wait_until="networkidle")
    reader.evaluate("scrollTo(0, 0)")  # axe takes a button that is half under the bar for a small one
    assert violations(reader) == []


@pytest.mark.parametrize("address", ["", "notes/", CHAPTER, "side-by-side/soft-landings/"])
def test_on_a_wide_screen(reader, host, showcase, address):
    reader.set_viewport_size(DESKTOP)
    reader.goto(host(showcase) + address, wait_until="networkidle")
    assert violations(reader) == []


@pytest.mark.parametrize("name", OPENED)
def test_with_something_open(reader, host, showcase, name):
    opener, shown = OPENED[name]
    reader.goto(host(showcase) + CHAPTER, wait_until="networkidle")
    reader.locator(opener).first.tap()
    expect(reader.locator(shown).first).to_be_visible()
    assert violations(reader) == []


def test_with_search_results(reader, host, showcase):
    reader.goto(host(showcase) + "?q=falls")
    expect(reader.get_by_role("listbox").get_by_role("option").first).to_be_visible()
    assert violations(reader) == []


def test_an_earlier_wording(reader, host, showcase):
    reader.goto(host(showcase) + "r/soft-landings/", wait_until="networkidle")
    reader.locator(".rk-history li a").last.click()
    expect(reader.locator(".rk-past")).to_be_visible()
    assert violations(reader) == []


@pytest.mark.parametrize("address", ["r/combat-round/", "rules/necromunda-original/", "manual/appearance/"])
def test_the_shipped_site(page, host, shipped, address):
    page.goto(host(shipped) + address, wait_until="networkidle")
    assert violations(page) == []


def test_a_keepers_pale_colour_still_gives_readable_links(reader, host, project):
    project.put(
        "mkdocs.yml",
        "site_name: Club\ntheme: {name: material, palette: {primary: yellow}}\nplugins: [rulekeeper]",
    )
    project.write("a.md", "# Cover\n\nSee [[Hiding]].\n\n## Hiding\n\nLie low.\n").build()
    reader.goto(host(project) + "rules/a/", wait_until="networkidle")
    assert violations(reader) == []
