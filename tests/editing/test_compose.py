"""Each form ends in a file that passes `check --strict`, and in which the reader's text stays text."""

import random

import pytest
from rulekeeper.model.names import clean
from support.composing import AWKWARD, Composer

RULES = """
# Duel

## Disarm

1. Roll a D6.
2. On a 4+ the *enemy* drops a [[Weapons|weapon]], and on a 6 both.
3. Roll a D6.
4. Melee
    - Melee weapons only.

Example: A roll of 4 is enough.

See ![a red flag](https://example.org/flag.png) on the map.

Q: Yes or no?

A: Yes

Q: Can a *shield* be knocked away?

## Weapons

| Weapon | S | Cost |
|---|---|---|
| Sword | 3 | 10 |
| - blunt | 3 | 3 |
| Axe | 4 | 15 |
| - blunt | 3 | 3 |
|  | 1 | 1 |

## Fleeing

Run 6".

## Slower fleeing

- Replaces: [[Fleeing]]

Run 4".

## Summary

![[Slower fleeing]]
"""


@pytest.fixture
def club(project, monkeypatch):
    monkeypatch.setenv("RULEKEEPER_SUGGEST", "keeper@example.org")
    return project.write("war/duel.md", RULES)


def composer(club):
    return Composer(club.compile().site)


def adopt(club, source):
    compiled = club.write(source["path"], source["text"].encode()).compile()
    assert compiled.problems == [], source["text"]
    return compiled.site.rules


def test_an_amendment_strikes_only_what_changed_and_keeps_links(club):
    edited = {1: ["On a 5+ the enemy drops a weapon, and on a 6 neither."]}
    source = composer(club).proposal("disarm", edited, "Shields stay.", "Too easy.", is_adopted=False)
    name = source["path"].removeprefix("war/club-additions/").removesuffix(".md")
    assert source["text"].split("\n\n") == [
        "# Change to Disarm",
        f"- Id: {name}\n- Status: proposed\n- Amends: [[r/disarm]]",
        "Too easy.",
        "Change: ~~4+~~ 5+",
        "Change: ~~both.~~ neither.",
        "Add: Shields stay.\n",
    ]
    club.write(source["path"], source["text"])
    assert club.run("check", "--strict").code == 0


@pytest.mark.parametrize(
    ("id", "edited"),
    [
        ("disarm", {2: ["Roll a D8."]}),
        ("disarm", {3: ["Ranged"]}),
        ("disarm", {5: ["For instance, a roll of 4 is enough."]}),
        ("disarm", {6: ["See a blue flag on the map."]}),
        ("disarm", {7: ["Yes or no?", "No"]}),
        ("disarm", {0: ["Roll a D6 ."], 1: [""]}),
        ("weapons", {0: ["Sword", "4", "12"], 2: ["Great axe", "", "15"]}),
        ("weapons", {3: ["- blunt", "2", "3"]}),
        ("weapons", {1: ["blunt", "3", "3"]}),
        ("weapons", {4: ["", "2", "1"]}),
        ("weapons", {2: ["", "", ""], 3: ["", "", ""]}),
        ("weapons", {0: ["Sword", "3", "10 → 12"]}),
        ("disarm", {1: ["On a to 5+ the enemy drops a weapon, and on a 6 both."]}),
        ("disarm", {1: ["On a 5+. the enemy drops a weapon, and on a 6 both."]}),
        ("disarm", {1: ["On a 5+ the the enemy drops a weapon, and on a 6 both."]}),
        ("weapons", {0: ["Sword", "~~4~~ 5", "10"]}),
        ("disarm", {1: ["On a → 5+ the enemy drops a weapon, and on a 6 both."]}),
        ("fleeing", {0: ['Run 5".']}),
        ("summary", {1: ['Run 5".']}),
    ],
)
def test_hard_places(club, id, edited):
    before = composer(club)
    wanted = [edited.get(n, placed["clause"]["passages"]) for n, placed in enumerate(before.shown(id))]
    adopt(club, before.proposal(id, edited))
    assert [placed["clause"]["passages"] for placed in composer(club).shown(id)] == list(filter(any, wanted))


def test_a_removed_row_takes_its_sub_row_with_it(club):
    before = composer(club)
    rows = [placed["clause"]["passages"] for placed in before.shown("weapons")]
    adopt(club, before.proposal("weapons", {2: ["", "", ""]}))
    assert [placed["clause"]["passages"] for placed in composer(club).shown("weapons")] == rows[:2] + rows[4:]


def test_what_no_amendment_can_say_is_refused(club):
    assert "one at a time" in composer(club).proposal("disarm", {0: ["Roll."], 2: ["Flip."]})["fault"]
    assert "first" in composer(club).proposal("disarm", {0: [" Roll  a D6. "]})["fault"]


def test_a_question_stands_at_its_clause_until_it_is_answered(club):
    asked = composer(club).source("question", "disarm", about=1, question="What of *whips*? A: no")
    ruling = adopt(club, asked)["disarm"].clause("2a").ruling
    assert (ruling.question, ruling.answer) == ("What of *whips*? A: no", None)
    for id in ("disarm", asked["path"].rpartition("/")[2].removesuffix(".md")):
        about = max(n for n, p in enumerate(composer(club).shown(id)) if p["clause"]["kind"] == "question")
        rules = adopt(
            club, composer(club).source("answer", id, about=about, answer="No.", by="Kim (keeper): 1")
        )
    played = [clause.ruling for clause in rules["disarm"].clauses if clause.ruling and clause.in_force]
    assert sorted((ruling.question, ruling.answer, ruling.signature) for ruling in played) == [
        ("Can a shield be knocked away?", "No.", "2026-04-02, Kim keeper : 1"),
        ("What of *whips*? A: no", "No.", "2026-04-02, Kim keeper : 1"),
        ("Yes or no?", "Yes", ""),
    ]


def test_a_new_rule_takes_no_title_that_a_reference_uses(club):
    source = composer(club).source(
        "houseRule", "disarm", game="war", title="weapons", text="None.", isAdopted=True
    )
    assert adopt(club, source)["weapons-2"].status == "house"


def test_any_text_stays_text(club):
    chance, forms, wanted = random.Random(3), composer(club), {}
    for number, start in enumerate(AWKWARD * 2):
        title, *lines = (
            " ".join([start, *chance.choices(AWKWARD, k=chance.randint(0, 4))]) for _ in range(4)
        )
        lines = [line.replace(" ", chance.choice([" ", ""])) for line in lines]
        typed = {"game": "war", "title": f"{title} n{number}", "text": "\n".join(lines), "isAdopted": True}
        source = forms.source("houseRule", "disarm", **typed)
        club.write(source["path"], source["text"].encode())
        wanted[source["path"]] = clean(typed["title"]), [("text", clean(line)) for line in lines]
    compiled = club.compile()
    assert compiled.problems == []
    rules = [rule for rule in compiled.site.rules.values() if "club-additions" in rule.chapter.path]
    assert {r.chapter.path: (r.title, [(c.kind, c.text) for c in r.clauses]) for r in rules} == wanted
