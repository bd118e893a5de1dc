import datetime
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.offline import cut, line, phone, visit_and_save  # noqa: F401

PAGE = "games/duel/since/"
CHAPTER = "rules/duel/combat/"


def combat(club, roll, more=""):
    rules = f"# Combat\n\n## Disarm\n\nDisarm on a {roll}+.\n\n## Parry\n\nCancel one hit.\n\n{more}"
    return club.write("duel/combat.md", rules)


def seasons(club, *names):
    return club.write("duel/index.md", f"---\nnotice: Unofficial\nseasons: [{', '.join(names)}]\n---\n")


@pytest.fixture
def club(project):
    seasons(combat(project, 4), "Season 1").build()
    seasons(combat(project, 5), "Season 1", "Summer").build()
    return combat(project, 6, "## Fog\n\nNobody sees [b]far[/b].\n").build()


def status(page):
    return page.locator("[data-since-page] [role=status]")


def disarm(page):
    return page.locator(".rk-diff").first


def test_each_choice_has_a_link_that_brings_it_back(page, club, host):
    page.goto(host(club) + PAGE)
    expect(status(page)).to_have_text("2 changes since Summer.")
    page.get_by_label("Since").select_option("Season 1")
    expect(disarm(page)).to_have_text("Disarm on a 4+ 6+.")
    page.get_by_label("Up to").select_option("Summer")
    link = page.url
    assert link.endswith("#since=season:season-1&until=season:summer")
    page.goto("about:blank")
    page.goto(link + ".")
    expect(status(page)).to_have_text("1 change between Season 1 and Summer.")
    expect(disarm(page)).to_have_text("Disarm on a 4+ 5+.")
    assert Axe().run(page, "[data-since-page]").generate_snapshot() == ""
    page.get_by_role("link", name="Disarm").click()
    expect(page).to_have_url(re.compile("seasons/duel/summer/r/disarm/$"))
    page.get_by_role("link", name="What has changed").click()
    expect(status(page)).to_have_text("2 changes since Summer.")


def test_a_posted_link_and_the_feed_outlast_the_game_s_folder(page, club, host):
    (club.root / "rules_src/duel").rename(club.root / "rules_src/fencing")
    page.goto(f"{host(club.build())}{PAGE}#since=season:season-1")
    expect(disarm(page)).to_have_text("Disarm on a 4+ 6+.")
    assert "Disarm" in (club.site / PAGE / "feed.xml").read_text()


def test_a_date_counts_the_changes_of_that_day(page, club, host):
    page.goto(host(club) + PAGE)
    page.get_by_label("Since").select_option("A date…")
    today = datetime.date.today()
    for days, said in [(0, "^2 changes"), (1, "^Nothing has changed"), (-9, "^2 changes.*history begins")]:
        date = str(today + datetime.timedelta(days))
        page.get_by_label("Date", exact=True).fill(date)
        expect(status(page)).to_have_text(re.compile(said))
        assert page.url.endswith(f"#since={date}")


@pytest.mark.parametrize("choice", ["season:winter", "2026-13-45", "visit", "<b>"])
def test_a_choice_that_cannot_be_met_says_so_and_shows_no_other(page, club, host, choice):
    page.goto(f"{host(club)}{PAGE}#since={choice}")
    expect(status(page)).to_have_text(re.compile("Choose a season|does not show"))
    expect(page.locator(".rk-change")).to_have_count(0)


def test_it_copies_as_a_post_in_each_format(page, club, host):
    page.goto(f"{host(club)}{PAGE}#since=season:season-1")
    page.get_by_role("button", name="Copy as a post").click()
    for name in ("Markdown", "BBCode", "Discord", "Plain text"):
        page.get_by_role("radio", name=name).click()
        expect(page.get_by_text(f"Copied as {name}")).to_be_visible()
        post = page.evaluate("navigator.clipboard.readText()")
        assert re.search(
            "CHANGED.*Disarm.*was: 4.*now: 6.*ADDED.*Fog.*in Duel since Season 1.*Unofficial", post, re.S
        )
        assert f"https://example.org/club/rules/{PAGE}#since=season:season-1" in post
        assert ("[b]" in post) == (name == "Plain text")


def test_rules_that_changed_since_the_last_visit_are_marked_until_the_next(page, club, host):
    url, marks = host(club), page.locator(".rk-since-mark")
    page.goto(url + CHAPTER, wait_until="networkidle")
    expect(marks).to_have_count(0)
    combat(club, 3, "## Fog\n\nNobody sees [b]far[/b].\n").build()
    now = datetime.datetime.now()
    page.clock.set_fixed_time(now + datetime.timedelta(7))
    for _ in range(2):
        page.reload()
        expect(marks).to_have_count(1)
    page.locator("#disarm").get_by_role("link", name="Changed since your last visit").click()
    expect(status(page)).to_contain_text("1 change since your last visit")
    expect(disarm(page)).to_have_text("Disarm on a 6+ 3+.")
    page.clock.set_fixed_time(now + datetime.timedelta(14))
    page.goto(url + CHAPTER, wait_until="networkidle")
    expect(marks).to_have_count(0)
    assert page.context.cookies() == []


def test_without_scripts_it_shows_the_changes_since_the_last_season(browser, club, host):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host(club) + PAGE)
        expect(status(page)).to_have_text("2 changes since Summer.")
        expect(disarm(page)).to_have_text("Disarm on a 5+ 6+.")


def test_two_seasons_are_compared_with_no_signal(phone, club, host, line):  # noqa: F811
    url = host(club, line.host)
    visit_and_save(phone, url, club.site)
    cut(phone, line)
    phone.goto(f"{url}{PAGE}#since=season:summer&until=season:season-1")
    expect(status(phone)).to_have_text("1 change between Season 1 and Summer.")
    expect(disarm(phone)).to_have_text("Disarm on a 4+ 5+.")


@pytest.mark.parametrize("question", ["what changed since I last played", "what's new"])
def test_search_offers_the_page(club, question):
    assert PAGE in club.run("search", question, "--json").out


def test_a_rule_s_own_page_is_marked_and_does_not_use_up_the_last_visit(page, club, host):
    url, marks = host(club), page.locator(".rk-since-mark")
    page.goto(url + CHAPTER, wait_until="networkidle")
    combat(club, 3, "## Fog\n\nNobody sees [b]far[/b].\n").build()
    for days, address, count in ((7, "r/disarm/", 1), (7, "r/fog/", 0), (14, CHAPTER, 1)):
        page.clock.set_fixed_time(datetime.datetime.now() + datetime.timedelta(days))
        page.goto(url + address, wait_until="networkidle")
        expect(marks).to_have_count(count)


def test_a_visit_ends_after_six_hours_away_and_is_sent_nowhere(page, club, host):
    url, marks, now, requests = host(club), page.locator(".rk-since-mark"), datetime.datetime.now(), []
    page.on("request", lambda request: requests.append((request.method, request.url)))
    page.clock.set_fixed_time(now)
    page.goto(url + CHAPTER, wait_until="networkidle")
    combat(club, 3, "## Fog\n\nNobody sees [b]far[/b].\n").build()
    for hours_away, count in ((7, 1), (5.9, 1), (5.9, 1), (6.1, 0)):
        now += datetime.timedelta(hours=hours_away)
        page.clock.set_fixed_time(now)
        page.reload(wait_until="networkidle")
        expect(marks).to_have_count(count)
    assert [(method, at) for method, at in requests if method != "GET" or "?" in at or url not in at] == []
