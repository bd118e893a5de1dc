"""Calculators that pick from a game's tables, and links that outlive a change."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.calculators import copied, fence
from support.projects import new_project

ROWS = "".join(f"| Gun {n} | {n} | D3 |\n" for n in range(400))
ARMS = f"# Arms\n\n| Weapon | S | D |\n|---|---|---|\n{ROWS}| Whip | S+1 | 1 |\n"
NUMBERS = "".join(f"  n{n}: 0..6\n" for n in range(20))
SHOT = f"id: shot\ninputs:\n  weapon: {{pick: [S, D]}}\n{NUMBERS}steps:\n  power: weapon.s + n0\nshow: power"
LOAD = "id: load\ninputs: {load: {pick: [S, D], most: 1}}\nsteps: {sum: total(load.s)}\nshow: sum"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("picks")).write("game/arms.md", ARMS)
    return project.write("game/shots.md", f"# Shots\n\n{fence(SHOT)}\n{fence(LOAD)}").build("--strict")


def test_the_rows_are_fetched_once_at_first_use_and_can_be_searched(page, host, built):
    fetched = []
    page.on("request", lambda request: "dice/rows/" in request.url and fetched.append(request.url))
    page.goto(host(built) + "rules/game/shots/", wait_until="networkidle")
    assert (fetched, "Gun 399" in built.html("rules/game/shots")) == ([], False)
    shot, load = page.locator("#calculator-shot"), page.locator("#calculator-load")
    shot.get_by_role("searchbox").fill("gun 39")
    assert Axe().run(page, context="#calculator-shot").response["violations"] == []
    shot.get_by_role("button", name="Gun 399").click()
    expect(shot.locator(".rk-headline")).to_have_text("Power: 399")
    expect(shot.locator(".rk-headline")).to_be_in_viewport()
    expect(shot.locator(".rk-chart")).not_to_be_in_viewport()
    shot.get_by_label("Weapon", exact=True).select_option("Whip")
    expect(shot.get_by_role("alert")).to_have_text('No odds: S is "S+1", which cannot be read as a number.')
    expect(shot.get_by_role("alert")).to_be_in_viewport()

    load.get_by_role("button", name="Add").click()
    load.get_by_role("searchbox").fill("gun 250")
    load.get_by_role("searchbox").press("Enter")
    expect(load.locator(".rk-headline")).to_have_text("Sum: 250")
    expect(load).to_contain_text("The list is full at 1.")
    assert len(fetched) == 1


def test_a_row_opens_a_calculator_with_itself_chosen(page, host, built):
    page.goto(host(built) + "rules/game/arms/")
    page.get_by_role("link", name="Odds: Gun 12", exact=True).click()
    expect(page.get_by_label("Weapon", exact=True)).to_have_value("Gun 12")
    expect(page.locator("#calculator-shot .rk-headline")).to_have_text("Power: 12")


def test_a_link_keeps_its_inputs_and_says_what_has_changed_since(page, host, project):
    def publish(start=4, need="need", cell=0, house=""):
        text = f"id: hit\ninputs: {{need: {start}, aim: {{pick: aims, start: Quick}}}}\n"
        text += f"steps: {{hit: D6 + aim.bonus >= {need}}}\nshow: hit"
        aims = f"| Aim | Bonus |\n|---|---|\n| Quick | {cell} |\n\n^aims\n"
        project.write("game/a.md", f"# Hit\n\n{aims}\n{fence(text)}{house}").build()

    def follow(chance, page_of="r/hit/"):
        page.goto("about:blank")
        page.goto(link.replace("r/hit/", page_of))
        expect(hit.locator(".rk-chart")).to_contain_text(re.compile(rf"yes\s*{chance}"))
        expect(hit.get_by_label("Need", exact=True)).to_have_value("4")

    publish()
    page.goto(host(project) + "r/hit/")
    hit = page.locator("#calculator-hit")
    hit.get_by_role("button", name="Link").click()
    link = copied(page, "hit.need=4")
    follow("50.0%")
    expect(hit.locator(".rk-calc-changed")).to_be_empty()
    publish(start=6)
    follow("50.0%")
    expect(hit).to_contain_text("has changed since the link was made, but it gives the same odds")
    for change in ({"need": "need - 1"}, {"cell": 1}):
        publish(**change)
        follow("66.7%")
        expect(hit).to_contain_text("These odds may differ")

    publish(house="\n## No dice\n\n- Status: house\n- Replaces: [[Hit]]\n\nEvery shot hits.\n")
    for page_of in ("r/hit/", "rules/game/a/"):
        follow("50.0%", page_of)
        expect(
            hit.get_by_text("Not played: this calculator's rule is replaced by “No dice”.")
        ).to_be_in_viewport()
