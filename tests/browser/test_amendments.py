import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.amended import HOUSE, amended


@pytest.fixture
def url(project, host):
    return host(amended(project).build("--strict"))


def reads(locator):
    return " ".join(locator.inner_text().split())


def copied(page):
    page.get_by_role("radio", name="Plain text").click()
    expect(page.get_by_role("dialog", name="Quote").get_by_role("status")).to_contain_text("Plain text")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_dearer_boltgun_costs_70_wherever_a_player_looks(project, page, url):
    page.goto(f"{url}?q=how+much+is+a+boltgun")
    first = page.get_by_role("listbox").get_by_role("option").first
    expect(first).to_contain_text("70")
    expect(first).to_contain_text("amended", ignore_case=True)
    expect(first).not_to_contain_text("55")
    first.click()

    row = page.locator('#boltgun [data-clause="1"]')
    expect(row).to_be_in_viewport()
    assert "70" in reads(row)
    assert "55" not in reads(row)
    expect(row.get_by_role("link", name="Changed by Dearer boltguns")).to_be_visible()
    row.get_by_role("button", name="Quote clause 1 of").tap()
    quote = copied(page)
    assert "Cost: 70" in quote
    assert "official rule" in quote
    assert "house rule" in quote

    project.write("war/house.md", HOUSE.replace("| 70 ", "| 80 ")).build()
    page.goto(quote.split()[-1])
    expect(page.locator(":target")).to_contain_text("70")
    expect(page.get_by_text("This rule has changed")).to_be_visible()


def test_one_control_shows_the_changes_or_the_original_on_screen_and_on_paper(page, url):
    page.goto(f"{url}rules/war/book/")
    drop, cost = page.locator('[id="disarm:drop"]'), page.locator('#boltgun [data-clause="1"]')
    assert reads(drop) == "On a 5+ they drop one weapon."
    page.locator("#disarm").get_by_label("Show changes").check()
    assert reads(drop) == "On a 4+On a 5+ they drop one weapon. A 6 always fails."
    expect(drop.locator("del").first).to_have_css("text-decoration-line", "line-through")
    expect(cost).to_contain_text("5570", use_inner_text=True)
    found = Axe().run(page, ".rk-chapter")
    assert found.violations_count == 0, found.generate_report()

    page.locator("#boltgun").get_by_label("Original").check()
    page.emulate_media(media="print")
    assert reads(drop) == "On a 4+ they drop one weapon. A 6 always fails."
    assert "shield" not in reads(page.locator("#disarm"))
    assert "Gas shells" in reads(page.locator("#boltgun"))


def test_the_played_rule_and_its_control_need_no_script(browser, url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{url}r/disarm/")
        words = page.locator(".rk-wording").first
        assert "4+" not in reads(words)
        assert "destroyed" not in reads(words)
        page.get_by_label("Original").check()
        assert "On a 4+" in reads(words)


@pytest.mark.parametrize("fragment", ["disarm:destroyed", "injury~1", "boltgun~2"])
def test_a_dead_clause_looks_dead_where_a_link_lands_on_it(page, url, fragment):
    page.goto(f"{url}rules/war/book/#{fragment}")
    words = page.locator(":target del").first
    expect(words).to_be_in_viewport()
    expect(words).to_have_css("text-decoration-line", "line-through")
    page.locator(":target").get_by_role("button", name="Quote clause").tap()
    assert copied(page).lstrip("“3. ").startswith(("[replaced: ", "[removed: "))


def test_a_rule_is_quoted_as_played_with_the_numbers_that_the_page_shows(page, url):
    page.goto(f"{url}rules/war/book/")
    page.locator("#disarm").get_by_label("Original").check()
    page.locator("#disarm").get_by_role("button", name="Quote", exact=True).tap()
    assert copied(page).split("”")[0][1:].splitlines() == [
        '1. Pick an enemy within 2" and roll a D6.',
        "2. On a 5+ they drop one weapon.",
        'The weapon lands D3" away, and anyone may pick it up.',
        "5. The fight then goes on.",
        "5a. A shield cannot be knocked away.",
        "Example: A sword falls down a drain.",
        "Q: Can a pistol be knocked away? A: Yes. (2026-04-02, the committee)",
    ]


def test_a_proposal_shows_only_its_own_change_and_side_by_side_marks_the_differences(page, url):
    page.goto(f"{url}r/longer-reach/")
    would_read = reads(page.locator(".rk-would-read"))
    assert 'within 2"3" and' in would_read
    assert "On a 5+ they drop one weapon. Played" in would_read
    page.goto(f"{url}side-by-side/kinder-injuries/")
    assert [reads(mark) for mark in page.locator("del.rk-differs").all()] == ["1-2", "3-5"]
    assert [reads(mark) for mark in page.locator("ins.rk-differs").all()] == ["instead", "1-3", "4-5"]
