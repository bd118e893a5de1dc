"""Tables whose columns were damaged by pasting, and notes that must not be false."""

import pytest
from support.documents import Result


def test_single_spaces_make_a_table_where_each_row_has_its_values():
    result = Result("a.txt", 'Weapon Range Strength Cost\nLong bow 24" 3 15\nSling 12" - 2\n')
    assert result.tables == [
        [["Weapon", "Range", "Strength", "Cost"], ["Long bow", '24"', "3", "15"], ["Sling", '12"', "-", "2"]]
    ]


def test_a_wrapped_name_stays_in_its_row():
    typed = """\
Name        Range    Damage    Notes
Improved    Melee    d8+2      Paired with any
Shortsword                     other blade
Hand        Far      d6        None
Crossbow
"""
    assert Result("a.txt", typed).tables[0][1:] == [
        ["Improved Shortsword", "Melee", "d8+2", "Paired with any other blade"],
        ["Hand Crossbow", "Far", "d6", "None"],
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "Name Range Damage Notes\nImproved\nShortsword\nMelee d8 Paired\nRound Shield Melee d4 Guards\n"
        "against arrows\nHand\nCrossbow\nFar d6 Slow",
        "Name\n\nDamage\n\nShortsword\n\nd8\n\nRound Shield\n\nd4\n\nCrossbow\n\nd6",
    ],
    ids=["wrapped cells", "a cell on each line"],
)
def test_a_table_whose_columns_are_lost_is_kept_and_listed(pasted):
    result = Result("a.txt", f"SIDE ARMS\n\nAnyone may buy these.\n\n{pasted}\n\nALL ARMOUR\n\nIt is heavy.")
    assert result.headings == ["## SIDE ARMS", "## ALL ARMOUR"]
    assert [(problem.code, problem.line) for problem in result.problems] == [("import-loose-table", 5)]
    assert pasted.split() == result.markdown.split("\n\n")[3].replace("<br>", " ").split()


@pytest.mark.parametrize(
    "typed",
    [
        "Cover\n\nWalls give cover. So do hedges, if they are taller than the target\n\nNothing else does.",
        "Falls\n\nRoll on the chart below.\n\nAdd 1 for armour.\n\nD6 Result\n1-3 Hurt\n4-6 Safe",
        "# Falls\n\nUse the chart below.\n\n# Fall chart\n\nAdd 1.\n\nD6 Result\n1-3 Hurt\n4-6 Safe",
        "Turns\n\nMove 4 inches in a turn.\nShoot 2 times in a turn.\nRest 1 turn in three.",
    ],
)
def test_sound_text_gets_no_note(typed):
    assert Result("a.txt", typed).problems == []


@pytest.mark.parametrize("rest", ["taller than the", "taller,", "taller\n\nthan the target is."])
def test_a_sentence_that_is_cut_off_is_listed(rest):
    assert Result("a.txt", f"Cover\n\nWalls give cover. So do hedges that are {rest}").codes == [
        "import-cut-off"
    ]
