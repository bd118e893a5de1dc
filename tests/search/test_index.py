from random import Random

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.index import MANIFEST
from rulekeeper.search.searcher import Searcher
from support.projects import new_project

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


def test_a_query_reads_only_a_few_of_the_files(large):
    class Watched(dict):
        def __getitem__(self, path):
            read.add(path)
            return super().__getitem__(path)

    read = set()
    files = Watched(index_files(large))
    assert Searcher(files).find(next(iter(large.rules.values())).title.split()[0], 1).results
    assert len(read) <= 12 < len(files) / 4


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
