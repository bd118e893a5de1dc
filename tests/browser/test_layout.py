import gzip

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.showcase import PAGES

CHAPTER = "rules/skirmish/fighting/"
LIGHT, DARK = "rgb(251, 248, 242)", "rgb(23, 22, 20)"
TEAL = "rgb(0, 148, 133)"


def themed(project, theme, more=""):
    project.put(
        "mkdocs.yml", f"site_name: Club\ntheme: {{name: material, {theme}}}\nplugins: [rulekeeper]\n{more}"
    )
    return project.write("a.md", "# Cover\n\nLie low.\n").build()


def test_no_page_scrolls_sideways_on_a_phone(page, host, showcase):
    site = host(showcase)
    widths = {}
    for address in PAGES:
        page.goto(site + address)
        widths[address] = page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(PAGES, PHONE["width"])


def test_without_javascript_the_rules_read_and_both_panels_open(browser, host, showcase):
    site = host(showcase)
    with browser.new_context(viewport=PHONE, java_script_enabled=False, color_scheme="dark") as context:
        page = context.new_page()
        page.goto(site)
        page.get_by_role("button", name="Menu").click()
        page.locator("#rk-menu").get_by_role("link", name="Skirmish").click()
        page.get_by_role("link", name="Fighting").first.click()
        expect(page.get_by_text("A scout falls and gets up.")).to_be_visible()
        expect(page.locator("body")).to_have_css("background-color", DARK)
        expect(page.get_by_role("button", name="Search")).to_have_count(0)
        page.get_by_role("button", name="Contents").click()
        page.locator("#rk-contents").get_by_role("link", name="Climbing").click()
        expect(page).to_have_url(f"{site}{CHAPTER}#climbing")
        place = page.locator("#climbing").bounding_box()
        page.get_by_role("button", name="Menu").dispatch_event("click")
        page.get_by_role("button", name="Close").click()
        expect(page.locator("#rk-menu")).to_be_hidden()
        assert page.locator("#climbing").bounding_box() == place


def test_the_menu_works_by_keyboard(page, host, showcase):
    page.goto(host(showcase) + CHAPTER, wait_until="networkidle")
    menu, opener = page.locator("#rk-menu"), page.get_by_role("button", name="Menu")
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(menu.get_by_role("link", name="Our club")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(opener).to_be_focused()
    page.keyboard.press("Enter")
    menu.get_by_label("Auto").focus()
    page.keyboard.press("Tab")
    expect(menu).to_be_hidden()


def test_the_contents_close_on_a_heading_that_the_bar_does_not_cover(page, host, showcase):
    page.goto(host(showcase) + CHAPTER, wait_until="networkidle")
    page.get_by_role("button", name="Contents").tap()
    page.locator("#rk-contents").get_by_role("link", name="Climbing").tap()
    expect(page.locator("#rk-contents")).to_be_hidden()
    assert 56 <= page.locator("#climbing").bounding_box()["y"] < 120
    expect(page.locator("#rk-contents [aria-current]")).to_have_text("Climbing")


@pytest.mark.parametrize("name", ["Menu", "Contents"])
def test_a_tap_beside_a_panel_or_back_only_closes_it(page, host, showcase, name):
    site = host(showcase)
    page.goto(site + CHAPTER, wait_until="networkidle")
    opener, panel = page.get_by_role("button", name=name), page.locator(f"#rk-{name.lower()}")
    search = page.get_by_role("button", name="Search").bounding_box()
    opener.tap()
    page.touchscreen.tap(search["x"] + 30, search["y"] + 20)
    expect(panel).to_be_hidden()
    expect(page.get_by_role("combobox", name="Search the rules")).to_have_count(0)
    page.wait_for_function("() => !history.state?.isOverlay")
    opener.tap()
    page.go_back()
    expect(panel).to_be_hidden()
    expect(opener).to_be_focused()
    assert page.url == site + CHAPTER


def test_tabbing_through_the_bar_leaves_the_page_where_it_is(page, host, showcase):
    page.goto(host(showcase) + CHAPTER, wait_until="networkidle")
    page.get_by_role("button", name="Menu").focus()
    page.evaluate("scrollTo(0, 600)")
    for key in ("Tab", "Tab", "Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab"):
        page.keyboard.press(key)
        assert page.evaluate("scrollY") == 600, key


@pytest.mark.parametrize("width", [180, 240, 320, 360])
@pytest.mark.parametrize("address", ["rules/skirmish/rulebook/", "r/falling/"])
def test_the_bar_and_the_credit_keep_their_words_whole_and_apart(page, host, showcase, address, width):
    page.set_viewport_size({"width": width, "height": 370})
    page.goto(host(showcase) + address, wait_until="networkidle")
    boxes = [box for tool in page.locator(".rk-masthead > div > *").all() if (box := tool.bounding_box())]
    edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
    assert edges == sorted(edges)
    assert edges[-1] <= width
    assert page.locator(".rk-brand").evaluate("brand => brand.scrollWidth <= brand.clientWidth")
    lines = page.locator(".rk-credit dt").evaluate_all("""labels => labels.map((label) => {
      const range = new Range();
      range.selectNodeContents(label);
      return range.getClientRects().length;
    })""")
    assert set(lines) == {1}


def test_a_link_into_a_folded_callout_and_printing_both_open_it(page, host, project):
    project.write("a.md", "# Cover\n\n> [!NOTE]- Rain\n> Wet. ^wet\n\n> [!NOTE]- Fog\n> Blind.\n").build()
    page.goto(host(project) + "rules/a/#cover:wet", wait_until="networkidle")
    expect(page.get_by_text("Wet.")).to_be_visible()
    expect(page.get_by_text("Blind.")).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_text("Blind.")).to_be_visible()


def test_the_readers_choice_of_dark_reaches_every_kind_of_page(page, host, showcase):
    site = host(showcase)
    page.set_viewport_size(DESKTOP)
    page.goto(site + CHAPTER)
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    page.get_by_label("Dark").check()
    for address in ("r/climbing/", "notes/", CHAPTER):
        page.goto(site + address)
        expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_label("Auto").check()
    page.goto(site + "r/climbing/")
    expect(page.locator("body")).to_have_css("background-color", LIGHT)


@pytest.mark.parametrize("address", ["", "rules/a/", "r/cover/"])
def test_the_keepers_palette_logo_and_styles_apply(page, host, project, address):
    project.put("docs/club.css", "body { --rk-text-font: fantasy }")
    project.put("docs/club.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    themed(project, "logo: club.svg, palette: {primary: teal, scheme: slate}", "extra_css: [club.css]")
    site = host(project)
    page.goto(site + address)
    expect(page.locator(".rk-masthead")).to_have_css("background-color", TEAL)
    expect(page.locator("body")).to_have_css("background-color", DARK)
    expect(page.locator("h1")).to_have_css("font-family", "fantasy")
    expect(page.locator(".rk-brand img")).to_have_js_property("src", site + "club.svg")


@pytest.mark.parametrize(
    ("scheme", "device", "colour"), [("default", "dark", LIGHT), ("slate", "light", DARK)]
)
def test_one_scheme_holds_whatever_the_readers_device_prefers(page, host, project, scheme, device, colour):
    site = host(themed(project, f"palette: {{scheme: {scheme}}}"))
    page.emulate_media(color_scheme=device)
    for address in ("", "rules/a/", "r/cover/"):
        page.goto(site + address)
        expect(page.locator("body")).to_have_css("background-color", colour)
        expect(page.get_by_label("Auto")).to_have_count(0)


def test_the_keepers_own_switch_also_sets_a_rules_own_page(page, host, project):
    light = "{scheme: default, toggle: {icon: material/brightness-7, name: Go dark}}"
    dark = "{scheme: slate, toggle: {icon: material/brightness-4, name: Go light}}"
    site = host(themed(project, f"palette: [{light}, {dark}]"))
    page.goto(site + "rules/a/")
    page.get_by_title("Go dark").tap()
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.goto(site + "r/cover/")
    expect(page.locator("body")).to_have_css("background-color", DARK)


@pytest.mark.parametrize(
    ("address", "kilobytes"),
    [("rules/necromunda-original/house-rules/hand-to-hand/", 45), ("r/weapon-skill/", 30)],
)
def test_a_page_is_light_with_all_that_it_loads(page, host, shipped, address, kilobytes):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(host(shipped) + address, wait_until="networkidle")
    sizes = {response.url.split("/", 5)[-1]: len(gzip.compress(response.body())) for response in responses}
    assert sum(sizes.values()) < kilobytes * 1000, sizes


def test_no_kind_of_page_fetches_from_another_host(page, host, showcase):
    site, requests = host(showcase), []
    page.on("request", lambda request: requests.append(request.url))
    for address in PAGES:
        page.goto(site + address, wait_until="networkidle")
    assert len(requests) > len(PAGES)
    assert [url for url in requests if not url.startswith(site)] == []
