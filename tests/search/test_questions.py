"""Which rule a question finds among rules that share its words, and what it downloads."""

from itertools import product

from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher


def first(search, question):
    return search.find(question).results[0].id


def test_an_item_of_a_long_list_answers_only_a_question_that_names_it(project, searcher):
    others = "".join(f"## Relic {number}\n\nIt glows.\n\n" for number in range(40))
    project.write("skirmish/relics.md", f"# Relics\n\n## Oathbow\n\nYou can shoot in a melee.\n\n{others}")
    search = searcher(
        "# Basics\n\n## Engaged\n\nA fighter in a melee is too busy to aim, and cannot shoot.\n"
    )
    assert first(search, "can I shoot in a melee") == "engaged"
    assert first(search, "can I shoot my oathbow in a melee") == "oathbow"
    assert first(search, "shoot in a melee") == "oathbow"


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


class CountedFiles(dict):
    def __init__(self, files):
        super().__init__(files)
        self.read = set()

    def __getitem__(self, path):
        self.read.add(path)
        return super().__getitem__(path)


def test_a_long_question_downloads_few_files_of_a_large_site(project):
    words = ["".join(letters) + "ik" for letters in product("bdfgklmnprstvz", "aiou", "bdklmnprtz", "aeiou")]
    rules = (f"## Rule {number}\n\n{words[number % len(words)]}\n\n" for number in range(5000))
    project.write("skirmish/rules.md", "".join(rules))
    files = CountedFiles(index_files(project.compile().site))
    assert Searcher(files).find(f"Can I {' '.join(words[100::200])}?").results
    assert len([path for path in files.read if path.startswith("search/words/")]) <= 7
