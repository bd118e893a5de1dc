import os
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from rulekeeper.consolidate.passage import Passage
from rulekeeper.render.rule.body import BodyRenderer
from support.amended import amended

TABLE = "| D6 | Result |\n|---|---|\n| 1-{} | Hurt |\n| {}-6 | Dead |\n\n"
INJURY = (
    "## Injury\n\n| D6 | Result |\n|---|---|\n| 1-2 | Hurt ^hurt |\n| 3-6 | Dead |\n\n^injury\n\n"
    "## Odds\n\n```calculator\nid: odds\nsteps:\n  fate: {table: injury}\nshow: [fate]\n```\n\n"
)


def listed(project, game):
    page = BeautifulSoup(project.build().html(f"games/{game}/changed"), "html.parser")
    return [link.text for link in page.select(".rk-entry > a, .rk-pair > :first-child .rk-rule-head a")]


def test_rules_json_gives_each_rule_as_played(project):
    rules = amended(project).build("--strict").rules()
    boltgun, injury, recovery = rules["boltgun"], rules["injury"], rules["recovery"]
    assert ("70" in boltgun["text"], "55" in boltgun["text"], "55" in boltgun["original_text"]) == (1, 0, 1)
    assert (boltgun["in_force"], boltgun["amended_by"], boltgun["replaced_by"]) == (
        True,
        ["dearer-boltguns"],
        [],
    )
    assert (injury["in_force"], injury["replaced_by"]) == (False, ["kinder-injuries"])
    assert injury["text"] == rules["kinder-injuries"]["text"]
    assert "He may crawl first." in recovery["text"]
    assert "original_text" not in rules["dropped-weapons"]
    assert not rules["longer-reach"]["in_force"]


@pytest.mark.parametrize(
    ("house", "hurt", "codes"),
    [
        (f"- Replaces: [[Injury]]\n\n{TABLE.format(3, 4)}", "50.0%", []),
        (f"- Replaces: [[Injury#^injury]]\n\n{TABLE.format(3, 4)}", "50.0%", []),
        (f"- Replaces: [[Injury]]\n\n{TABLE.format(5, 6)}{TABLE.format(3, 4)}^injury\n", "50.0%", []),
        (f"- Status: proposed\n- Replaces: [[Injury]]\n\n{TABLE.format(3, 4)}^injury\n", "33.3%", []),
        ("- Amends: [[Injury]]\n\nChange:\n\n| D6 |\n|-|\n| ~~1-2~~ 1-3 |\n| ~~3-6~~ 4-6 |\n", "50.0%", []),
        (f"- Replaces: [[Injury]]\n\n{TABLE.format(5, 6)}{TABLE.format(3, 4)}", None, ["replaced-table"]),
        ("- Replaces: [[Injury]]\n\nNobody is hurt.\n", None, ["replaced-table"]),
    ],
)
def test_a_calculator_rolls_on_the_table_that_is_played_or_says_why_not(project, house, hurt, codes):
    compiled = project.write("a.md", f"{INJURY}## Ours\n\n{house}").compile()
    odds = [
        calculator.start.charts[0].outcomes[0].chances[0].exactly
        for calculator in compiled.site.odds.calculators()
    ]
    assert (odds, [problem.code for problem in compiled.problems]) == ([hurt] if hurt else [], codes)


def test_an_amendment_that_no_longer_fits_gives_the_nearest_words_and_shows_as_not_applied(project):
    project.write(
        "a.md",
        "## Disarm\n\nOn a 3+ go.\n\n## Harder\n\n- Amends: [[Disarm]]\n\nChange: ~~On a 4+~~ On a 5+\n",
    )
    [problem] = project.compile().problems
    assert (problem.line, problem.hint) == (9, 'the nearest words are "On a 3+"')
    for id in ("disarm", "harder"):
        assert "Not applied" in project.build().html(f"r/{id}")
    assert project.rules()["disarm"]["amended_by"] == []


def test_a_rule_that_changes_another_game_or_a_bare_heading_gets_a_warning(project):
    project.write("one/a.md", "# Book\n\n## Moving\n\n### Cover\n\nHide.\n\n### Mud\n\nSlip.\n")
    project.write("two/a.md", "## Ours\n\n- Amends: [[Cover]]\n- Replaces: [[Moving]]\n\nDuck.\n")
    assert [problem.code for problem in project.compile().problems] == ["other-game", "not-a-rule"]


def test_what_we_changed_lists_only_what_the_club_or_an_optional_book_changed(project):
    project.write(
        "war/book.md", "---\nstatus: official\n---\n## Walk\n\nGo.\n\n## Mud\n\n- Amends: [[Walk]]\n\nSlip.\n"
    )
    project.write(
        "war/extra.md", "---\nstatus: optional\n---\n## Swim\n\nSplash.\n\n## Sums\n\n- Aid: yes\n\nAdd up.\n"
    )
    project.write("war/sheet.md", "---\nstatus: house\n---\n## Sheet\n\n![[Walk]]\n")
    assert listed(project, "war") == ["Swim"]


def test_details_below_another_tools_label_count(project):
    project.write(
        "a.md", "## Old\n\nWalk.\n\n## New\n\n- Tags: x\n- Status: proposed\n- Replaces: [[Old]]\n\nRun.\n"
    )
    new = project.compile().site.rules["new"]
    assert (new.status, new.text, [rule.id for rule in new.would_read]) == (
        "proposed",
        "Tags: x\nRun.",
        ["old"],
    )


def test_embeds_that_multiply_are_refused_at_the_limit(project):
    rules = [f"## R{n}\n\n" + f"![[R{n + 1}]]\n" * 10 for n in range(6)]
    compiled = project.write("a.md", "\n".join([*rules, "## R6\n\nStop."])).compile()
    assert {problem.code for problem in compiled.problems} == {"embed-too-large"}


def test_a_calculator_says_when_its_rules_words_are_amended_but_not_for_a_cell(project):
    assert "may not allow for" not in amended(project).build().html("r/boltgun")
    project.write("war/more.md", "## Slower\n\n- Amends: [[Recovery]]\n\nChange: ~~End~~ Start\n")
    assert "changed by “Slower”. The calculator may not allow for" in project.build().html("r/recovery")


def test_side_by_side_shows_only_the_touched_rows_of_a_long_table(project):
    rows = "".join(f"| Gun {n} | {n} |\n" for n in range(40))
    table = "\n\n| Weapon | Cost |\n|-|-|\n"
    change = f"Change:{table}| Gun 7 | 70 |\n| ~~Gun 8~~ | |\n\nAdd:{table}| Sling | 1 |\n"
    project.write("a.md", f"## Guns{table}{rows}\n## Dearer\n\n- Amends: [[Guns]]\n\n{change}").build(
        "--strict"
    )
    changed = BeautifulSoup(project.html("side-by-side/dearer"), "html.parser").select(".rk-pair table")[-1]
    assert [row.td.text for row in changed.select("tbody tr")] == ["Gun 7", "Gun 8", "Sling"]
    assert [old.text for old in changed.select("del[data-contrasted]")] == ["7", "Gun 8", "8"]


def test_a_row_with_only_its_name_struck_gets_a_warning(project):
    rows = "| ~~Knife~~ | 5 |\n| ~~Axe~~ | ~~6~~ |\n| ~~Club~~ Maul | 7 |\n| | ~~8~~ 9 |\n"
    problems = project.write("a.md", f"## Arms\n\n| Weapon | Cost |\n|-|-|\n{rows}").compile().problems
    assert [(problem.code, problem.line) for problem in problems] == [("struck-name", 5)]


def test_many_amendments_of_one_table_do_not_each_read_or_draw_all_its_rows(project, monkeypatch):
    calls = Counter()

    def counted(method):
        return lambda *given: calls.update([method.__name__]) or method(*given)

    monkeypatch.setattr(Passage, "text", counted(Passage.text))
    monkeypatch.setattr(BodyRenderer, "clause_html", counted(BodyRenderer.clause_html))
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    table, count = "\n\n| Weapon | Cost |\n|-|-|\n", 150
    project.write("war/a.md", f"## Guns{table}" + "".join(f"| Gun {n} | 1 |\n" for n in range(count)))
    house = "## Dear {0}\n\n- Amends: [[Guns]]\n\nChange:{1}| Gun {0} | 2 |\n\nAdd:{1}| Axe {0} | 3 |\n\n"
    project.write("war/b.md", "".join(house.format(n, table) for n in range(count))).build("--strict")
    assert all(count < calls[name] < 40 * count for name in ("text", "clause_html")), calls
