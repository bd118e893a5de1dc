"""Search answers with the rules as they are played."""

import pytest
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher
from support.projects import new_project

BOOK = """
    ---
    status: official
    ---
    # Rulebook

    ## Armoury

    | Weapon | D | Cost |
    |---|---|---|
    | Boltgun | 1 | 55 |
    | Gas shells | 1 | 20 |

    ## Equipment

    Every fighter carries a knife at all times. ^knife

    A fighter wears one suit of armour.

    ## Disarm

    On a 4+ they drop a weapon. A 6 always fumbles.

    You may ~~never~~ pick it up.

    :::danger House Rule
    Whips reach two inches.
    :::

    ## Cover

    Hedges give a saving throw.

    ## Falling

    A fall hurts above three inches. ^height

    Water is soft.
"""
HOUSE = """
    ---
    status: house
    ---
    # House rules

    ## Dearer boltguns

    - Amends: [[Armoury]]

    Boltguns were in every gang.

    Change:

    | Weapon | Cost |
    |---|---|
    | Boltgun | 70 |
    | ~~Gas shells~~ | |

    ## Bought blades

    - Replaces: [[Equipment#^knife]]

    Blades are paid for.

    ## Harder

    - Amends: [[Disarm]]

    Change: ~~On a 4+~~ On a 5+

    Add: A shield cannot be knocked away.

    ## Obstacles

    - Replaces: [[Cover]]

    Walls spoil the aim.

    ## Tough gangers

    - Amends: [[Falling#^height]]

    Make that five.

    ## Latest rulings

    - About: [[Disarm]], [[Equipment]]

    > **Q:** Does a lanyard help?
    >
    > **A:** No.

    ## Crib sheet

    ![[Disarm]]
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return (
        new_project(tmp_path_factory.mktemp("club")).write("game/book.md", BOOK).write("game/house.md", HOUSE)
    )


@pytest.fixture(scope="module")
def find(club):
    searcher = Searcher(index_files(club.compile().site))
    return lambda query, **scope: searcher.find(query, **scope).results


@pytest.mark.parametrize("query", ["how much is a boltgun", "boltgun cost", "boltgun"])
def test_an_amended_row_answers_with_its_new_cell(find, query):
    first = find(query)[0]
    assert (first.id, first.standing, first.amended) == ("armoury", "official", True)
    assert first.excerpt == "Weapon: Boltgun | D: 1 | Cost: 70 [Amended by Dearer boltguns]"


def test_the_command_says_that_a_rule_is_amended(club):
    assert club.run("search", "boltgun cost").out.startswith("Armoury [official, amended]\n")


@pytest.mark.parametrize("standing", [None, "in-force"])
@pytest.mark.parametrize(
    ("query", "id"),
    [("does a fighter have a knife at all times", "bought-blades"), ("do hedges give a save", "obstacles")],
)
def test_the_words_that_were_replaced_find_what_replaces_them(find, query, id, standing):
    first = find(query, standing=standing)[0]
    assert (first.id, first.standing) == (id, "house")
    assert first.excerpt in ("Blades are paid for.", "Walls spoil the aim.")


@pytest.mark.parametrize("dead", ["55", "knife", "Hedges", "never", "4+", "Gas shells", "Change:"])
def test_dead_words_are_never_shown(find, dead):
    queries = (dead, f'"{dead}"', "cover", "equipment", "disarm", "armoury", "harder", "dearer boltguns")
    assert not [result for query in queries for result in find(query) if dead in result.excerpt]


def test_a_replaced_rule_names_its_heir(find):
    assert [(each.id, each.excerpt) for each in find("cover")][1] == ("cover", "Replaced by “Obstacles”.")


@pytest.mark.parametrize(
    ("query", "id"),
    [("shield", "disarm"), ("5+", "disarm"), ("walls", "obstacles"), ('"paid"', "bought-blades")],
)
def test_words_shown_in_several_places_are_found_once(find, query, id):
    assert [result.id for result in find(query)] == [id]


def test_a_ruling_is_found_once_at_a_rule_that_it_is_about(find):
    (result,) = find("does a lanyard help")
    assert result.id in ("disarm", "equipment")
    assert (result.excerpt, result.standing) == ("Q: Does a lanyard help? A: No.", "house")


def test_an_amendment_in_prose_is_shown_with_the_words_that_it_amends(find):
    first = find("when does a fall hurt")[0]
    assert first.clauses == ["falling:height", "falling~1a"]
    assert first.excerpt.endswith("\nMake that five. [Amendment from Tough gangers]")


def test_a_clause_has_its_own_standing(find):
    assert [(each.id, each.standing) for each in find("whips")] == [("disarm", "house")]
    assert [each.id for each in find("whips", standing="house")] == ["disarm"]
    assert find("whips", standing="official") == []
    assert find("pick up", standing="house") == []
    assert find("boltgun cost", standing="house")[0].id == "armoury"


@pytest.mark.parametrize(
    ("query", "url"), [("open questions", "games/game/rulings/"), ("what we changed", "games/game/changed/")]
)
def test_generated_pages_are_found(club, query, url):
    assert f'"url":"{url}"' in club.run("search", query, "--json").out.split("},{")[0]


def test_generated_pages_do_not_crowd_out_rules(club):
    assert "side by side" not in club.run("search", "obstacles").out
    assert club.run("search", "obstacles side by side").out.startswith("Obstacles, side by side")


def test_an_amendment_is_found_by_its_own_title_and_says_where_it_applies(find):
    first = find("dearer boltguns")[0]
    assert first.excerpt == "Boltguns were in every gang.\nApplied in “Armoury”."


def test_a_rule_with_much_of_its_own_is_not_put_behind_the_rule_that_it_adds_to(searcher):
    own = "A chain cannot parry.\n\nNobody can parry a chain.\n\nA chain needs two hands.\n\n"
    chains = f"## Chains\n\n- Amends: [[Swords]]\n\n{own}Add: Not against a chain.\n"
    first = searcher(f"## Swords\n\nA sword may parry.\n\n{chains}").find("can a chain parry").results[0]
    assert (first.id, first.excerpt.split("\n")[-1]) == ("chains", "Also changes “Swords”.")


def test_a_partly_replaced_rule_is_marked_as_amended(find):
    assert [(each.id, each.amended) for each in find("suit")] == [("equipment", True)]
