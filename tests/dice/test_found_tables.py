"""The dice of a table, wherever its author put them and however it is laid out."""

import pytest


def table(*rows):
    """Each row is its cells, joined by bars."""
    header, *others = [f"| {row} |" for row in rows]
    return "\n".join([header, "|" + "---|" * (rows[0].count("|") + 1), *others]) + "\n"


def found(project, text):
    compiled = project.write("game/a.md", f"# Tables\n\n{text}").compile()
    parts = (rolls for odds in compiled.site.odds.by_rule.values() for own in odds.tables for rolls in own)
    return [(rolls.dice, *rolls.chances) for rolls in parts], [problem.code for problem in compiled.problems]


HALVES = ("1-3 | Calm", "4-6 | Gale")
EVEN = [("D6", "50.0%", "50.0%")]
QUARTERS = ("25.0%",) * 4
ROLLED = {
    "first row": (table(" | ", "**d6** | **Wind**", *HALVES), EVEN),
    "heading": ("## Wind (d6)\n\n" + table(" | ", *HALVES), EVEN),
    "heading above": ("## Weather (d6)\n\n### Wind\n\n" + table("# | Wind", *HALVES), EVEN),
    "sentence": ("It does D4 damage. Roll a D6:\n\n" + table("Roll | Wind", *HALVES), EVEN),
    "an exception": (
        "Roll a D6, with advantage if you have a map.\n\n" + table("Roll | Wind", *HALVES),
        EVEN,
    ),
    "no header": ("Roll a D6.\n\n" + table(*HALVES), EVEN),
    "struck": (table("D6 | Wind", "~~1-2~~ 1-3 | Calm", "~~3-6~~ 4-6 | Gale"), EVEN),
    "header again": (table("D6 | Wind", HALVES[0], "D6 | Wind", HALVES[1]), EVEN),
    "two tables": (table("D6 | Wind", *HALVES, "D6 | Rain", *HALVES), EVEN * 2),
    "side by side": (
        table("D6 | Wind | D2 | Rain", "1-3 | Calm | 1 | Dry", "4-6 | Gale | 2 | Wet"),
        [*EVEN, ("D2", "50.0%", "50.0%")],
    ),
    "folded": (
        table("d4 | Hair | d4 | Hair", "1 | Bald | 3 | Long", "2 | Red | 4 | Oily"),
        [("D4", *QUARTERS)],
    ),
    "grid": (table("D22 | 1 | 2", "1 | Ash | Elm", "2 | Fir | Oak"), [("D22", *QUARTERS)]),
    "sub-rows": (
        table("d2 | d4 | Find", "1 | - | Dust", "2 | 1 | Cup", " | 2 | Key", " | 3 | Map", " | 4 | Gem"),
        [("D2", "50.0%", *("12.5%",) * 4)],
    ),
}
PLAIN = {
    "levels": "## Hit dice (d6)\n\nRoll a D6 at each level.\n\n" + table("Level | Bonus", *HALVES),
    "distances": "Roll a D6 to hit.\n\n" + table("Inches | Modifier", "1-3 | +1", "4-6 | 0"),
    "no dice": table(" | ", *HALVES),
    "another die": "Roll a D8.\n\n" + table(" | ", *HALVES),
    "beyond the die": "Roll a D6.\n\n" + table(" | ", "1-3 | Calm", "4-8 | Gale"),
    "the lowest": "Roll two D6 and pick the lowest.\n\n" + table("Roll | Wind", *HALVES),
    "advantage": "Roll with advantage.\n\n" + table("D6 | Wind", *HALVES),
    "re-rolled": "Roll a D6, re-rolling ones.\n\n" + table("Roll | Wind", *HALVES),
    "unlike dice": "Roll D4+D8.\n\n" + table("Roll | Wind", "2-6 | Calm", "7-12 | Gale"),
    "struck die": "~~Roll a D6.~~ Choose one.\n\n" + table(" | ", *HALVES),
}


@pytest.mark.parametrize("case", ROLLED)
def test_the_dice_are_found(project, case):
    text, chances = ROLLED[case]
    assert found(project, text) == (chances, [])


@pytest.mark.parametrize("case", PLAIN)
def test_other_numbered_tables_get_no_chances(project, case):
    assert found(project, PLAIN[case]) == ([], [])


@pytest.mark.parametrize("roll", ["2d6 keep highest", "4d6 drop lowest", "d6 (advantage)", "D4+D2"])
def test_a_header_that_is_no_plain_total_gets_no_chances(project, roll):
    assert found(project, table(f"{roll} | Wind", *HALVES)) == ([], ["roll-table-unfit"])


@pytest.mark.parametrize(
    "text",
    [
        table("D66 | Wind", "1-3 | Calm", "4-6 | Gale", "7+ | Ruin"),
        "Roll 2D6:\n\n" + table("D6 | Wind", "2-5 | Calm", "6-8 | Gale", "9-12 | Ruin"),
    ],
)
def test_a_header_with_the_wrong_dice_gives_no_chances(project, text):
    assert found(project, text) == ([], ["roll-table-unfit"])


def test_rows_that_miss_the_dice_of_their_heading_get_a_hint(project):
    text = "## Wind (d6)\n\n" + table(" | ", "1-2 | Calm", "4-6 | Gale")
    assert found(project, text) == ([], ["roll-table-unfit"])
    assert "no row for 3" in project.compile().problems[0].message
