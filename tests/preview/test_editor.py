"""The editor's writes: who may make them, where, and that nothing is lost."""

import json
import os
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import to_builtins
from rulekeeper.preview.session import Session

DUEL = b"# Duel\r\n\r\n## Disarm\r\n\r\nRoll a D6.\r\n\r\n## Flee\r\n\r\nRun.\r\n"
NEW = {"path": "war/new.md", "text": "# New\n\nText.\n"}


@pytest.fixture
def duel(project):
    return project.write("war/duel.md", DUEL).root / "rules_src/war/duel.md"


@pytest.fixture
def ask(project, duel, monkeypatch):
    monkeypatch.chdir(project.root)
    with closing(Session()) as session:

        def ask(action, request, query=""):
            body = request if isinstance(request, bytes) else json.dumps(request).encode()
            return to_builtins(session.act(action, query, body))

        ask.session = session
        yield ask


def files(project):
    return {path: path.read_bytes() for path in project.root.parent.rglob("*") if path.is_file()}


def test_only_the_previews_own_page_can_write(project, duel, preview):
    site, before = preview(project), files(project)
    for headers in (
        {"Rulekeeper_Token": None},
        {"Rulekeeper_Token": "of another run"},
        {"Origin": None},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org", "Origin": "http://example.org"},
    ):
        assert site.post("create", NEW, **headers)[0] == 403
    assert site.post("create", b"", Content_Length="5000001") == (413, {"fault": "That is over 5 MB."})
    assert site.post("import", b"", Content_Length="500000001")[0] == 413
    assert files(project) == before
    assert site.post("create", NEW) == (200, {"address": "rules/war/new/#new"})
    assert b"Text." in site.get("r/new/")


def test_only_sources_inside_rules_src_are_read_or_written(project, ask):
    rules = project.root / "rules_src"
    (rules / "_history").mkdir()
    (rules / "out").symlink_to(project.root / "docs")
    (rules / "past").symlink_to(rules / "_history")
    (rules / "home.md").symlink_to(project.root / "docs/index.md")
    before = files(project)
    for path in (
        *("../docs/a.md", "war/../../a.md", str(project.root / "a.md"), "..\\a.md", "", "a\0.md", "a.py"),
        *(
            "_history/a.md",
            "_HISTORY/a.md",
            "past/a.md",
            "out/a.md",
            "home.md",
            ".github/a.md",
            "a/" * 30 + "a.md",
        ),
    ):
        assert "fault" in ask("create", {"path": path, "text": "# A"}), path
        assert "fault" in ask("open", {"path": path, "line": 1}), path
    assert "already exists" in ask("create", NEW | {"path": "war/duel.md"})["fault"]
    assert "no game" in ask("import", b"Text.", "name=a.txt&game=../docs")["fault"]
    assert "cannot be read" in ask("save", b"{")["fault"]
    assert files(project) == before


def test_retitling_keeps_the_id_and_can_be_undone(ask, duel):
    opened = ask("open", {"path": "war/duel.md", "line": 5})
    assert ask("save", opened | {"text": "## Knock away\n\nRoll a D8."}) == {}
    assert duel.read_bytes() == DUEL.replace(b"Disarm", b"Knock away\r\n\r\n- Id: disarm").replace(
        b"D6", b"D8"
    )
    assert b"Knock away" in ask.session.read("r/disarm/index.html")
    ask("undo", {})
    assert duel.read_bytes() == DUEL


def test_trying_writes_nothing(ask, duel):
    opened = ask("open", {"path": "war/duel.md", "line": 7})
    tried = ask("try", opened | {"text": "## Flee\n\nRun, or [[Disarn]]."})
    assert [(problem["line"], problem["code"]) for problem in tried["problems"]] == [(9, "broken-reference")]
    assert ("Run, or" in tried["html"], "Roll a D6" in tried["html"], duel.read_bytes()) == (
        True,
        False,
        DUEL,
    )


def test_trying_shows_the_typed_words_of_a_file_that_includes_another(ask):
    ask("create", {"path": "war/_part.md", "text": "Shared words.\n"})
    ask("create", {"path": "war/whole.md", "text": "# Whole\n\nOld.\n\n{{#include _part.md}}\n"})
    opened = ask("open", {"path": "war/whole.md", "line": 1})
    html = ask("try", opened | {"text": opened["text"].replace("Old", "New")})["html"]
    assert ("New." in html, "Shared words." in html, "Old." in html) == (True, True, False)


def test_a_file_that_changed_on_disk_is_left_alone(ask, duel):
    opened = ask("open", {"path": "war/duel.md", "line": 3})
    ask("status", {"path": "war/duel.md", "line": 7, "title": "Flee", "status": "retired"})
    duel.write_bytes(theirs := b"Theirs.\n\n" + DUEL.replace(b"D6", b"D4"))
    assert ask("save", opened | {"text": "## Disarm\n\nMine."})["onDisk"]["text"] == "## Disarm\n\nRoll a D4."
    assert "changed on disk" in ask("undo", {})["fault"]
    assert "fault" in ask("status", {"path": "war/duel.md", "line": 7, "title": "Flee", "status": "house"})
    assert duel.read_bytes() == theirs


def test_a_save_that_fails_leaves_the_file_whole(project, ask, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    before, opened = files(project), ask("open", {"path": "war/duel.md", "line": 3})
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in ask("save", opened | {"text": "## Other"})["fault"]
    assert files(project) == before


def test_an_import_overwrites_nothing_and_can_be_undone(project, ask):
    before = files(project)
    assert ask("import", b"Parry\n\nRoll off.\n", "name=Duel.txt&game=war")["address"] == "rules/war/duel-2/"
    ask("import", b"Sail\n\nMove.\n", "name=index.txt&new_game=Sea: %22war%22&status=official")
    assert "Sea: &#34;war&#34;" in ask.session.read("rules/sea-war/index.html").decode()
    assert Path("rules_src/sea-war/index-2.md").read_text().startswith("---\nstatus: official\n---\n")
    assert "was not imported" in ask("import", b"%PDF-1.4 cut short", "name=a.pdf&game=war")["fault"]
    assert [ask("undo", {}), ask("undo", {})] == [{"address": ""}] * 2
    assert (files(project), Path("rules_src/sea-war").exists()) == (before, False)


@pytest.mark.parametrize("details", ["", "- Id: disarm\n\n"])
def test_retitling_keeps_every_reference_working(project, ask, duel, details):
    house = (
        "## Easier\n\n- Amends: [[Disarm]]\n\nChange: ~~D6~~ D8\n\n## Notes\n\nFirst see\n"
        "[[disarm|this]], [[ DISARM ]] and [[Flee]]. Disarm is no link.\n\n![[Disarm]]\n"
    )
    ask("create", {"path": "war/house.md", "text": house})
    flee = ask("open", {"path": "war/duel.md", "line": 7})
    ask("save", flee | {"text": "## Flee\n\nRun, or [[Disarm]]."})
    before = {path: path.read_bytes() for path in duel.parent.iterdir()}
    edit = ask("open", {"path": "war/duel.md", "line": 3}) | {"text": f"## Knock away\n\n{details}Roll a D6."}
    assert ask("try", edit)["problems"] == []
    ask("save", edit)
    assert project.run("check", "--strict").code == 0
    assert "Disarm is no link" in duel.with_name("house.md").read_text()
    assert "Run, or [[disarm]]." in duel.read_text()
    assert b">Knock away</a>" in ask.session.read("r/flee/index.html")
    ask("undo", {})
    assert {path: path.read_bytes() for path in duel.parent.iterdir()} == before


@pytest.mark.parametrize("details", ["", "- Id: trip\n\n"])
@pytest.mark.parametrize("name", ["Knock down", "duel#Knock down", "Knock down#^roll"])
def test_retitling_follows_a_reference_from_the_rule_itself_and_a_new_id(project, ask, name, details):
    rule = f"Roll a D6. ^roll\n\nSee [[{name}]]."
    for game in ("sky", "sea"):  # namesakes, so that the id is not the title
        house = f"## Easier\n\n- Amends: [[{name}]]\n\nChange: ~~D6~~ D8\n"
        ask("create", {"path": f"{game}/duel.md", "text": f"# Fights\n\n## Knock down\n\n{rule}\n"})
        ask("create", {"path": f"{game}/house.md", "text": house})
    opened = ask("open", {"path": "sea/duel.md", "line": 3})
    assert ask("save", opened | {"text": f"## Topple\n\n{details}First this.\n\n{rule}"}) == {}
    rules = project.build("--strict").rules().values()
    assert [rule["text"] for rule in rules if rule["title"] == "Topple"] == [
        "First this.\nRoll a D8.\nSee Topple."
    ]


def test_undo_takes_back_the_last_100_saves_in_turn(ask, duel):
    for number in range(101):
        ask("save", ask("open", {"path": "war/duel.md", "line": 7}) | {"text": f"## Flee\n\nRun {number}."})
    for number in reversed(range(100)):
        assert ask("undo", {}) == {}
        assert duel.read_bytes() == DUEL.replace(b"Run.", b"Run %d." % number)
    assert "nothing to undo" in ask("undo", {})["fault"]


def test_an_imported_namesake_leaves_an_amendment_at_its_unrecorded_rule(project, ask, duel):
    change = "# Easier\n\n- Amends: [[r/disarm]]\n- About: [[r/flee]]\n\nChange: ~~D6~~ D8\n"
    ask("create", {"path": "war/change.md", "text": change})
    book = b"<h1>More</h1><h2>Disarm</h2><p>Roll a D6 twice.</p><h2>Flee</h2><p>Walk.</p>"
    assert ask("import", book, "name=more.html&game=war")["checks"] == []
    rules = project.build("--no-record", "--strict").rules()
    assert (rules["disarm"]["text"], rules["flee"]["text"]) == ("Roll a D8.", "Run.")
    ask("undo", {})
    assert duel.read_bytes() == DUEL


def test_namesakes_in_one_file_are_told_apart(project, ask):
    text = "# Beasts\n\n## Actions\n\nBite.\n\n## Actions\n\nSting.\n"
    ask("create", {"path": "war/beasts.md", "text": text})
    second = ask("open", {"path": "war/beasts.md", "line": 7})
    project.write("war/beasts.md", text.replace("Beasts", "Beasts\n\nAll\nare\nwild."))
    assert ask("save", second | {"text": "## Actions\n\nSpit."})["onDisk"]["text"] == "## Actions\n\nSting."
