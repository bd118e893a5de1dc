"""The net difference, read from the files that the page's script reads."""

import json
import random
import re
import shutil
from xml.etree import ElementTree

import pytest
from rulekeeper.render.since import feed
from rulekeeper.render.since.moments import GameHistory
from rulekeeper.render.since.net import NetChanges
from rulekeeper.render.since.spans import since_records

PAGE = "games/duel/since"
ATOM = "{http://www.w3.org/2005/Atom}"


def rule(title, words, *details):
    return f"# {title}\n\n" + "".join(f"- {detail}\n" for detail in details) + f"\n{words}\n"


def write(club, title, words, *details):
    return club.write(f"duel/{title.lower().replace(' ', '-')}.md", rule(title, words, *details))


def remove(club, name):
    (club.root / f"rules_src/duel/{name}.md").unlink()
    return club


def since(club, point, files=("recent", "earlier"), page=PAGE):
    """Each change as its kind and the lines of its post."""
    spans = [span for name in files for span in json.loads((club.site / page / f"{name}.json").read_bytes())]
    return sorted((s["kind"], " / ".join(s["lines"])[2:]) for s in spans if s["start"] <= point < s["stop"])


def entries(club):
    return ElementTree.parse(club.site / PAGE / "feed.xml").findall(f"{ATOM}entry")


@pytest.fixture
def club(project):
    write(project, "Disarm", "Disarm on a 4+.")
    return write(project, "Parry", "Cancel one hit.").build()


def test_steps_add_up_to_one_change_and_one_that_is_undone_is_none(club):
    write(club, "Disarm", "Disarm on a 2+.", "Changed 2026-01-01: A trial.")
    write(club, "Parry", "Cancel two hits.")
    write(club, "Fog", "Nobody sees far.").build()
    write(club, "Disarm", "Disarm on a 4+.")
    remove(write(club, "Parry", "Cancel one hit."), "fog").build()
    assert since(club, 0) == []
    write(club, "Disarm", "Disarm on a 5+.", "Changed 2026-01-02: Too easy.").build()
    write(club, "Disarm", "Disarm on a 6+.", "Changed 2026-01-03: Still.").build()
    assert since(club, 0) == [
        ("changed", "Disarm / Disarm on a [was: 4+] [now: 6+]. / Why: Too easy. / Why: Still.")
    ]
    assert since(club, 3) == [("changed", "Disarm / Disarm on a [was: 5+] [now: 6+]. / Why: Still.")]
    assert [kind for kind, _ in since(club, 1)] == ["changed", "changed", "removed"]
    assert since(club, 4) == []


def test_a_proposal_is_nothing_until_it_is_adopted_and_a_retired_rule_is_removed(club):
    write(club, "Fly", "Anyone may fly.", "Status: proposed").build()
    assert since(club, 0) == []
    write(club, "Fly", "Anyone may fly.", "Status: house")
    write(club, "Parry", "Cancel one hit.", "Status: retired").build()
    assert since(club, 1) == [("adopted", "Fly / Anyone may fly."), ("removed", "Parry: Retired.")]
    assert since(club, 0)[0] == ("added", "Fly / Anyone may fly.")


def test_an_amendment_a_replacement_and_a_ruling_each_show_once_at_their_rule(club):
    write(club, "Fog", "Nobody sees far.")
    write(club, "Sheet", "![[Disarm]]\n\n![[Parry]]\n\n![[Fog]]").build()
    assert [lines for _, lines in since(club, 0)] == ["Fog / Nobody sees far."]
    write(club, "Harder", "It won every duel.\n\nChange: ~~4+~~ 5+", "Amends: [[Disarm]]")
    write(club, "Block", "Cancel every hit.", "Replaces: [[Parry]]")
    write(club, "Asked", "Q: At night? A: Yes.\n\nQ: Indoors?", "About: [[Fog]]").build()
    assert since(club, 1) == [
        (
            "changed",
            "Disarm: Amended by “Harder”. / Disarm on a [was: 4+] [now: 5+]. / Why: It won every duel.",
        ),
        ("replaced", "Parry: Replaced by “Block”. / Cancel every hit."),
        ("ruled", "Fog / Q: At night? A: Yes."),
    ]
    write(club, "Block", "Cancel any hit.", "Replaces: [[Parry]]")
    remove(club, "harder").build()
    assert since(club, 2) == [
        ("changed", "Block / Cancel [was: every] [now: any] hit."),
        ("changed", "Disarm: No longer amended by “Harder”. / Disarm on a [was: 5+] [now: 4+]."),
    ]


def test_a_rule_that_amends_another_and_says_more_is_news_itself(club):
    write(
        club, "Chains", "Chains reach far.\n\nThey weigh much.\n\nAdd: Not a chain.", "Amends: [[Parry]]"
    ).build()
    assert [(kind, lines.split(" / ")[1]) for kind, lines in since(club, 0)] == [
        ("added", "Chains reach far."),
        ("changed", "[added: Not a chain.]"),
    ]


def test_a_renamed_rule_is_no_news_in_those_that_refer_to_it_nor_is_formatting(club):
    write(club, "Riposte", "Strike after a [[parry]].").build()
    club.write("duel/parry.md", rule("Deflect", "Cancel one hit."))
    write(club, "Disarm", "Disarm on a **4+**.").build()
    assert since(club, 1) == [("changed", "Deflect: It was called “Parry”.")]


def test_a_whole_book_is_one_entry_and_nothing_falls_off_the_end(club):
    def book(cost):
        spells = "".join(f"\n## Spell {n}\n\nSpell number {n} costs {cost} mana.\n" for n in range(150))
        return club.write("duel/magic.md", f"# Magic\n{spells}").build()

    book(1)
    assert since(club, 0) == [("added", "Magic: A new book of 150 rules.")]
    assert [entry.findtext(f"{ATOM}title") for entry in entries(club)] == ["Duel: Magic"]
    book(2)
    assert (len(since(club, 0)), len(since(club, 1)), len(entries(club))) == (1, 150, 2)


def test_the_game_s_folder_may_be_renamed_and_a_rule_may_leave_it(club):
    club.write("race/laps.md", rule("Laps", "Race three laps."))
    write(club, "Fog", "Nobody sees far.").build()
    remove(club, "fog").build()
    sources = club.root / "rules_src"
    shutil.move(sources / "duel/parry.md", sources / "race/parry.md")
    club.build()
    (sources / "duel").rename(sources / "fencing")
    club.build()
    assert since(club, 1, page="games/fencing/since") == [
        ("removed", "Fog"),
        ("removed", "Parry: Moved to Race."),
    ]
    assert since(club, 1, page="games/race/since") == [("added", "Parry / Cancel one hit.")]


def test_seasons_are_compared_with_today_and_with_each_other(club):
    club.write("duel/index.md", "---\nseasons: [One]\n---\n").build()
    write(club, "Disarm", "Disarm on a 5+.")
    remove(club, "parry").write("duel/index.md", "---\nseasons: [Two, One]\n---\n").build()
    write(club, "Disarm", "Disarm on a 4+.").build()
    harder, easier = (f"Disarm / Disarm on a [was: {old}+] [now: {new}+]." for old, new in ("45", "54"))
    assert since(club, 0, ["seasons-1"]) == [("changed", harder), ("removed", "Parry")]
    assert since(club, 0, ["seasons-2"]) == [("removed", "Parry")]
    assert since(club, 1, ["seasons-2"]) == [("changed", easier)]
    assert "1 change since Two." in club.html(PAGE)
    assert not list(club.site.glob("seasons/**/since"))


@pytest.mark.parametrize("how", ["draft", "redacted", "unrecorded"])
def test_words_that_the_history_holds_back_are_not_shown(club, how):
    write(club, "Parry", "Cancel a zebra.", "Changed 2026-01-01: A zebra.")
    club.build("--no-record" if how == "unrecorded" else "--record")
    if how == "draft":
        club.write("duel/parry.md", "---\ndraft: true\n---\n" + rule("Parry", "Cancel a zebra.")).build()
    elif how == "redacted":
        write(club, "Parry", "Cancel two hits.").build()
        assert club.run("redact", "parry").code == 0
        club.build()
        assert "withdrawn" in since(club, 1)[0][1]
    assert not [file.name for file in (club.site / PAGE).iterdir() if b"zebra" in file.read_bytes()]


def test_a_rule_s_text_stays_text_in_the_page_and_the_feed(club):
    write(club, "Parry", "Cancel `<script>` & \x01 hits.").build()
    assert len(entries(club)) == 1
    assert "&lt;" in re.search("data-since-list>.*", club.html(PAGE), re.S)[0]
    assert "&lt;script" in json.loads((club.site / PAGE / "recent.json").read_bytes())[0]["html"]


@pytest.mark.parametrize("seed", range(2))
def test_the_spans_give_what_a_direct_comparison_gives_from_any_record(club, seed):
    chance = random.Random(seed)
    for turn in range(8):
        for title, words, *details in chance.sample(
            [
                ("Disarm", f"Disarm on a 4+, {chance.randint(1, 2)} times."),
                ("Harder", f"Change: ~~4+~~ {chance.randint(5, 6)}+", "Amends: [[Disarm]]"),
                ("Block", f"Cancel {chance.randint(2, 3)} hits.", "Replaces: [[Parry]]"),
                ("Asked", f"Q: Turn {turn}? A: Yes.", "About: [[Disarm]]"),
            ],
            2,
        ):
            status = chance.choice(["house", "house", "proposed", "retired"])
            write(
                club,
                title,
                words,
                *details,
                f"Status: {status}",
                f"Changed 2026-01-0{turn + 1}: Turn {turn}.",
            )
        club.build()
    game = GameHistory(club.compile().site, "duel", {"duel"})
    net = NetChanges(game)
    spans = list(since_records(net, range(game.last + 1)))
    assert any(change for _, _, change in spans)
    for record in game.dates:
        picked = [change for start, stop, change in spans if change and start <= record < stop]
        direct = net.between(game.at(record), game.at(game.last))
        assert sorted(picked, key=repr) == sorted(direct, key=repr)


@pytest.mark.parametrize("is_recorded_between", [False, True])
def test_a_value_that_was_amended_twice_shows_only_as_it_is_played(club, is_recorded_between):
    write(club, "Harder", "It won every duel.\n\nChange: ~~4+~~ 6+", "Amends: [[Disarm]]")
    if is_recorded_between:
        club.build()
    write(
        club, "Softer", "Too hard.\n\nChange: ~~6+~~ 5+", "Amends: [[Disarm]]", "Amends: [[Harder]]"
    ).build()
    [(kind, lines)] = since(club, 0)
    assert (kind, lines.split(" / ")[1:]) == (
        "changed",
        ["Disarm on a [was: 4+] [now: 5+].", "Why: It won every duel.", "Why: Too hard."],
    )
    assert "Too hard." not in club.html("rules/duel/harder/")


def test_a_row_that_was_amended_twice_shows_only_as_it_is_played(club):
    table = "| Gun | Cost |\n|--|--|\n| Musket | {} |"
    write(club, "Guns", table.format(10)).build()
    write(club, "Dearer", f"Too cheap.\n\nChange:\n\n{table.format(65)}", "Amends: [[Guns]]")
    write(
        club,
        "Fairer",
        f"Too dear.\n\nChange:\n\n{table.format(20)}",
        "Amends: [[Guns]]",
        "Amends: [[Dearer]]",
    )
    [(_, lines)] = since(club.build(), 1)
    assert lines.endswith("Cost: [was: 10] [now: 20] / Why: Too cheap. / Why: Too dear.")
    assert "Too dear." not in club.html("rules/duel/dearer/")


def test_the_feed_has_the_last_recordings_that_changed_the_game(club, monkeypatch):
    monkeypatch.setattr(feed, "MAX_ENTRIES", 2)
    for roll in (1, 2, 3):
        write(club, "Disarm", f"Disarm on a {roll}+.").build()
    club.write("race/laps.md", rule("Laps", "Race three laps.")).build()
    new_words = [[mark.text for mark in entry.iterfind(".//{*}ins")] for entry in entries(club)]
    assert new_words == [["3+"], ["2+"]]
