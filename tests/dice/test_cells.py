"""Cells as numbers, ranges and dice, and the tables that share their columns."""

import pytest
from rulekeeper.dice.cells import CellValue, dice_in, read_cell
from rulekeeper.dice.game_tables import families, named_rows, played_tables

NUMBERS = {
    '24"': 24, "+1": 1, "-1": -1, "−2": -2, "55 credits": 55, "70*": 70, "-": 0, "": 0, "1,500 gp": 1500,
    "30cm": 30, "$5": 5, "2.5": 2.5, "4+": 4, "4++": 4, "6+*": 6, "007": 7,
}  # fmt: skip


@pytest.mark.parametrize("cell", NUMBERS)
def test_a_cell_is_a_number(cell):
    assert read_cell(cell).number == NUMBERS[cell]


@pytest.mark.parametrize(
    "cell", ["S+1", "T", "*", "1/2", '12"/24"', "2xS", "2 x S", "D6+S", "W3", "5k", "1,5"]
)
def test_a_cell_that_is_not_plainly_a_number_is_none(cell):
    assert (read_cell(cell).number, read_cell(cell).dice) == (None, None)


@pytest.mark.parametrize("cell", ["2 times Strength", "3 plus Level", "5 million", "4d6 drop lowest"])
def test_words_that_change_an_amount_are_no_unit(cell):
    assert read_cell(cell) == CellValue()


def test_a_cell_is_a_range():
    assert read_cell("4+") == CellValue(4, ((4, None),))
    assert read_cell('6"-12"') == CellValue(None, ((6, 12),))
    assert read_cell("up to 15cm") == CellValue(None, ((None, 15),))


@pytest.mark.parametrize(
    ("cell", "parts"),
    [("D3", (1, 3, 1, 0)), ("2d6 + 1", (2, 6, 1, 1)), ('D6x10"', (1, 6, 10, 0)), ("2W6−1*", (2, 6, 1, -1))],
)
def test_a_cell_is_dice(cell, parts):
    dice = read_cell(cell).dice
    assert (dice.count, dice.sides, dice.factor, dice.bonus) == parts


def test_dice_are_found_in_a_sentence():
    found = dice_in("Model R2D2 loses D3+1 Wounds and 2d6 x 10 credits, or D6+2D4.")
    assert [dice.name for dice in found] == ["D3+1", "2d6 x 10", "D6", "2D4"]


def test_tables_that_lack_a_column_or_name_the_first_otherwise_are_one_family(project):
    project.write(
        "game/arms.md",
        """
        # Arms

        ## Sling

        | Profile | S | AP | D |
        |---|---|---|---|
        | Sling | | | |
        | - stone | 2 | - | 1 |
        | ~ shot | 3 | - | 1 |

        ## Bow

        | Weapon | S | AP | D | Cost |
        |---|---|---|---|---|
        | Bow | 3 | - | 1 | 10 |

        ## Mule

        | Beast | Cost |
        |---|---|
        | Mule | 30 |
        """,
    )
    arms, beasts = families(played_tables(project.compile().site.rules.values()))
    assert (arms.header[-1], beasts.header) == ("Cost", ("Beast", "Cost"))
    rows = [(row.parent, row.name) for located in arms.tables for row in named_rows(*located)]
    assert rows == [("Sling", "stone"), ("Sling", "shot"), ("", "Bow")]
