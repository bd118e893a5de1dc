"""Roll tables as people write them."""

import pytest
from rulekeeper.dice.ranges import read_ranges
from rulekeeper.dice.roll_table import read_roll_tables
from rulekeeper.dice.table_dice import Surroundings
from rulekeeper.model.clause import Row, Table


def read(header, *rolls):
    rows = tuple(Row((roll, "Result"), line, line) for line, roll in enumerate(rolls, 3))
    found, problems = read_roll_tables("rule.md", Table(None, (header, "Result"), rows, 1), Surroundings())
    return next(iter(found), None), problems


@pytest.mark.parametrize(
    ("cell", "spans", "rest"),
    [
        ("4–5", [(4, 5)], ""),
        ("4 to 5", [(4, 5)], ""),
        ("1, 2, or 3", [(1, 1), (2, 2), (3, 3)], ""),
        ("5+", [(5, None)], ""),
        ("7 or more", [(7, None)], ""),
        ("3 or less", [(None, 3)], ""),
        ("< 3", [(None, 2)], ""),
        ("−2 - −1", [(-2, -1)], ""),
        ("10-11 Mining world", [(10, 11)], "Mining world"),
        ("3 - Ambush", [(3, 3)], "Ambush"),
        ("6 Orks", [(6, 6)], "Orks"),
        ("1st", [], "1st"),
    ],
)
def test_a_cell_is_read_as_ranges(cell, spans, rest):
    assert read_ranges(cell) == (tuple(spans), rest)


@pytest.mark.parametrize(
    ("header", "rolls", "chances"),
    [
        ("D6 Roll", ["1-2", "3+"], ["33.3%", "66.7%"]),
        ("Roll (2d6)", ["2-6", "7", "8-12"], ["41.7%", "16.7%", "41.7%"]),
        ("D66", ["11-26", "31-66"], ["33.3%", "66.7%"]),
        ("d%", ["01-99", "00"], ["99.0%", "1.0%"]),
        ("D100", ["00-09", "10-99"], ["10.0%", "90.0%"]),
        ("D10", ["1-8", "9-0"], ["80.0%", "20.0%"]),
        ("D10", ["0", "1-10"], ["0%", "100%"]),
        ("D6+1", ["2-4", "5-7"], ["50.0%", "50.0%"]),
        ("D6 + turn", ["2-4", "5-14", "15+"], ["50.0%", "50.0%", "0%"]),
        ("D3 each", ["1", "", "2-3"], ["33.3%", "", "66.7%"]),
        *((header, ["1-3", "4-6"], ["50.0%"] * 2) for header in ("Injury d6 Roll", "W6", "к6", "dice: 1d6")),
        ("B: d4", ["1", "2-4"], ["25.0%", "75.0%"]),
        ("2k6", ["2-6", "7-12"], ["41.7%", "58.3%"]),
        ("d6+", ["2-4", "5-12"], ["50.0%", "50.0%"]),
        ("D6x10", ["10-20", "30-60"], ["33.3%", "66.7%"]),
        ("D44", ["11-14", "21-44"], ["25.0%", "75.0%"]),
        ("D44", ["1-11", "12-44"], ["25.0%", "75.0%"]),
        ("D4 Encounter", ["1", "2-4"], ["25.0%", "75.0%"]),
    ],
)
def test_a_sound_table_has_its_chances_and_no_warning(header, rolls, chances):
    table, problems = read(header, *rolls)
    assert (list(table.chances), problems) == (chances, ())


def test_the_reader_is_asked_for_a_modifier_that_the_table_needs():
    def modifier(*column):
        table, _ = read(*column)
        return table.modifier, table.sign, table.start

    assert modifier("D6 + turn", "2-6", "7+") == ("turn", 1, 1)
    assert modifier("2D6 − wounds", "4 or less", "5+") == ("wounds", -1, 0)
    assert modifier("D6", "1-6", "7+") == ("modifier", 1, 0)
    assert modifier("D6", "1-6") == (None, 1, 0)


def test_a_gap_is_reported():
    table, (problem,) = read("D100", "01-97", "99-00")
    assert (problem.severity, problem.message) == ("warning", "the D100 table has no row for 98")
    assert table.chances == ("97.0%", "2.0%")


def test_an_overlap_is_reported_and_hides_the_odds():
    table, problems = read("2D6", "2-3", "2-4", "6-12")
    assert [(problem.code, problem.line) for problem in problems] == [
        ("roll-table-overlap", 4),
        ("roll-table-gap", 1),
    ]
    assert problems[1].message.endswith("no row for 5")
    assert table.chances == ()


@pytest.mark.parametrize(
    ("header", "rolls", "code"),
    [
        ("Injury d6 Roll", ["1-2", "4-6"], "roll-table-unfit"),
        ("D2", ["1-2", "Double"], "roll-table-row"),
        ("1000000D1000000", ["1+"], "roll-table-too-big"),
    ],
)
def test_other_faults_are_warnings(header, rolls, code):
    assert [(problem.severity, problem.code) for problem in read(header, *rolls)[1]] == [("warning", code)]


@pytest.mark.parametrize(
    ("header", "rolls"),
    [("Damage", ["1", "2"]), ("D6", ["Sword", "Axe"]), ("D3 weapons", ["2 axes", "Maul"]), ("D6", [])],
)
def test_an_ordinary_table_is_left_alone(header, rolls):
    assert read(header, *rolls) == (None, ())
