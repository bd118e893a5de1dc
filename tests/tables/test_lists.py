import json
import re

import pytest
from support.armoury import HEADER, armoury

LISTS = "games/yard/lists"
ROW = '| {} | 8" | 24" | +1 | - | 3 | - | 1 | 4+ | Plain | C | 15 |\n'


def rows_of(project, address=LISTS):
    data = json.loads(
        re.search(r'<script type="application/json">(\{"columns.*?)</script>', project.html(address))[1]
    )
    headings = [column["heading"] for column in data["columns"]]
    return {texts[0]: dict(zip(headings, texts, strict=True)) for _, _, texts, _ in data["rows"]}


def lists_in(project):
    return sorted(path.parent.name for path in project.site.glob("games/*/lists/*/index.html"))


def chapter(*tables):
    return "# Book\n" + "".join(f"\n## Part {'ABCDEFGH'[n]}\n\n{table}" for n, table in enumerate(tables))


def table(*lines):
    return "".join(
        f"|{line}|\n" for line in (lines[0], "|".join("-" * (lines[0].count("|") + 1)), *lines[1:])
    )


def test_a_list_holds_the_rows_as_played(yard):
    rows = rows_of(yard)
    assert list(rows) == [
        *("Rivet gun", "Rivet gun – Smoke rivets", "Rivet gun – Hot rivets"),
        *("Nailer", "Long nailer", "Short nailer"),
        *("Arc lance", "Arc lance – low", "Arc lance – high", "Claw", "New cannon"),
    ]
    assert [rows[name]["Cost"] for name in ("Nailer", "Arc lance – low", "Claw")] == ["20", "100*", ""]
    assert not re.search("Twin nailer|Old cannon|Ray gun", yard.html(LISTS))


def test_what_is_amended_is_marked(yard):
    page = yard.html(LISTS)
    marked = re.findall(r'<ins>(?:<a [^>]+>)?([^<]+)(?:</a>)?</ins><a [^>]*title="Changed by ([^"]+)', page)
    assert marked == [("20", "Dearer nailers"), ("Short nailer", "Dearer nailers")]
    assert re.findall(r"Amended by <a [^>]+>([^<]+)", page) == ["Blunt claws"]


def test_each_row_leads_to_its_own_row_in_the_rule(yard):
    links = re.findall(
        r'<th scope="row">(?:<ins>)?<a href="(?:\.\./)+([^"#]+)#([^"]+)">([^<]+)', yard.html(LISTS)
    )
    assert len(links) == 11
    for address, fragment, name in links:
        row = re.search(rf'id="{fragment}".*?</tr>', yard.html(address), re.DOTALL)[0]
        assert name.split(" – ")[-1] in row


def test_rolls_and_charts_are_not_gathered(yard):
    assert lists_in(yard) == ["weapon"]


@pytest.mark.parametrize(
    "tables",
    [
        [table("Level|Bonus|Slots", *(f"{n}|+{n}|{n + k}" for n in range(1, 5))) for k in (1, 2, 3)],
        [table("Term|Meaning", *(f"{word}{end}|Some words" for word in "ABCDEF")) for end in "xyz"],
        [table("Armour|AC|Penalty", "None|10|-", "Light|12|-", "Heavy|13|-2")] * 5,
        [HEADER + ROW.format("Lone gun") + ROW.format("Other gun")],
    ],
    ids=["levels", "definitions", "the same names again and again", "one short table"],
)
def test_tables_that_make_no_list(project, tables):
    project.write("yard/a.md", chapter(*tables)).build()
    assert not (project.site / LISTS).exists()


def test_stat_lines_take_the_names_of_their_rules(project):
    beasts = {"Wolf": "12 (+1)", "Bear": "19 (+4)", "Rat": "2 (-4)", "Boar": "13 (+1)"}
    for name, strength in beasts.items():
        project.write(
            f"yard/beasts/{name}.md", f"# {name}\n\n" + table("STR|DEX|CON|INT|WIS", f"{strength}|9|8|3|7")
        )
    project.build()
    assert lists_in(project) == ["beasts"]
    assert {name: row["STR"] for name, row in rows_of(project).items()} == beasts


def test_headings_shortened_differently_share_a_list(project):
    respelt = HEADER.replace("| S |", "| Str |").replace("Am", "Ammo")
    headers = (HEADER, HEADER, HEADER, respelt, respelt)
    project.write(
        "yard/a.md", chapter(*(h + ROW.format(name) for h, name in zip(headers, "VWXYZ", strict=True)))
    )
    assert {name: row["Am"] for name, row in rows_of(project.build()).items()} == dict.fromkeys("VWXYZ", "4+")


def test_columns_in_another_order_are_put_right(project):
    first = table("Item|Cost|Weight", *(f"{name}|1|2" for name in ("Rope", "Lamp", "Pick", "Tent")))
    second = table("Item|Weight|Cost", *(f"{name}|3|4" for name in ("Mule", "Cart", "Boat")))
    rows = rows_of(project.write("yard/a.md", chapter(first, second)).build())
    assert rows["Mule"] == {"Item": "Mule", "Cost": "4", "Weight": "3"}


def test_games_do_not_share_lists(project):
    armoury(project).write(
        "sea/a.md", chapter(HEADER + ROW.format("Harpoon"), HEADER + ROW.format("Net"))
    ).build()
    assert list(rows_of(project, "games/sea/lists")) == ["Harpoon", "Net"]
    assert "Harpoon" not in rows_of(project)


def test_a_rebuild_follows_a_new_amendment(project):
    armoury(project).build()
    change = "# Dear rivets\n\n- Amends: [[Rivet gun]]\n\nChange:\n\n" + table("Weapon|Cost", "Rivet gun|70")
    assert rows_of(project.write("yard/new.md", change).build())["Rivet gun"]["Cost"] == "70"


def test_search_offers_a_list(yard):
    assert "Weapon list" in yard.run("search", "weapon list").out
