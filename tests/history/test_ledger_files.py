import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from rulekeeper.history.integrity import sealed
from rulekeeper.model.ledger import Record

RULES = "# Combat\n\n## Cover\n\nWalls give -1 to hit.\n\n## Charge\n\nMove twice as far.\n"
FIXTURE = Path(__file__).with_name("format-1")


@pytest.fixture
def club(club):
    return club.write("war/combat.md", RULES).publish()


def test_a_build_says_what_it_recorded_and_the_next_writes_the_same_site(club):
    first = club.records()
    result = club.write("war/combat.md", RULES.replace("-1", "-2").replace("Charge", "Rush")).run(
        "build", "--record"
    )
    [name] = club.records().keys() - first
    assert f"Recorded in rules_src/_history/{name}: 1 rule reworded, 1 rule renamed\n" in result.err
    assert first.items() < club.records().items()
    site, records = club.built_files(), club.records()
    club.today = club.today.replace(year=2030)
    assert "Recorded" not in club.run("build", "--locked").err
    assert (club.built_files(), club.records()) == (site, records)


@pytest.mark.parametrize(("call", "code"), [("build --locked", 1), ("build --no-record", 0), ("check", 0)])
def test_these_record_nothing(club, call, code):
    records = club.records()
    assert club.write("war/combat.md", RULES.replace("-1", "-2")).run(*call.split()).code == code
    assert club.records() == records


def test_comments_and_drafts_never_reach_the_ledger(club):
    club.write("war/combat.md", RULES.replace("Walls", "<!-- secret --> High walls"))
    club.write("war/next.md", "---\ndraft: true\n---\n# Plans\n\nA secret.").publish()
    assert b"High walls" in b"".join(club.records().values())
    assert b"secret" not in b"".join(club.records().values())


def test_an_empty_folder_of_sources_records_no_removals(club):
    link = club.link("cover")
    shutil.rmtree(club.sources / "war")
    assert club.publish().summary is None
    assert club.follow(f"{link}-1").text == "Walls give -1 to hit."


def test_an_unreadable_source_records_no_removals(club):
    club.write("war/other.md", "# Other\n\nWords.").write("war/combat.md", RULES.encode() + b"\x81\xff")
    assert club.compile().site.history.pending.removed == ()


def edited(content, **fields):
    """With a checksum that fits, as if a release had written it so."""
    record = msgspec.json.decode(content, type=Record)
    return sealed(replace(record, rules=(replace(record.rules[0], **fields), *record.rules[1:])))[0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: b"[]",
        lambda content: content.replace(b"-1 to hit", b"-2 to hit"),
        lambda content: content.replace(b"Cover", b"Shelter"),
        lambda content: content.replace(b'"format": 2', b'"format": 1'),
        lambda content: b"<<<<<<< HEAD\n" + content,
        lambda content: content.replace(b"Walls", b"\xffalls"),
        lambda content: content.decode().encode("utf-16"),
        lambda content: content.replace(b'"rules"', b'"rulez"'),
        lambda content: content.replace(b'"format": 2', b'"format": 0'),
        lambda content: content.replace(b"2026-03-01", b"2026-13-01"),
        lambda content: b'{"format": 1, "x": ' + b"[" * 100_000,
        lambda content: edited(content, id="../../elsewhere"),
        lambda content: edited(content, address="../elsewhere/"),
        lambda content: edited(content, address="C:/elsewhere/"),
        lambda content: edited(content, hash='"><b>'),
    ],
)
def test_a_damaged_file_stops_the_build_with_its_name(club, damage):
    [(name, content)] = club.records().items()
    result = club.write(f"_history/{name}", damage(content)).run("build")
    assert result.code == 1
    assert f"rules_src/_history/{name}:1: error: this history file is damaged" in result.err
    assert club.records() == {name: damage(content)}


def test_a_newer_format_stops_the_build_with_its_name(club):
    result = club.write("_history/0002.json", '{"format": 99, "layout": "unheard of"}').run("build")
    assert result.code == 1
    assert "_history/0002.json:1: error: this history file is in format 99" in result.err


def test_what_git_editors_and_file_managers_do_to_the_folder_is_harmless(club):
    [(name, content)] = club.records().items()
    club.write(f"_history/{name}", b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    club.write("_history/0001 (copy).json", content).write(f"_history/._{name}", b"\0\5").write(
        "_history/Thumbs.db", b""
    )
    assert (club.publish().summary, club.problems) == (None, [])
    assert len(club.open("r/cover/").select("#history li")) == 1
    assert "Nothing has changed since" in club.open("changes/").text


def test_a_lost_file_is_reported_until_it_is_given_up(club):
    [first] = club.records()
    club.write("war/combat.md", RULES.replace("-1", "-2")).publish()
    (club.ledger / first).unlink()
    [problem] = club.compile().problems
    assert problem.code == "history-gap"
    stand_in = problem.hint[problem.hint.index("{") : problem.hint.index("}") + 1]
    assert club.write("_history/0001.json", stand_in).publish().problems == []


def test_a_full_disk_leaves_the_ledger_as_it_was(club, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    records = club.records()
    monkeypatch.setattr(os, "fsync", fail)
    result = club.write("war/combat.md", RULES.replace("-1", "-2")).run("build", "--record")
    assert (result.code, club.records()) == (1, records)
    assert "No space left on device" in result.err


def test_a_build_killed_while_recording_leaves_the_ledger_whole(club):
    records = club.records()
    club.write("war/combat.md", RULES.replace("-1", "-2"))
    killed = "import os; os.fsync = lambda _: os._exit(9)\n"
    killed += "from rulekeeper.cli import main; main(['build', '--record'])"
    assert subprocess.run([sys.executable, "-c", killed], cwd=club.root).returncode == 9
    assert {path.name for path in club.ledger.glob("*.json")} == records.keys()
    assert club.publish().summary.endswith("1 rule reworded")
    assert len(club.records()) == 2


def test_two_builds_at_once_record_once(club):
    club.write("war/combat.md", RULES.replace("-1", "-2"))
    builds = [
        subprocess.Popen([sys.executable, "-m", "rulekeeper", "build", "--record"], cwd=club.root)
        for _ in range(2)
    ]
    assert [build.wait() for build in builds] == [0, 0]
    assert len(club.records()) == 2


def test_every_link_of_the_format_1_fixture_opens(club):
    club.adopt("format-1")
    assert (club.publish().summary, club.problems) == (None, [])
    for link, words in json.loads((FIXTURE / "links.json").read_bytes()).items():
        assert words in " ".join(club.follow(link).stripped_strings), link


@pytest.mark.parametrize(
    ("old", "new", "file"),
    [(b"3+", b"5+", "0001"), (b"2D6", b"3D6", "0002"), (b"Regroup", b"Form up", "0003")],
)
def test_a_replace_that_strays_into_format_1_files_is_found(club, old, new, file):
    club.adopt("format-1")
    for name, content in club.records().items():
        club.write(f"_history/{name}", b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert club.compile().problems == []
    for name, content in club.records().items():
        club.write(f"_history/{name}", content.replace(old, new))
    damaged = [problem.file for problem in club.compile().problems if problem.code == "history-damaged"]
    assert f"rules_src/_history/{file}" in [name[:23] for name in damaged]


def test_a_stored_hash_is_never_computed_again(club):
    [(name, content)] = club.records().items()
    club.write(f"_history/{name}", edited(content, hash="0123abcd")).publish()
    assert (club.summary, club.link("cover")) == (None, "r/cover/#v-0123abcd")


@pytest.mark.parametrize("format", [1, 2])
def test_a_new_way_of_reading_the_same_source_is_no_change(club, format):
    club.edit("war/combat.md", "to hit.", "to hit.\n\nHedges too.")
    shutil.rmtree(club.ledger)
    [(name, content)] = club.publish().records().items()
    then = {"hash": "0123abcd", "clauses": ("Walls give", "-1 to hit.", "Hedges too."), "format": format}
    club.write(f"_history/{name}", edited(content, **then, **({"context": None} if format == 1 else {})))
    for edit in ("twice", "thrice", "four times"):
        club.write("war/other.md", f"# Other\n\n{edit}") if edit != "twice" else club.build("--locked")
        club.publish()
        assert club.is_current("r/cover/#v-0123abcd")
        assert [club.follow(f"r/cover/#v-0123abcd-{n}").text for n in (1, 2, 3)] == list(then["clauses"])
        links = json.loads(club.quoting("cover", "links"))
        assert links == {"1": "../../r/cover/#v-0123abcd", "2": "../../r/cover/#v-0123abcd-3"}
        assert not any(title.startswith("Cover") for title in club.news())


@pytest.mark.parametrize(
    ("markup", "is_change"),
    [
        ("\n\n{:toc}", False),
        ("\n\n[unused]: https://example.org/", False),
        ("\n\n<script>a()</script>", False),
        (" Roll%%a note%% once.", True),
        (" <template>A note.</template>", True),
    ],
)
def test_what_format_1_kept_and_is_now_left_out_is_a_change_only_if_it_is_private(club, markup, is_change):
    [(name, content)] = club.records().items()
    wording = f"Walls give -1 to hit.{markup}"
    then = {"hash": "0123abcd", "wording": wording, "clauses": tuple(wording.split("\n\n"))}
    club.write(f"_history/{name}", edited(content, **then, format=1, context=None))
    assert bool(club.edit("war/combat.md", "Walls give -1 to hit.", wording).publish().summary) == is_change


@pytest.mark.parametrize(
    ("wording", "elsewhere"),
    [
        ("<details>\n\nWalls give -1 to hit.", "</details>"),
        ("Walls :: give -1 to hit.", "\\page"),
    ],
)
def test_a_format_1_source_that_the_rest_of_its_file_bears_on_is_no_change(club, wording, elsewhere):
    club.write("war/zone.md", f"## Walls\n\n{wording}\n\n## Doors\n\nThey open.\n\n{elsewhere}")
    shutil.rmtree(club.ledger)
    [(name, content)] = club.publish().records().items()
    record = msgspec.json.decode(content, type=Record)
    then = {"hash": "0123abcd", "wording": wording, "format": 1, "context": None}
    rules = tuple(replace(entry, **then) if entry.id == "walls" else entry for entry in record.rules)
    club.write(f"_history/{name}", sealed(replace(record, rules=rules))[0])
    assert club.publish().summary is None
    assert club.edit("war/zone.md", "-1", "-2").publish().summary.endswith("1 rule reworded")


def test_a_format_1_rule_that_held_only_an_empty_frame_stays_a_rule(club):
    [(name, content)] = club.records().items()
    wording = '<div>\n<iframe src="https://example.org/"></iframe>\n</div>'
    club.write(f"_history/{name}", edited(content, wording=wording, clauses=(), format=1, context=None))
    assert club.edit("war/combat.md", "Walls give -1 to hit.", wording).publish().summary is None
    assert club.is_current(club.link("cover"))


def test_an_anchor_that_only_an_earlier_parser_found_is_no_reason_to_record(club):
    [(name, content)] = club.records().items()
    club.write(f"_history/{name}", edited(content, fragments=("cover", "toc"), format=1, context=None))
    assert club.publish().summary is None
    assert club.edit("war/combat.md", "twice", "thrice").publish().follow("rules/war/combat/#toc")


WATCHED_BUILD = """
import os, sys
from rulekeeper.cli import main
events = ("open", "os.scandir", "os.listdir", "subprocess.Popen")
# Unbuffered, as a worker is killed once its work is done.
sys.addaudithook(lambda event, given: event in events and os.write(1, f"USED {given[0]}\\n".encode()))
sys.exit(main(["build", "--record"]))
"""


def test_a_recording_neither_reads_nor_runs_git(club):
    club.put(".git/HEAD", "ref: refs/heads/main\n").edit("war/combat.md", "twice", "thrice")
    command = [sys.executable, "-c", WATCHED_BUILD]
    out = subprocess.run(command, cwd=club.root, capture_output=True, text=True, check=True).stdout
    used = {Path(line[5:]) for line in out.splitlines() if line.startswith("USED ")}
    assert "combat.md" in {path.name for path in used}
    assert [path for path in used if ".git" in path.parts or path.stem == "git"] == []
