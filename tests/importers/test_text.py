import pytest
from support.documents import Result

PROSE = "Models move in turn, and each may act once before the next one does so."


def imported(*lines):
    return Result("club-notes.txt", "\n".join(lines))


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("Moving through cover", "Moving through cover"),
        ("CLOSE COMBAT", "CLOSE COMBAT"),
        ("Charging:", "Charging"),
        ("Take Cover!", "Take Cover!"),
        ("3. Shooting", "3. Shooting"),
        ("**When you may run.**", None),
        ("**Running away**", "Running away"),
        ("== Morale ==", "Morale"),
        ("Укрытие", "Укрытие"),
        ("Orks.", None),
        ("Source: the rulebook", None),
        ('Range: 24"', None),
        ("Each model may run", None),
        ("Cheers", None),
        ("[a forum name]", None),
    ],
)
def test_a_line_between_paragraphs_is_a_heading_if_it_looks_like_one(line, heading):
    assert imported(PROSE, "", line, "", PROSE).headings == ([f"## {heading}"] if heading else [])


def test_the_first_rule_is_not_taken_for_the_title():
    result = imported("Moving", PROSE, "Shooting", PROSE)
    assert result.headings == ["## Moving", "## Shooting"]
    assert result.sections[0].title == "Club notes"


def test_a_heading_right_above_another_groups_those_that_follow():
    result = imported("Combat", "Charging", PROSE, "Fleeing", PROSE, "Magic", "Casting", PROSE)
    assert result.headings == ["## Combat", "### Charging", "### Fleeing", "## Magic", "### Casting"]


def test_short_numbered_lines_in_a_row_are_a_list():
    result = imported("Turn order", "1. Move", "2. Shoot", "3. Fight", PROSE)
    assert result.headings == ["# Turn order"]
    assert "1. Move\n2. Shoot\n3. Fight" in result.markdown


@pytest.mark.parametrize(
    "date", ["(10th Jan, 2007)", "[2007-01-10]", "- January 10, 2007", "(revised 10 January 2007)"]
)
def test_a_date_in_a_heading_becomes_a_change(date):
    rule = imported(PROSE, f"Parrying {date}", PROSE).sections[1]
    assert (rule.title, [change.date for change in rule.details.changes]) == ("Parrying", ["2007-01-10"])


def test_examples_and_rulings_are_read_as_such():
    result = imported("EXAMPLE", PROSE, "", "Q) Can I run?", "A (3 May 2024, the umpire) - Yes.")
    example, ruling = result.clauses
    assert (example.kind, example.text) == ("example", f"EXAMPLE: {PROSE}")
    assert (ruling.ruling.answer, ruling.ruling.date) == ("Yes.", "2024-05-03")


@pytest.mark.parametrize(
    "table",
    [
        "| D6 | Result |\n|---|---|\n| 1-3 | A miss |\n| 4+ | A hit |",
        "D6 | Result\n1-3 | A miss\n4+ | A hit",
        "+---+---+\n| D6 | Result |\n+===+===+\n| 1-3 | A miss |\n| 4+ | A hit |\n+---+---+",
        "D6\tResult\n1-3\tA miss\n4+\tA hit",
        "D6\t\tResult\n\n1-3\tA miss\n\n4+\t\t\tA hit",
        "D6   Result\n1-3\xa0 \xa0 \xa0 \xa0 A miss\n4+           A hit",
        "D6 Result\n1-3 A miss\n4+: A hit",
    ],
)
def test_a_table_is_found_however_it_is_aligned(table):
    result = imported(PROSE, table, PROSE)
    assert result.tables == [[["D6", "Result"], ["1-3", "A miss"], ["4+", "A hit"]]]
    assert result.texts == [PROSE, "1-3 | A miss", "4+ | A hit", PROSE]


@pytest.mark.parametrize(
    "text",
    ["Run.  Then hide.\nWait.  Then shoot.", "1.\tRun away.\n2.\tHide.", "Q:\tMay I?\nA:\tNo.", "a | b"],
)
def test_prose_with_gaps_is_no_table(text):
    assert imported(text).tables == []


def test_a_cell_that_fills_its_column_is_still_cut_from_the_next():
    result = imported("Weapon   Range   Cost", 'Bow      24"     5', 'Crossbow 30"     9')
    assert result.tables[0][2] == ["Crossbow", '30"', "9"]


def test_a_list_of_rolls_is_a_table_that_lacks_a_header():
    result = imported("Roll 2d6 after the game", "2-3 - Dead", "4-6 = Hurt", "7+ Well")
    assert result.texts[-3:] == ["2-3 | Dead", "4-6 | Hurt", "7+ | Well"]
    assert result.codes == ["import-no-header"]


def test_csv_is_recognised_under_another_name():
    assert imported("D3;Weather", "1-2;Rain", "3;Sun").tables == [
        [["D3", "Weather"], ["1-2", "Rain"], ["3", "Sun"]]
    ]


def test_lines_without_full_stops_under_a_heading_are_its_text():
    result = imported(
        PROSE, "", "ARMOUR", "Light armour costs half", "Shields count twice in combat", "", PROSE
    )
    assert result.headings == ["## ARMOUR"]


def test_a_list_item_is_not_mistaken_for_a_detail():
    result = imported("Stun", "- Status: horse", "- Changed minds cost 1 point")
    assert result.reading_problems == []
    assert result.texts == ["• Status: horse", "Changed minds cost 1 point"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("A wrecked cart stays where it is and counts as a", "import-cut-off"),
        ("| D6 | Result |\n| 1 | Bad\nand worse |\n| 2 | Good |", "import-split-row"),
        ("Roll on the following table.", "import-missing-table"),
        ("Use the Injury Chart (see below).", "import-missing-table"),
        ("Carts are slow (see page 7).", "import-page-reference"),
        ("Carts are slow (see Heavy Loads below).", "import-missing-text"),
        ("A cart has these effects:", "import-missing-text"),
        ("Carts are slow.Mules are not.", "import-run-together"),
        ("The muleâ€™s load is light.", "import-garbled"),
        ("1-3\tA miss\n4+\tA hit", "import-no-header"),
    ],
)
def test_what_looks_broken_is_listed_at_its_line(text, code):
    result = imported("Carts", PROSE, "", text)
    line = 5 if code == "import-split-row" else 4
    assert [(problem.code, problem.line) for problem in result.problems] == [(code, line)]


@pytest.mark.parametrize(
    "text",
    [
        "Carts are slow (see page 7 of the rulebook).",
        "A model that leaves the table is lost.",
        "Roll on the table below.\nD6\tResult\n1\tLost",
        "Roll on the Injury Chart below.\nMules\nThey kick.\nInjury Chart\nD6\tResult\n1\tLost",
        "Carts are slow (see Heavy Loads below).\nHeavy Loads\nThey are heavy.",
        "Maps are at www.example.org.",
    ],
)
def test_sound_text_is_not_doubted(text):
    assert imported("Carts", PROSE, "", text).problems == []


def test_a_text_without_headings_says_so():
    assert imported(f"{PROSE} {PROSE}", "", "---", "", PROSE).codes == ["import-no-headings"]


def test_phpbb_database_tags_and_stray_brackets():
    result = imported("[b:1a2b3c4d]Carts[/b:1a2b3c4d]", "They are [slow] and [=] [/i]cheap.")
    assert (result.headings, result.texts) == (["# Carts"], ["They are [slow] and [=] cheap."])
