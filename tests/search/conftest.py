import pytest
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher


@pytest.fixture
def searcher(project):
    """`searcher(markdown)` adds that book to the project, and searches all that has been written."""

    def compiled(markdown=None):
        if markdown:
            project.write("skirmish/rules.md", markdown)
        return Searcher(index_files(project.compile().site))

    return compiled
