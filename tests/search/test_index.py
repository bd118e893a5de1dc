from random import Random

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.index import MANIFEST
from rulekeeper.search.searcher import Searcher
from support.projects import new_project
from support.searching import CountedFiles

from benchmarks.corpus import write_corpus


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("large"))
    write_corpus(project.root / "rules_src", 200)
    return project.compile().site


def test_rules_are_found_across_many_files_by_title_typo_and_sentence(large):
    searcher = Searcher(index_files(large))
    for rule in Random(1).sample([rule for rule in large.rules.values() if rule.title.count(" ")], 12):
        sentence = " ".join(rule.text.split()[:15])
        for query in (rule.title, f"x{rule.title[1:]}", sentence):
            assert searcher.find(query, 1).results[0].id == rule.id, query


def files_read(index, query):
    """Returns the best result, and the files that were read for it."""
    files = CountedFiles(index)
    return Searcher(files).find(query, 1).results[0], files.read


def test_a_query_reads_only_a_few_of_the_files(large):
    index = index_files(large)
    _, read = files_read(index, next(iter(large.rules.values())).title.split()[0])
    assert len(read) <= 12 < len(index) / 4


@pytest.mark.parametrize("quoted", ["{}", '"{}"'])
def test_a_pasted_sentence_waits_only_for_the_rules_that_may_hold_it(large, quoted):
    index = index_files(large)
    for rule in Random(2).sample([rule for rule in large.rules.values() if rule.chapter.kind == "rules"], 8):
        best, read = files_read(index, quoted.format(" ".join(rule.text.replace('"', "").split()[:14])))
        assert best.id == rule.id
        assert len([path for path in read if "/cards/" in path]) <= 3


def test_a_pasted_sentence_is_told_from_many_rules_with_the_same_words(project, searcher):
    words = [f"{letter}orvik" for letter in "bcdfghjklmnp"]
    orders = [" ".join(Random(number).sample(words, len(words))) for number in range(15)]
    project.write("war/a.md", "".join(f"## Rule {n}\n\n{order}.\n\n" for n, order in enumerate(orders)))
    found = searcher()
    assert [found.find(order, 1).results[0].id for order in orders] == [f"rule-{n}" for n in range(15)]


def test_a_file_name_never_stands_for_two_contents(project):
    before, again, after = (
        index_files(project.write("game/book.md", f"## Cover\n\n{text}\n").compile().site)
        for text in ("A wall.", "A wall.", "A hedge.")
    )
    assert before == again
    assert {path for path in before.keys() & after.keys() if before[path] != after[path]} == {MANIFEST}


def test_a_site_with_no_rules_can_be_searched(project, searcher):
    project.put("docs/index.md", "")
    assert searcher().find("anything at all").results == []
