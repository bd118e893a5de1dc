"""Calculators and roll tables use only the tables that are played."""

import json
from fractions import Fraction

import pytest
from support.calculators import answers, fence

OFFICIAL = """
# Book

## Injury

| D6 | Result |
|---|---|
| 1-3 | Dead ^dead |
| 4-6 | Fine |

^injury

## Bow

| Weapon | S | Cost |
|---|---|---|
| Bow | 3 | 10 |
| Sling | 2 | 5 |

## Ambush

| D2 | Result |
|---|---|
| 1-2 | Roll on [[Injury]]. |

## Odds

""" + fence(
    "id: c\ninputs: {w: {pick: [S, Cost]}}\nsteps: {fate: {table: injury}, cost: w.cost}\nshow: [fate, cost]"
)
KINDER = "| D6 | Result |\n|---|---|\n| 1 | Dead |\n| 2-6 | Fine |\n"
HARSHER = "| D6 | Result |\n|---|---|\n| 1-5 | Dead |\n| 6 | Fine |\n"
CHANGE = "Change:\n\n| D6 | Result |\n|---|---|\n| ~~1-3~~ 1-2 | |\n| ~~4-6~~ 3-6 | |\n"


def rule(title, details, text, status="house"):
    return f"## {title}\n\n- Status: {status}\n" + (details and f"- {details}\n") + f"\n{text}\n"


def club(project, *rules):
    return project.write("game/book.md", OFFICIAL).write("game/house.md", "# House\n\n" + "\n".join(rules))


@pytest.mark.parametrize(
    ("rules", "sixths"),
    [
        ([rule("Kind", "Replaces: [[Injury]]", KINDER)], 1),
        ([rule("Kind", "Replaces: [[Injury]]", f"{HARSHER}\nOr:\n\n{KINDER}\n^injury")], 1),
        ([rule("Kind", "Replaces: [[Injury]]", KINDER), rule("Harsh", "Replaces: [[Kind]]", HARSHER)], 5),
        ([rule("Kind", "Replaces: [[Injury]]", f"{KINDER}\n^injury", "proposed")], 3),
        ([rule("Kind", "Replaces: [[Injury]]", f"{KINDER}\n^injury", "retired")], 3),
        ([rule("Kind", "Amends: [[Injury]]", CHANGE)], 2),
        ([rule("Kind", "Amends: [[Injury]]", CHANGE, "proposed")], 3),
        ([rule("Shown", "", "![[Injury]]")], 3),
    ],
    ids=["replaced", "namesake", "twice", "proposed", "retired", "amended", "proposed change", "embedded"],
)
def test_a_calculator_rolls_on_the_table_that_is_played(project, rules, sixths):
    compiled = club(project, *rules).compile()
    assert compiled.problems == []
    assert answers(compiled.site, "c")["fate"]["Dead"] == Fraction(sixths, 6)


@pytest.mark.parametrize(
    "house",
    [
        rule("Kind", "Replaces: [[Injury#^dead]]", "Nobody dies."),
        rule("Kind", "Replaces: [[Injury]]", "Nobody is hurt."),
        rule("Kind", "Replaces: [[Injury]]", f"{KINDER}\nOr:\n\n{HARSHER}"),
    ],
    ids=["partly", "by prose", "by two"],
)
def test_a_table_with_no_clear_heir_gives_no_odds(project, house):
    compiled = club(project, house).compile()
    assert "replaced-table" in [problem.code for problem in compiled.problems]
    assert list(compiled.site.odds.calculators()) == []


def test_a_calculator_in_force_takes_nothing_from_a_proposal(project):
    idea = rule(
        "Idea", "", f"{KINDER}\n^idea\n\n" + fence("id: i\nsteps: {a: {table: idea}}\nshow: a"), "proposed"
    )
    users = fence("id: t\nsteps: {a: {table: idea}}\nshow: a") + fence(
        "id: u\nuse: {i: i}\nsteps: {a: i.a}\nshow: a"
    )
    compiled = club(project, idea, rule("Users", "", users)).compile()
    assert [problem.code for problem in compiled.problems] == ["not-played"] * 2
    assert {calculator.id for calculator in compiled.site.odds.calculators()} == {"c", "i"}


def test_a_pick_offers_only_the_rows_that_are_played(project):
    def arms(*rows):
        return "| Weapon | S | Cost |\n|---|---|---|\n" + "".join(f"| {row} |\n" for row in rows)

    club(
        project,
        rule(
            "Dearer",
            "Amends: [[Bow]]",
            f"Change:\n\n{arms('Bow | | 15', '~~Sling~~ | |')}\nAdd:\n\n{arms('Dart | 1 | 2')}",
        ),
        rule("Idea", "", arms("Laser | 9 | 1"), "proposed"),
        rule("Club", "", arms("Club | 1 | 1")),
        rule("Mace", "Replaces: [[Club]]", arms("Mace | 2 | ~~3~~ 4", "~~Flail~~ | ~~1~~ | ~~1~~")),
        rule("Shown", "", "![[Bow]]"),
    ).write("other/arms.md", f"# Arms\n\n{arms('Gun | 5 | 50')}")
    (calculator,) = project.compile().site.odds.calculators()
    (sheet,) = json.loads(calculator.program)["sheets"].values()
    assert {row[0]: row[-1] for row in sheet["rows"]} == {"Bow": "15", "Dart": "2", "Mace": "4"}


def test_a_shown_table_has_the_played_chances_and_a_result_leads_to_the_played_table(project):
    club(project, rule("Kind", "Replaces: [[Injury]]", KINDER), rule("Shown", "", "![[Kind]]")).build(
        "--no-record"
    )
    for id_ in ("shown", "injury"):
        assert ("16.7%" in project.html(f"r/{id_}"), "50.0%" in project.html(f"r/{id_}")) == (True, False)
    tables = [json.loads(file.read_bytes())["0.0"] for file in project.site.glob("dice/rolls/*")]
    (ambush,) = [table for table in tables if table["title"] == "Ambush"]
    assert [roll["title"] for roll in ambush["results"][0][0]["onward"]] == ["Kind"]
