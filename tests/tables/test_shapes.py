import re

import pytest
from rulekeeper.render.rule.table_shape import shape_of
from support.armoury import HEADER


def shape(*lines):
    header, *rows = [line.split("|") for line in lines]
    return shape_of(header, rows)


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("plain", ["D6|Result", "1|" + "A long result. " * 20]),
        ("plain", ["Item|Cost|Weight", "Rope|1 gp|10 lb.", "Lamp|5 gp|1 lb."]),
        ("cards", ["Faith|Effect|Threshold", "The long march home|" + "Much happens. " * 9 + "|5+"]),
        (
            "cards",
            ["|M|WS|BS|S|T|W|I|A|Ld|Cl|Wil|Int", *(f'{n}|5"|4+|4+|3|3|1|4+|1|6+|7+|7+|7+' for n in "ABC")],
        ),
        ("matrix", ["S|T1|T2|T3", "1|4+|5+|6+", "2|3+|4+|5+", "3|2+|3+|4+"]),
        ("matrix", ["Attacker \\ Target|Foot|Horse|Guns", "Pike|1|3|2", "Bow|2|1|2", "Lance|3|1|3"]),
        ("matrix", ["Guns|Closing|Abeam|Away", *(f"{n}|{n}|{n // 2}|{n // 3}" for n in range(1, 9))]),
        ("matrix", ["|Red|Green|Blue", "Red|-|Ally|Foe", "Green|Ally|-|Foe", "Blue|Foe|Foe|-"]),
        ("matrix", ["Item|Boss|Guard|Scout|Cub", "Axe|10|10||", "Bow|15||15|15", "Net|5|5|5|"]),
    ],
)
def test_the_kind_of_a_table(kind, lines):
    assert shape(*lines).kind == kind


def test_a_stat_line_has_no_title():
    found = shape("STR|DEX|CON|INT|WIS|CHA", "|".join(["16 (+3)"] * 6))
    assert (found.kind, found.has_names, found.labels[0]) == ("cards", False, "STR")


def test_terms_link_in_every_row(yard):
    page = yard.html("rules/yard/guns")
    rows = re.findall(r'<tr[^>]* id="rivet-gun~.*?</tr>', page, re.DOTALL)
    terms = [re.findall(r'class="rk-term"[^>]*>([^<]+)', row) for row in rows]
    assert terms == [["Rapid Fire"], ["Blast"], ["Blast", "Rapid Fire"]]


def test_a_term_in_a_name_does_not_use_up_the_link_of_a_trait(project):
    project.write("glossary.md", "# Traits\n\n## Gas\n\nIt chokes.\n")
    project.write("a.md", "# A\n\n| Weapon | Traits |\n|-|-|\n| Gas shells | Gas |\n")
    assert project.build().html("rules/a").count('class="rk-term"') == 2


def test_a_card_adds_nothing_to_its_stat_cells(project):
    row = '| Gun | 12" | 24" | +1 | - | 4 | -1 | 2 | 6+ | Knockback, Unwieldy | R8 | 55 |\n'
    page = project.write("a.md", f"# A\n\n{HEADER}{row}").build().html("rules/a")
    cells = re.search(r'data-clause="1".*?</tr>', page, re.DOTALL)[0]
    assert re.findall(r" data-[\w-]+", cells) == [" data-long"]


def test_a_heading_over_two_columns_labels_both(project):
    upper = '<th rowspan="2">Weapon</th><th colspan="2">Range</th><th rowspan="2">Notes</th>'
    row = f"<td>A rather long gun</td><td>8</td><td>24</td><td>{'Kicks hard. ' * 9}</td>"
    table = f"<table><tr>{upper}</tr><tr><th>S</th><th>L</th></tr><tr>{row}</tr></table>"
    page = project.write("a.md", f"# A\n\n{table}\n").build().html("rules/a")
    assert "--h2:'Range S';--h3:'Range L';--h4:'Notes'" in page


def test_cells_that_span_rows_are_never_labelled_by_their_place(project):
    words = "Kicks hard. " * 9
    rows = f'<tr><td rowspan="2">Long gun</td><td>8</td><td>{words}</td></tr><tr><td>9</td><td>-</td></tr>'
    table = f"<table><tr><th>Weapon</th><th>Distance</th><th>Notes</th></tr>{rows}</table>"
    assert "rk-stats" not in project.write("a.md", f"# A\n\n{table}\n").build().html("rules/a")
