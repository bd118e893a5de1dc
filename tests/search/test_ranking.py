"""Which of several matches comes first, and what a result shows."""


def ids(searcher, query, **scope):
    return [result.id for result in searcher.find(query, **scope).results]


def test_a_question_shows_the_ruling_that_answers_it(searcher):
    result = (
        searcher("""
        ## Disarm

        Knock a weapon away. A shield is no help.

        > **Q:** Can a shield be knocked away?
        >
        > **A:** No. It is strapped on. ^shields
    """)
        .find("can I knock away a shield")
        .results[0]
    )
    assert (result.id, result.title) == ("disarm", "Disarm")
    assert result.excerpt.endswith("Q: Can a shield be knocked away? A: No. It is strapped on.")
    assert result.url == "rules/skirmish/rules/#disarm:shields"


def test_a_title_opens_the_rule_and_other_words_open_their_clause(searcher):
    search = searcher("## Cover\n\n1. Walls protect.\n2. Hedges give cover too.\n")
    assert search.find("cover").results[0].url.endswith("#cover")
    hedges = search.find("hedges cover").results[0]
    assert (hedges.url.partition("#")[2], hedges.excerpt) == ("cover~2", "Hedges give cover too.")


def test_a_long_clause_is_cut_around_the_match(searcher):
    excerpt = searcher(f"## Long\n\n{'Some padding. ' * 50}A needle. {'More padding. ' * 50}").find("needle")
    assert "A needle." in excerpt.results[0].excerpt
    assert len(excerpt.results[0].excerpt) < 270


def test_a_named_row_beats_a_passing_mention_and_its_rule_is_listed_once(searcher):
    rows = "".join(
        f"| {n} | Hazard {n}: something long happens to all who stand near. |\n" for n in range(2, 7)
    )
    found = searcher(
        "## Lamps\n\nOf use when it is pitch black.\n\n"
        f"## Hazards\n\n| D6 | Result |\n|---|---|\n| 1 | Pitch black: nobody sees. |\n{rows}"
    )
    assert ids(found, "pitch black") == ["hazards", "lamps"]
    assert found.find("pitch black").results[0].excerpt == "D6: 1 | Result: Pitch black: nobody sees."
    assert ids(found, "hazard") == ["hazards"]


def test_a_rule_in_force_beats_the_one_it_replaces_even_under_the_old_name(searcher):
    found = searcher("""
        ## Disarm

        To disarm an enemy, roll. A disarmed enemy flees.

        ## Knocking a weapon away

        - Id: new
        - Replaces: [[Disarm]]

        Roll a 4+.
    """).find("disarm")
    assert [(result.id, result.standing) for result in found.results] == [
        ("new", None),
        ("disarm", "replaced"),
    ]


def test_standing_orders_and_filters(searcher):
    search = searcher("""
        ## Overwatch

        - Status: retired

        Overwatch lets you wait and shoot.

        ## Overwatch fire

        - Status: house

        Wait and shoot.
    """)
    assert ids(search, "overwatch") == ["overwatch-fire", "overwatch"]
    assert ids(search, "overwatch", standing="retired") == ["overwatch"]
    assert ids(search, "overwatch", standing="in-force") == ["overwatch-fire"]


def test_the_game_being_read_comes_first_and_a_filter_leaves_only_it(project, searcher):
    for game in ("fleets", "racing"):
        project.write(f"{game}/rules.md", f"## Ramming\n\n- Id: {game}\n\nHit them hard.\n")
    search = searcher()
    assert ids(search, "ramming", reading="racing") == ["racing", "fleets"]
    assert ids(search, "ramming", reading="fleets") == ["fleets", "racing"]
    assert ids(search, "ramming", game="racing") == ["racing"]
    assert ids(search, "racing ramming")[0] == "racing"


def test_the_manual_is_found_but_never_crowds_out_a_rule(project, searcher):
    sections = "".join(f"## Disarm {n}\n\nWrite disarm as the id of disarm.\n\n" for n in range(20))
    project.put("docs/manual.md", f"# Manual\n\n## Disarm\n\nDisarm.\n\n## Publishing\n\nPush.\n\n{sections}")
    search = searcher("## Tricks\n\nAmong many other things that a fighter may do, one is to disarm a foe.\n")
    assert ids(search, "disarm")[0] == "tricks"
    assert search.find("publishing").results[0].url == "manual/#publishing"


def test_also_names_a_rule_a_book_or_a_game(project, searcher):
    project.write("fleets/index.md", "---\ntitle: Gothic fleets\nalso: [BFG]\n---\n")
    project.write("fleets/ships.md", "## Turning\n\nSlowly.\n\n## Ramming\n\n- Also: prow smash\n\nHard.\n")
    search = searcher("## Ramming carts\n\nAlso hard.\n")
    assert ids(search, "smash") == ["ramming"]
    assert ids(search, "bfg") == ["turning", "ramming"]
    assert ids(search, "bfg hard")[0] == "ramming"


def test_a_glossary_is_a_thesaurus_for_every_rule(project, searcher):
    project.write("skirmish/glossary.md", "## Hand-to-hand\n\n- Also: melee, close combat\n\nUp close.\n")
    search = searcher("## Rifles\n\nPistols are better.\n\n## Brawls\n\nUse pistols in hand-to-hand.\n")
    assert ids(search, "melee pistols")[0] == "brawls"
    assert ids(search, "pistols in close combat")[0] == "brawls"
    assert ids(search, "melee")[0] == "hand-to-hand"


def test_a_rule_comes_before_the_glossary_term_of_the_same_name(project, searcher):
    project.write("skirmish/glossary.md", "## Drift\n\n- Id: term\n\nDrift is forced movement.\n")
    assert ids(searcher("## Drift\n\n- Id: rule\n\nMove D6 forward.\n"), "drift") == ["rule", "term"]


def test_a_bare_heading_is_found_by_its_first_rule(searcher):
    search = searcher("# Book\n\n## Psychic powers\n\n### Casting\n\nRoll.\n\n### Perils\n\nDuck.\n")
    assert ids(search, "psychic powers") == ["casting", "perils"]


def test_a_typo_is_corrected_even_if_the_manual_quotes_it(project, searcher):
    project.put("docs/manual.md", "# Manual\n\n## Typos\n\nPlayers type dissarm.\n")
    assert ids(searcher("## Disarm\n\nRoll.\n"), "dissarm") == ["disarm", "typos"]


def test_a_term_also_finds_the_rule_that_it_points_to(project, searcher):
    project.write("skirmish/glossary.md", "## Unarmed\n\nWith nothing in hand. See [[Attack dice]].\n")
    assert "attack-dice" in ids(searcher("## Attack dice\n\nOne for each weapon.\n"), "unarmed")
