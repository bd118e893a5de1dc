"""Which clauses a question marks."""

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher
from support.projects import new_project

BOOK = """
    # Book

    ## Grappling hook

    1. A hook is thrown in the Movement phase, before the climber moves.
    2. It is thrown at a ledge up to 8" away.
    3. Roll a D6. On a 3+ it holds.
    4. The rope stays until the end of the next round.
    5. A climber may recover a hook that has fallen.
    6. The bonuses of several hooks are not cumulative.

    Example: A climber throws a hook at a ledge, rolls a 2, and the hook falls. The rope is no use.

    > **Q:** Can a hook be thrown at an enemy?
    >
    > **A:** No.

    ## Stores

    | Item | Weight | Price |
    |---|---|---|
    | Lantern | 1 | 12 |
    | Tent | 4 | |

    ## Weather

    Rain puts out a lantern. A climber in the rain is slow.

    ## Nerve

    A climber who sees a friend fall must stop.
"""


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("book")).write("game/book.md", BOOK)
    searcher = Searcher(index_files(project.compile().site))
    return lambda query: searcher.find(query).results[0]


@pytest.mark.parametrize(
    ("question", "number"),
    [
        ("when do I throw a hook", 1),
        ("how far can I throw a hook", 2),
        ("what do I roll for a grappling hook", 3),
        ("how long does the rope last", 4),
        ("can I pick my hook up", 5),
        ("do hooks stack", 6),
        ("can I throw a hook at an enemy", 8),
        (
            "The weather was bad, and my lantern had gone out. How far can I throw a grappling hook?",
            2,
        ),
    ],
)
def test_a_question_opens_the_clause_that_answers_it(first, question, number):
    result = first(question)
    assert result.clauses[0] == result.url.partition("#")[2] == f"grappling-hook~{number}"


def test_two_clauses_are_listed_best_first_and_shown_in_reading_order(first):
    result = first("how far away is the ledge that I can throw a hook at in the movement phase")
    assert sorted(result.clauses) == ["grappling-hook~1", "grappling-hook~2"]
    assert [line[:9] for line in result.excerpt.split("\n")] == ["A hook is", "It is thr"]
    assert first("how far can I throw a hook").clauses[0] == "grappling-hook~2"


def test_an_example_is_marked_only_where_it_fits_better(first):
    assert first("hook ledge").clauses[0] == "grappling-hook~2"
    assert first("hook falls, rope no use").clauses[0] == "grappling-hook~7"


def test_a_row_comes_with_its_headings(first):
    assert first("how much is a lantern").excerpt == "Item: Lantern | Weight: 1 | Price: 12"
    assert first("tent weight").excerpt == "Item: Tent | Weight: 4"


def test_a_long_clause_is_cut_between_sentences(searcher):
    condition = f"A climber may swing {'to and fro, ' * 25}unless the rope is wet."
    excerpt = searcher(f"## Ropes\n\n{'Some padding. ' * 30}{condition} {'More padding. ' * 30}").find(
        "swing"
    )
    assert excerpt.results[0].excerpt == f"… {condition} …"


def test_the_book_being_read_has_its_own_terms_first(project, searcher):
    for book in ("racing", "war"):
        project.write(f"game/{book}/glossary.md", f"## Leader\n\n- Id: {book}\n\nThe one in front.\n")
    search = searcher()
    for book in ("racing", "war"):
        assert search.find("leader", near=f"rules/game/{book}/track/").results[0].id == book
