"""What a query finds, among rules that are easily taken for one another."""

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher
from support.projects import new_project

RULES = {
    "Aiming": "A steady shooter has +1 to hit.",
    "Smoke": "A shot through it has -1 to hit.",
    "Might": "Add it to the damage. A fighter will tire.",
    "Will": "Test it against fear. It might fail, and it might not.",
    "The": "A rule with a poor name.",
    "Luck": "You may re-roll one die.",
    "Star gods": "A C’tan shard cannot be pinned.",
    "Ammo": "A plasma gun (Scarce) runs dry.",
    "Blades": "Everyone owns a knife.",
    "Plating": "Heavy armour slows the wearer, whose defence is grey.",
    "Paint": "Any color will do to recognize a maneuver.",
    "Scatter": "Roll a D6.",
    "Injuries": "Roll a D66.",
    "Nerve": "Roll 2D6.",
    "Older clause": "See 5.3.20 for this.",
    "Newer clause": "See 5.3.2 for this.",
    "Cover": "A wall makes a fighter harder to hit.",
    "Disarm": "Knock a weapon away on a 4+.",
    "Squads": "A squad has 4 members and a backup leader.",
    "Long range": 'Beyond 24" or 60cm.',
    "Out of action": "Remove the model.",
    "Falling": "The end of the ledge is the start of a turn for the worse.",
    "Rally": "Test at the start of the end phase, before a turn is over.",
    "Upkeep": "Pay at the end of the start phase, before a turn is over.",
    "Укрытие": "Стена защищает бойца от выстрелов.",
    "射撃": "遮蔽物の後ろにいる敵を攻撃する。",
    "Épée": "L’arme préférée du duelliste.",
    "엄폐": "벽은 전투원을 보호한다.",
    "Constructor": "A word that every JavaScript object knows.",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("book"))
    project.write("game/book.md", "# Book\n\n" + "".join(f"## {t}\n\n{x}\n\n" for t, x in RULES.items()))
    return Searcher(index_files(project.compile().site))


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("-1 to hit", "Smoke"),
        ("+1 to hit", "Aiming"),
        ("Might", "Might"),
        ("Will", "Will"),
        ("the", "The"),
        ("reroll", "Luck"),
        ("re roll", "Luck"),
        ("rerolled", "Luck"),
        ("back-up", "Squads"),
        ("plasmagun", "Ammo"),
        ("C'tan", "Star gods"),
        ("Scarce", "Ammo"),
        ("knives", "Blades"),
        ("dice", "Luck"),
        ("armor", "Plating"),
        ("armored", "Plating"),
        ("defense", "Plating"),
        ("gray", "Plating"),
        ("colours", "Paint"),
        ("recognised", "Paint"),
        ("manoeuvre", "Paint"),
        ("D6", "Scatter"),
        ("1d6", "Scatter"),
        ("d66", "Injuries"),
        ("2D6", "Nerve"),
        ("5.3.2", "Newer clause"),
        ("5.3.20", "Older clause"),
        ("Cover: hit", "Cover"),
        ("cover* (hit) ^[", "Cover"),
        ("4+", "Disarm"),
        ("4", "Squads"),
        ("24 inches", "Long range"),
        ("60 cm", "Long range"),
        ("OOA", "Out of action"),
        ("dissarm", "Disarm"),
        ("disram", "Disarm"),
        ("fisarm", "Disarm"),
        ("isarm", "Disarm"),
        ("idsarm", "Disarm"),
        ("dis", "Disarm"),
        ("dissar", "Disarm"),
        ("what happens if I get disarmed?", "Disarm"),
        ("Pay at the end of the start phase, before a turn is over.", "Upkeep"),
        ("at the start of the end phase", "Rally"),
        ("“start of a turn”", "Falling"),
        ("укрытии", "Укрытие"),
        ("выстрел", "Укрытие"),
        ("遮蔽物", "射撃"),
        ("敵", "射撃"),
        ("epee", "Épée"),
        ("arme preferee", "Épée"),
        ("전투원", "엄폐"),
        ("constructor", "Constructor"),
    ],
)
def test_the_right_rule_is_first(book, query, title):
    assert book.find(query).results[0].title == title


def test_a_quoted_phrase_leaves_out_rules_that_only_have_its_words(book):
    assert [result.title for result in book.find('"the end phase"').results] == ["Rally"]


def test_a_phrase_that_no_rule_has_is_searched_for_word_by_word(book):
    assert book.find('"weapon knock"').results[0].title == "Disarm"


def test_a_known_word_is_not_corrected(book):
    assert [result.title for result in book.find("wall").results] == ["Cover"]


def test_with_no_match_the_nearest_words_are_offered(book):
    found = book.find("smxxe")
    assert (found.results, found.nearest_words[0]) == ([], "smoke")


@pytest.mark.parametrize(
    "query", ["", "  ", '"', '""', "?!", "\\", "🎲", "\ud83d", "\0", "q" * 100_000], ids=range(10)
)
def test_a_query_without_known_words_finds_nothing(book, query):
    assert book.find(query).results == []
