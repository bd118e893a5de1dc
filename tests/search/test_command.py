import io
import json

import pytest


@pytest.fixture
def club(project):
    project.write("fleets/index.md", "---\ntitle: Gothic Fleets\n---\n")
    project.write("fleets/war at sea.md", "# Ships\n\n## Ramming\n\n- Id: ram\n\nIt has -1 to hit.\n")
    return project.write("etiquette.md", "# Club\n\n## Snacks\n\nNo ramming the table.\n")


def test_json_lists_the_results_best_first(club):
    first, second = json.loads(club.run("search", "ramming", "--json").out)
    assert first == {
        "id": "ram",
        "title": "Ramming",
        "trail": ["Gothic Fleets", "Ships"],
        "game": "Gothic Fleets",
        "url": club.build().rules()["ram"]["url"],
        "excerpt": "It has -1 to hit.",
        "standing": None,
        "amended": False,
        "clauses": [],
    }
    assert (second["id"], second["game"]) == ("snacks", None)


@pytest.mark.parametrize("game", ["fleets", "gothic fleets"])
def test_a_game_is_named_by_folder_or_title(club, game):
    assert [
        each["id"] for each in json.loads(club.run("search", "ramming", "--game", game, "--json").out)
    ] == ["ram"]


def test_an_unknown_game_is_a_wrong_call(club):
    result = club.run("search", "ramming", "--game", "fleet")
    assert result.code == 2
    assert 'did you mean "fleets"' in result.err


def test_a_dash_reads_a_query_a_line(club, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfsnacks\r\n\r\n-1 to hit")))
    lines = club.run("search", "-", "--json").out.splitlines()
    assert [[each["id"] for each in json.loads(line)] for line in lines] == [["snacks"], [], ["ram"]]


def test_text_shows_the_rule_or_the_nearest_words(club):
    assert club.run("search", "-1 to hit").out.startswith(
        "Ramming\n  Gothic Fleets > Ships\n  It has -1 to hit."
    )
    assert club.run("search", "snxxxs").out.startswith("Nothing matches. Try: snacks")
