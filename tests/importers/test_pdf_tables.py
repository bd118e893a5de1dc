import re

from hypothesis import given, settings
from hypothesis import strategies as st
from support.documents import Result
from support.pdfs import FILLER, box, heading, lines, pdf, table, text

COLUMNS = (50, 150, 200, 250)
HEADER = ["Weapon", "S", "AP", "Notes"]
BOW, AXE, CLUB = ["Bow", "3", "-", "Slow"], ["Axe", "4", "-1", "Heavy"], ["Club", "3", "0", "Blunt"]


def imported(*pages):
    return Result("book.pdf", pdf(*pages))


def test_wrapped_and_empty_cells_without_ruled_lines():
    rows = [
        HEADER,
        ["Heavy / crossbow", "5", "", "Takes a whole turn / to reload"],
        ["Sling", "", "-1", ""],
        BOW,
    ]
    result = imported(heading(180, "Weapons") + table(200, COLUMNS, *rows) + text(50, 310, FILLER))
    assert result.tables == [[[cell.replace(" / ", " ") for cell in row] for row in rows]]
    assert (result.headings, result.texts[-1], result.problems) == (["# Weapons"], FILLER, [])


def test_a_table_that_is_stored_a_line_at_a_time():
    page = table(200, COLUMNS, HEADER, ["Bow", "3", "-", "Takes a turn"]) + text(250, 228, "to reload")
    assert imported(page + table(244, COLUMNS, AXE, header=False)).tables == [
        [HEADER, ["Bow", "3", "-", "Takes a turn to reload"], AXE]
    ]


def test_a_table_that_is_stored_a_column_at_a_time():
    page = lines(50, 200, "Weapon", "Bow", "Axe") + lines(150, 200, "Cost", "5", "10")
    assert imported(page).tables == [[["Weapon", "Cost"], ["Bow", "5"], ["Axe", "10"]]]


def test_cells_that_are_centred_in_their_row():
    page = table(200, (50, 100), ["D6", "Result"])
    for y, roll in ((220, "1-3"), (254, "4-6")):
        page += (
            text(50, y + 6, roll)
            + lines(100, y, "The fighter is", "knocked down.")
            + box(45, y - 13, 200, 0.5)
        )
    assert imported(page).tables[0][1:] == [[roll, "The fighter is knocked down."] for roll in ("1-3", "4-6")]


def test_a_table_goes_on_over_pages_with_or_without_its_header():
    pages = [
        table(700, COLUMNS, HEADER, BOW),
        table(60, COLUMNS, HEADER, AXE),
        table(60, COLUMNS, CLUB, header=False),
    ]
    assert imported(*pages).tables == [[HEADER, BOW, AXE, CLUB]]


def test_a_column_that_is_empty_on_the_next_page_keeps_its_place():
    rest = [["Sling", "", "-1", "Light"], ["Rock", "", "0", "Free"]]
    pages = [table(700, COLUMNS, HEADER, BOW), table(60, COLUMNS, *rest, header=False)]
    assert imported(*pages).tables == [[HEADER, BOW, *rest]]


def test_a_groups_name_is_a_row_but_a_heading_parts_two_tables():
    page = table(200, COLUMNS, HEADER, BOW, ["Blades", "", "", ""], AXE)
    result = imported(page + heading(285, "Clubs", 13) + table(305, COLUMNS, HEADER, CLUB))
    assert result.tables == [[HEADER, BOW, ["Blades", "", "", ""], AXE], [HEADER, CLUB]]


def test_a_price_list_with_dots_is_a_table():
    prices = [("Item", "Cost"), ("Rope", "5"), ("Lamp", "12")]
    page = "".join(
        text(50, 200 + 14 * at, f"{name} {'.' * 30}") + text(170, 200 + 14 * at, cost)
        for at, (name, cost) in enumerate(prices)
    )
    assert imported(page).tables == [list(map(list, prices))]


def test_a_cell_across_columns_is_listed_with_its_page():
    page = table(200, COLUMNS, HEADER, BOW, ["Net", "Counts as 2 weapons", "", "Rare"], AXE, CLUB)
    result = imported(text(50, 200, FILLER), page)
    assert ["Net", "Counts as 2 weapons", "", "Rare"] in result.tables[0]
    assert [(problem.code, problem.message[:7]) for problem in result.problems] == [
        ("import-merged-cell", "page 2:")
    ]


def test_numbers_in_columns_that_make_no_table_are_kept_and_listed():
    result = imported(
        heading(150, "Arms", 20)
        + heading(180, "Axes")
        + text(50, 200, FILLER)
        + table(240, COLUMNS, AXE, header=False)
        + text(50, 280, FILLER)
    )
    assert ("Axe 4 -1 Heavy" in result.texts, result.codes) == (True, ["import-loose-table"])


def test_numbered_headings_and_justified_lines_are_no_tables():
    page = (
        heading(200, "2")
        + heading(200, "Moving", x=75)
        + heading(224, "2.1", 13)
        + heading(224, "Speed", 13, x=82)
    )
    words = [("every", "dog"), ("moves", "hop"), ("anyone", "pun")]
    page += "".join(
        lines(50, 250 + 12 * at, a) + lines(110, 250 + 12 * at, b) for at, (a, b) in enumerate(words)
    )
    assert imported(page + text(50, 300, FILLER)).tables == []


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.booleans(), min_size=4, max_size=4), min_size=1, max_size=6), st.integers(13, 22))
def test_every_number_is_in_its_own_column(filled, pitch):
    rows = [
        [
            f"Gun{'s' * at}",
            *(f"{at + 1}{column}" if is_filled else "" for column, is_filled in enumerate(row)),
        ]
        for at, row in enumerate([[True] * 4, *filled, [True] * 4])
    ]
    page = table(200, (50, 150, 190, 230, 270), ["Name", "A", "B", "C", "D"], *rows, pitch=pitch)
    result = imported(page)
    assert sorted(re.findall(r"\d\d", result.markdown)) == sorted(re.findall(r"\d\d", str(rows)))
    if not result.problems:
        assert result.tables[0][1:] == rows


def test_two_profiles_of_one_weapon_keep_their_numbers_apart():
    stacked = table(200, COLUMNS, HEADER, ["Launcher", "3 / 6", "0 / -2", "Frag / Krak"], BOW)
    assert "| 3<br>6 | 0<br>-2 | Frag<br>Krak |" in imported(stacked).markdown
    rows = [HEADER, ["Launcher", "3", "0", "Frag"], ["", "6", "-2", "Krak"], BOW]
    assert imported(table(200, COLUMNS, *rows, pitch=12)).tables == [rows]


def test_a_row_that_a_page_cuts_in_two_is_joined():
    first = table(700, COLUMNS, HEADER, ["Bow", "3", "-", "Takes a turn"])
    second = table(60, COLUMNS, HEADER, ["", "", "", "to reload"], AXE)
    assert imported(first, second).tables == [[HEADER, ["Bow", "3", "-", "Takes a turn to reload"], AXE]]


def test_names_with_small_numbers_are_not_a_table_of_contents():
    rows = [["Size", "Hits"], ["Tiny", "1"], ["Small", "2"], ["Large", "2"], ["Huge", "3"], ["Vast", "3"]]
    assert imported(table(200, (50, 150), *rows), table(200, (50, 250), *rows[::-1])).tables[0][:6] == rows


def test_a_second_header_starts_a_second_table():
    second = [["Armour", "Save"], ["Mail", "5+"]]
    page = table(200, COLUMNS, HEADER, BOW) + table(232, (50, 150), *second)
    assert imported(page).tables == [[HEADER, BOW], second]
