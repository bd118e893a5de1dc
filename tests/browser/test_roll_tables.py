"""Rolling on a table."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.calculators import copied
from support.projects import new_project

LONG = "They come out of the dark. " * 12
TABLES = """
# Tables

## Injury

| D66       | Result  |
|-----------|---------|
| **11-26** | Dead    |
| 31–66     | Bruised |

## Storm

| D6 + turn | Result |
|-----------|--------|
| 2-4       | Calm   |
| 5-14      | Gale   |
| 15+       | Ruin   |

## Road

| D2 each | Ground | Edge  |
|---------|--------|-------|
| 1       | Mud    | Cliff |
| 2       | Rock   | Wall  |

## Ambush

| D10  | Event | Loss |
|------|-------|------|
| 1-9  | Quiet | None |
| 10   | LONG Roll on [[Scars]]. | ~~D6~~ 2D1+1 coins |

## Hair (d4)

|   |      |   |      |
|---|------|---|------|
| 1 | Bald | 3 | Long |
| 2 | Red  | 4 | Oily |

## Finds

| d2 | d2 | Find |
|----|----|------|
| 1  | -  | Dust |
| 2  | 1  | Cup  |
|    | 2  | Key  |
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("tables"))
    project.write("game/scars.md", "# Scars\n\n| D2 | Scar |\n|---|---|\n| 1-2 | Limp for D1 games. |\n")
    return project.write("game/tables.md", TABLES.replace("LONG", LONG)).build("--strict")


@pytest.fixture
def rule(page, host, built):
    page.goto(host(built) + "rules/game/tables/")
    return lambda id_: page.locator(f'[data-rule="{id_}"]')


def test_roll_lights_the_row_that_the_dice_show(page, rule):
    injury = rule("injury")
    expect(injury.locator("td.rk-chance")).to_have_text(["33.3%", "66.7%"])
    for _ in range(5):
        injury.get_by_role("button", name="Roll D66").click()
        rolled = int(injury.locator(".rk-die").text_content())
        assert {rolled // 10, rolled % 10} <= {1, 2, 3, 4, 5, 6}
        expect(injury.locator(".rk-lit")).to_contain_text("Dead" if rolled <= 26 else "Bruised")
    assert Axe().run(page, context='[data-rule="injury"]').response["violations"] == []


def test_a_player_enters_what_the_real_dice_showed(rule):
    injury = rule("injury")
    injury.get_by_label("or you rolled").fill("25")
    expect(injury.locator("output")).to_have_text("25 Dead")
    injury.get_by_label("or you rolled").fill("27")
    expect(injury.locator("output")).to_have_text("D66 cannot roll 27.")
    expect(injury.locator(".rk-lit")).to_have_count(0)


def test_the_reader_gives_the_turn(rule):
    storm = rule("storm")
    expect(storm.locator("td.rk-chance")).to_have_text(["50.0%", "50.0%", "0%"])
    storm.get_by_label("turn").fill("10")
    expect(storm.locator("td.rk-chance")).to_have_text(["0%", "66.7%", "33.3%"])
    expect(storm).to_contain_text("The chances are for turn 10.")
    storm.get_by_label("or you rolled").fill("5")
    expect(storm.locator("output")).to_have_text("5 + 10 = 15 Ruin")


def test_each_column_has_its_own_roll(rule):
    road = rule("road")
    road.get_by_role("button", name="Roll D2").click()
    expect(road.locator("td.rk-lit")).to_have_count(2)
    road.get_by_label("Ground").fill("2")
    road.get_by_label("Edge").fill("1")
    expect(road.locator("td.rk-lit")).to_have_text(["Cliff", "Rock"])


def test_a_roll_made_before_its_code_has_arrived_still_counts(page, rule):
    held = []
    page.route("**/roll-table.js", lambda route: held.append(route))
    with page.expect_request("**/roll-table.js"):
        rule("injury").get_by_role("button", name="Roll D66").tap()
    expect(page.locator(".rk-lit")).to_have_count(0)
    held[0].continue_()
    expect(page.locator(".rk-lit")).to_have_count(1)


def test_a_result_is_whole_and_leads_on_to_other_rolls_that_are_quoted_with_it(page, rule):
    ambush = rule("ambush")
    ambush.get_by_label("or you rolled").fill("0")
    output = ambush.locator("output")
    expect(output).to_contain_text(f"10 Event: {LONG} Roll on Scars. · Loss: 2D1+1 coins")
    for name in ("Roll 2D1+1", "Roll D2 on Scars", "Roll D1"):
        output.get_by_role("button", name=name, exact=True).click()
    ambush.get_by_role("button", name="Quote roll").click()
    quote = copied(page, "Limp")
    assert all(line in quote for line in ("Ambush, D10: 10.", "→ 2D1+1: 3", "→ Scars, D2:", "→ → D1: 1"))
    assert "/r/ambush/#v-" in quote
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_folded_table_lights_only_the_result(rule):
    hair = rule("hair-d4")
    expect(hair).to_contain_text("Each result has a chance of 25.0%.")
    hair.get_by_label("or you rolled").fill("3")
    expect(hair.locator(".rk-lit")).to_have_text(["3", "Long"])


def test_a_second_die_chooses_among_sub_rows(rule):
    finds = rule("finds")
    finds.get_by_label("or you rolled").fill("2")
    expect(finds.locator("output")).to_have_text("Now roll D2.")
    finds.get_by_label("then D2").fill("2")
    expect(finds.locator(".rk-lit")).to_contain_text("Key")


def test_rolling_twice_on_another_table_keeps_both_results(page, project, host):
    fate = "## Fate\n\n| D2 | Result |\n|--|--|\n| 1 | Twice on [[Scars]]. |\n| 2 | Twice on [[Scars]]! |"
    scars = "## Scars\n\n| D2 | Scar |\n|--|--|\n| 1 | Lame arm |\n| 2 | Lame leg |"
    page.goto(host(project.write("war/a.md", f"{fate}\n\n{scars}\n").build()) + "r/fate/")
    page.get_by_role("button", name="Roll D2").click()
    for count in (1, 2):
        page.get_by_role("button", name="Roll D2 on Scars").click()
        expect(page.get_by_text("Lame")).to_have_count(count)
