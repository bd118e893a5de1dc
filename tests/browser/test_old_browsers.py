"""Chromium, made to lack what Safari 16.4 lacks. scripts/compat/ checks the rest by reading the code."""

import pytest
from playwright.sync_api import expect

WITHOUT_NEWER_FEATURES = """
  for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
  delete Element.prototype.checkVisibility, delete AbortSignal.any, delete URL.canParse, delete Response.json;
"""
CLUB_CSS = "body { --rk-accent: light-dark(#14532d, rgb(calc(2 * 67), 239, 172)) }"


def as_old_safari(route):
    """What a browser does not know, it treats as misspelt."""
    response = route.fetch()
    text = response.text().replace("light-dark(", "unknown(").replace("oklch(from", "unknown(")
    route.fulfill(response=response, body=text)


@pytest.fixture
def old(page):
    page.add_init_script(WITHOUT_NEWER_FEATURES)
    page.route("**/*.css", as_old_safari)
    return page


@pytest.mark.parametrize(
    ("scheme", "raised", "accent"),
    [("light", "rgb(255, 255, 255)", "rgb(20, 83, 45)"), ("dark", "rgb(33, 31, 28)", "rgb(134, 239, 172)")],
)
def test_panels_open_and_have_their_colours_and_so_have_the_keepers(
    old, host, project, scheme, raised, accent
):
    project.put(
        "mkdocs.yml", "site_name: Club\ntheme: material\nplugins: [rulekeeper]\nextra_css: [club.css]"
    )
    project.put("docs/club.css", CLUB_CSS).write(
        "a.md", "# Cover\n\nSee [[Hiding]].\n\n## Hiding\n\nLie low.\n"
    )
    old.emulate_media(color_scheme=scheme)
    old.goto(host(project.build()) + "rules/a/", wait_until="networkidle")
    assert old.locator(".rk-wording").first.bounding_box()["width"] > 300
    link = old.locator(".rk-wording a").first
    expect(link).to_have_css("color", accent)
    link.tap()
    expect(old.locator(".rk-preview")).to_contain_text("Lie low.")
    expect(old.locator(".rk-preview")).to_have_css("background-color", raised)
    old.get_by_role("button", name="Close").tap()
    old.get_by_role("button", name="Menu").tap()
    expect(old.locator("#rk-menu")).to_be_visible()
