import datetime
import gzip
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from rulekeeper import compiler
from support.browser import PHONE

FILLER = "".join(f"Clause {number} only makes the rule long.\n\n" for number in range(30))


def combat(roll=3, status="house", title="Disarm"):
    disarm = f"## {title}\n\n- Status: {status}\n\n{FILLER}On a {roll}+, drop it.\n"
    return f"# Combat\n\n## Charge\n\nRun.\n\n{disarm}"


@pytest.fixture
def publish(project, monkeypatch):
    def build(day, source, path="war/combat.md"):
        monkeypatch.setattr(compiler, "date", SimpleNamespace(today=lambda: datetime.date(2026, 3, day)))
        return project.write(path, source).build()

    return build


@pytest.fixture
def root(publish, host):
    return host(publish(1, combat()))


@pytest.fixture
def quoted(project, root):
    return f"{root}{project.rules()['disarm']['quote_url']}-31"


@pytest.fixture
def scriptless(browser):
    context = browser.new_context(viewport=PHONE, java_script_enabled=False)
    yield context.new_page()
    context.close()


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (combat(roll=4), "This rule has changed."),
        (combat(status="retired"), "This rule has been retired."),
        (combat(roll=4, status="retired"), "This rule has changed, and has been retired."),
        ("# Combat\n\n## Charge\n\nRun.", "This rule has been removed."),
    ],
    ids=["changed", "retired", "both", "removed"],
)
def test_a_quoted_link_opens_on_its_clause_under_a_warning_without_scripts(
    publish, quoted, scriptless, source, warning
):
    publish(5, source)
    scriptless.goto(quoted)
    clause, alert = scriptless.locator(":target"), scriptless.locator(".rk-alert:visible")
    expect(clause).to_have_text("On a 3+, drop it.")
    expect(clause).to_be_in_viewport(ratio=1)
    expect(alert).to_contain_text(warning)
    expect(alert).to_be_in_viewport(ratio=1)
    assert alert.bounding_box()["y"] + alert.bounding_box()["height"] < clause.bounding_box()["y"]
    expect(scriptless.locator(".rk-unconfirmed")).to_be_hidden()


def test_the_changed_words_of_a_quoted_clause_are_in_sight_however_long_the_rule(publish, quoted, scriptless):
    publish(5, combat(roll=4))
    scriptless.goto(quoted)
    for tag, words in (("del", "3+"), ("ins", "4+")):
        expect(scriptless.locator(tag, has_text=words).last).to_be_in_viewport()


def test_the_change_to_the_quoted_clause_comes_first_or_it_is_called_unchanged(publish, quoted, page):
    publish(5, combat(roll=4).replace("Clause 1", "Section 1"))
    page.goto(quoted)
    expect(page.locator(".rk-diff").first).to_have_text("On a 3+ 4+, drop it.")
    page.goto(quoted.removesuffix("31") + "1")
    expect(page.get_by_text("The marked clause itself reads the same now.")).to_be_in_viewport()


def test_the_plain_address_shows_only_the_current_wording(publish, root, page):
    publish(5, combat(roll=4))
    page.goto(f"{root}r/disarm/")
    expect(page.get_by_text("On a 4+, drop it.", exact=True)).to_be_visible()
    assert "3+" not in page.inner_text("main")


def test_an_unknown_wording_says_so(root, page, scriptless):
    page.goto(f"{root}r/disarm/#v-0123456789-31")
    expect(page.get_by_role("alert")).to_contain_text("unknown wording")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    scriptless.goto(page.url)
    expect(scriptless.locator(".rk-unconfirmed")).to_be_in_viewport()


def test_punctuation_that_a_forum_adds_to_a_link_is_ignored(quoted, page):
    page.goto(f"{quoted}).")
    expect(page).to_have_url(quoted)


def test_a_reader_can_ask_what_the_rule_said_on_a_day(publish, root, page):
    publish(5, combat(roll=4))
    publish(9, combat(roll=5))
    page.goto(f"{root}r/disarm/")
    for day, roll in (("2026-03-04", 3), ("2026-03-05", 4), ("2026-04-01", 5)):
        page.get_by_label("What did it say on").fill(day)
        page.get_by_role("button", name="Show").click()
        expect(page.locator(":target .rk-wording")).to_contain_text(f"On a {roll}+")
    page.get_by_label("What did it say on").fill("2026-02-28")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("output")).to_have_text("Nothing is recorded of this rule before 2026-03-01.")


@pytest.mark.parametrize("old_page_stays", [True, False])
def test_an_old_address_reaches_the_rule_where_it_now_is(
    project, publish, root, page, scriptless, old_page_stays
):
    project.write("war/combat.md", "# Combat\n\nSee elsewhere.")
    if not old_page_stays:
        (project.root / "rules_src/war/combat.md").unlink()
    publish(5, combat(title="Обезоружить"), "sea/бой.md")
    for fragment in ("disarm", "disarm~31"):
        page.goto(f"{root}rules/war/combat/?x=1#{fragment}")
        expect(page).to_have_url(f"{root}rules/sea/%D0%B1%D0%BE%D0%B9/?x=1#{fragment}")
    expect(page.locator(":target")).to_have_text("On a 3+, drop it.")

    scriptless.goto(f"{root}rules/war/combat/#disarm")
    scriptless.locator(".rk-signpost:has(:target) a").click()
    expect(scriptless.locator(":target h2")).to_have_text("Обезоружить")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(publish, root, quoted, page, scheme):
    publish(5, combat(roll=4, title="Disarm").replace("## Charge\n\nRun.", ""))
    page.emulate_media(color_scheme=scheme)
    for url in (quoted, f"{root}r/charge/", f"{root}changes/"):
        page.goto(url, wait_until="networkidle")
        results = Axe().run(page, "main")
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_rules_page_weighs_under_30_kb(root, page):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{root}r/disarm/", wait_until="networkidle")
    assert sum(len(gzip.compress(response.body())) for response in responses) < 30_000


def test_a_link_to_several_clauses_has_changed_if_any_of_them_has(publish, quoted, page):
    publish(5, combat(roll=4))
    selection = quoted.removesuffix("31") + "29"
    page.goto(selection.replace("#", "?to=31#"))
    expect(page.locator(".rk-marked")).to_have_count(2)
    expect(page.locator(".rk-unchanged")).to_have_count(0)
    page.goto(selection.replace("#", "?to=30#"))
    expect(page.get_by_text("The marked clauses themselves read the same now.")).to_be_visible()


def test_a_wide_tables_first_column_stays_under_the_warning(project, publish, host, page):
    rows = "".join(f"| Gun {number} |{' 12 |' * 9}\n" for number in range(40))
    table = f"# Guns\n\n| Weapon |{' Range |' * 9}\n|{'-|' * 10}\n{rows}"
    link = publish(1, table).rules()["guns"]["quote_url"]
    page.goto(f"{host(publish(2, table.replace('Gun 30 | 12', 'Gun 30 | 18')))}{link}-31")
    change = page.locator(".rk-diff")
    expect(change).to_have_text("Weapon: Gun 30 | Range: 12 18")
    change.click(position={"x": 4, "y": 4}, timeout=2000)  # which fails if something covers it
