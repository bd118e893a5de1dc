from datetime import datetime

import pytest
from rulekeeper.problems import Refusal
from support.documents import Result, workbook

CLEAN = [["D6", "Result"], ["1-3", "Miss, badly"], ["4+", "Hit"]]


@pytest.mark.parametrize(
    "saved",
    [
        'D6,Result\n1-3,"Miss, badly"\n4+,Hit',
        "D6;Result\n1-3;Miss, badly\n4+;Hit\n",
        "sep=;\nD6;Result\n1-3;Miss, badly\n4+;Hit\n",
        "D6\tResult\n1-3\tMiss, badly\n4+\tHit\n",
        'D6, Result\n1-3, "Miss, badly"\n 4+ , Hit\n',
        "Shots, long and short\n\nD6;Result\n1-3;Miss, badly\n4+;Hit\n",
        "Shots;\nKept by;the club\nD6;Result\n1-3;Miss, badly\n4+;Hit\n",
        ";;;\n;D6;Result;\n;;;\n;1-3;Miss, badly;\n\n;4+;Hit;\n;;;\n",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(saved):
    result = Result("shots.csv", saved)
    assert (result.tables, result.problems) == ([CLEAN], [])


@pytest.mark.parametrize(
    "shown",
    ["03-Jan", "1-Mar", "Jan-03", "01. Mrz", "03-janv", "1/3/2026", "01.03.2026", "2026-01-03", "46025"],
)
def test_a_range_that_became_a_date_is_restored_and_listed(shown):
    result = Result("shots.csv", f"D6;Result\n{shown};Miss, badly\n4+;Hit")
    assert result.tables == [CLEAN]
    assert [(problem.code, problem.line) for problem in result.problems] == [("import-date-range", 2)]


def test_real_dates_stay():
    result = Result("games.csv", "Round,Date,Next\n1,03-Jan,2026-02-07\n2,2026-02-07,2026-03-07")
    assert result.texts == ["1 | 03-Jan | 2026-02-07", "2 | 2026-02-07 | 2026-03-07"]


def test_a_date_that_may_have_been_a_range_is_only_listed():
    result = Result("guns.csv", "Gun,Damage\nPistol,2-Jan\nRifle,D6")
    assert (result.texts[0], result.codes) == ("Pistol | 2-Jan", ["import-date-range"])


def test_tables_side_by_side_are_two():
    result = Result("both.csv", "D6,Day,,D3,Night\n1-3,Sun,,1-3,Fog\n4+,Rain,,,")
    assert result.tables == [
        [["D6", "Day"], ["1-3", "Sun"], ["4+", "Rain"]],
        [["D3", "Night"], ["1-3", "Fog"]],
    ]


def test_an_unclosed_quote_is_refused_at_its_line():
    with pytest.raises(Refusal, match=r"shots.csv:3: .*quote mark"):
        Result("shots.csv", 'D6,Result\n1,Miss\n2,"Hit\n3,Kill')


def test_another_encoding_is_refused_with_the_way_to_save_it():
    with pytest.raises(Refusal, match="CSV UTF-8"):
        Result("shots.csv", "D6;Résultat\n1;Raté".encode("cp1252"))


def test_a_workbook_gives_a_rule_for_each_sheet_with_cells_as_shown():
    def edit(book):
        book["Shots"]["A2"].number_format = "d-mmm"
        book["Gear"]["B2"].number_format = "+0;-0"
        book["Gear"]["C2"].number_format = "0%"
        book["Gear"]["D2"].number_format = '0" cr"'
        book["Gear"].merge_cells("D2:D3")
        book["Gear"]["XFD1048576"].number_format = "0"
        book["Plans"].sheet_state = "hidden"

    sheets = {
        "Shots": [CLEAN[0], [datetime(2026, 3, 1), "Miss, badly"], CLEAN[2]],
        "Gear": [["Item", "To hit", "Jams", "Cost"], ["Scope", 1, 0.25, 10.0], ["Sling", -1, "=C2*2"]],
        "Sheet3": [],
        "Plans": [["Turn", "Event"], [3, "Ambush"]],
    }
    result = Result("tables.xlsx", workbook(sheets, edit))
    assert result.headings == ["## Shots", "## Gear"]
    assert result.tables[0] == CLEAN
    assert result.tables[1][1:] == [["Scope", "+1", "25%", "10 cr"], ["Sling", "-1", "=C2*2", "10 cr"]]
    assert result.codes == ["import-date-range", "import-merged-cell", "import-formula", "import-hidden-text"]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [
        ('0"+";;"-"', "-"),
        ("+0;-0;0", "0"),
        ("+0;-0;\\–", "–"),
        ('_(0_);_(-0_);_("-"??_)', "-"),
        ("+0;-0", "+0"),
    ],
)
def test_a_zero_is_written_as_the_sheet_shows_it(number_format, shown):
    def edit(book):
        book["Armour"]["B2"].number_format = number_format

    sheets = {"Armour": [["Model", "Save"], ["Rat", 0], ["Knight", 3]]}
    assert Result("saves.xlsx", workbook(sheets, edit)).tables[0][1] == ["Rat", shown]
