"""Which rule a question finds among rules that share its words, and what it downloads."""

import json
from itertools import product

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher
from support.searching import CountedFiles


def first(search, question):
    return search.find(question).results[0].id


def test_a_chapter_full_of_figures_answers_only_a_question_that_names_its_item(project, searcher):
    relics = "".join(f"## Relic {number}\n\nWeight: 12. Price: 250.\n\n" for number in range(10))
    project.write("skirmish/relics.md", f"# Relics\n\n## Oathbow\n\nYou can shoot in a melee.\n\n{relics}")
    search = searcher(
        "# Basics\n\n## Engaged\n\nA fighter in a melee is too busy to aim, and cannot shoot.\n"
    )
    assert first(search, "can I shoot in a melee") == "engaged"
    assert first(search, "can I shoot my oathbow in a melee") == "oathbow"


def test_a_chapter_is_taken_for_a_list_by_the_folder_that_it_is_in(project, searcher):
    for folder in ("beasts", "moves"):
        project.write(f"skirmish/{folder}/leap.md", f"## Leap\n\n- Id: {folder}\n\nA gap is crossed.\n")
    project.write("skirmish/beasts/wolf.md", "## Wolf\n\n" + "Speed: 40. Bite: 12. " * 20)
    search = searcher()
    assert first(search, "how is a gap crossed") == first(search, "gap crossed") == "moves"


def test_a_rule_beats_one_that_only_introduces_others(searcher):
    parts = "".join(f"### {name}\n\nNothing more.\n\n" for name in ("Oars", "Sails", "Poles"))
    search = searcher(
        f"# Book\n\n## Boats\n\nA river is crossed.\n\n{parts}## Fords\n\nA river is crossed.\n"
    )
    assert first(search, "how is a river crossed") == "fords"


def test_words_in_one_sentence_beat_the_same_words_apart(searcher):
    search = searcher("""
        ## Tents

        - Id: apart

        Dogs sleep. Pegs bend slowly. Rust spreads, nails snap.

        ## Tents

        - Id: together

        Dogs sleep. Nails snap slowly. Rust spreads, pegs bend.
    """)
    assert first(search, "pegs tents rust") == "together"


def test_a_rule_that_opens_with_the_subject_beats_one_that_comes_to_it(searcher):
    search = searcher("## Gates\n\nHinges rust. Ladders break.\n\n## Walls\n\nLadders break. Hinges rust.\n")
    assert first(search, "ladders") == "walls"


def test_a_title_with_no_word_but_the_questions_beats_a_narrower_one(searcher):
    search = searcher("## Old rope\n\nIt frays.\n\n## The rope\n\nIt frays.\n")
    assert first(search, "when would my rope fray") == "the-rope"


def test_a_question_that_names_a_heading_finds_the_rule_under_it(searcher):
    books = (
        f"## {name}\n\n### Speed\n\n- Id: {id}\n\nSlow.\n\n"
        for id, name in (("half", "Half giant"), ("whole", "Giant"))
    )
    assert first(searcher(f"# Book\n\n{''.join(books)}"), "what is the speed of a giant") == "whole"


def test_an_everyday_word_counts_for_less_than_one_as_rare(searcher):
    assert first(searcher("## Leaving\n\nAround.\n\n## Knots\n\nRope.\n"), "is the rope around?") == "knots"


def test_a_word_that_is_said_twice_counts_for_more(searcher):
    search = searcher("## Beasts\n\nMule.\n\n## Pitch\n\nTar.\n")
    assert first(search, "I see tar. Is a mule safe in tar?") == "pitch"


def test_a_question_may_follow_its_situation_without_a_stop(searcher):
    search = searcher("## Ropes\n\n1. It is thrown.\n2. It is 30 feet in all.\n")
    assert search.find("got ropes how far").results[0].clauses[0] == "ropes~2"


@pytest.mark.parametrize("question", ["can I talk to a guard", "what if I fled from a guard"])
def test_a_question_finds_the_rulebooks_word_for_any_form_of_the_players(searcher, question):
    search = searcher("## Posts\n\nA guard stands still.\n\n## Meetings\n\nSpeak to a guard, or retreat.\n")
    assert first(search, question) == "meetings"


def test_a_word_that_the_rules_use_often_has_alternatives_only_in_a_question(searcher):
    search = searcher(f"## Arms\n\n{'Buy a blade. ' * 50}\n\n## Mounts\n\nPurchase a mule.\n")
    assert "mounts" in [result.id for result in search.find("what can I buy").results]
    assert [result.id for result in search.find("buy").results] == ["arms"]


def test_the_clause_that_opens_with_the_subject_is_marked_first(searcher):
    search = searcher("""
        ## Climbing

        1. Guards who see a climber will cut the rope at once.
        2. A rope bears one climber and his pack at a time.
    """)
    assert search.find("what about the rope").results[0].clauses[0] == "climbing~2"


def test_a_verb_and_its_particle_find_the_rulebooks_word(searcher):
    search = searcher("""
        ## Laying

        A mine is buried in the sand.

        ## Blasts

        A heavy step on the sand above it will trigger a mine.
    """)
    assert first(search, "what sets off a mine") == "blasts"


def test_each_word_gets_an_alternative_before_any_gets_many(searcher):
    search = searcher("## Walls\n\nScale it.\n")
    assert first(search, "can an enemy attack, recover, choose, damage, kill, or climb") == "walls"


def test_a_long_question_downloads_few_files_of_a_large_site(project):
    words = ["".join(letters) + "ik" for letters in product("bdfgklmnprstvz", "aiou", "bdklmnprtz", "aeiou")]
    rules = (f"## Rule {number}\n\n{words[number % len(words)]}\n\n" for number in range(10_000))
    project.write("skirmish/rules.md", "".join(rules))
    files = CountedFiles(index_files(project.compile().site))
    assert Searcher(files).find(f"Can I {' '.join(words[100::200])}?").results
    assert len([path for path in files.read if path.startswith("search/words/")]) <= 6
    assert {len(json.loads(files[path])) for path in list(files.read) if "/cards/" in path} == {2}
