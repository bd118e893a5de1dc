"""The shipped books are whole, credited, and kept apart."""

import re
from collections import Counter

import pytest

HOUSE_RULES = "necromunda-original/house-rules"
APOCRYPHA = "necromunda-current/apocrypha"
WHEELS = "necromunda-current/wheels-of-fury"
APOCALYPSE = "apocalypse/mission-rules"
NECRONS = "battlefleet-gothic/necron-dynasties"

NAMED_RULES = {
    HOUSE_RULES: """Scavvy Mutant Claw; Selling Free Knives (or Clubs); Weapon Skill (WS);
        Attack Dice (Att) In HTH; Carrying Weapons; Swapping Weapons; Disarm Skill;
        Chains and the Parry Skill""",
    APOCRYPHA: """New Black Market Items; Programming Automata; Reboot (Double); Sump Sea Vehicles;
        Waterborne; Drift Movement; Sump Sea Environments; Drowning; Age of the Gang Kings;
        Lost Houses and Ancient Empires; Outland Armies; Wasteland Warfare; Coordinated Attacks""",
    WHEELS: """Creating An Underhive Racer; Different Vehicle Classes; Light Vehicles; Heavy Vehicles;
        Setting Up A Track; Track Sections; Leaving The Track; Leaders And Stragglers;
        Underhive Race Track; Terrain; Sides; Special Rules; Race Day; Starting The Game; Speed Demons;
        Ending the Game and Determining the Winner; Setting Up The Campaign;
        Credit And Experience Rewards; Improving Racers; Racing With Wrecked Vehicles; Wrecked""",
    APOCALYPSE: """Divine Intervention; Finest Hour; Sons of the Primarch; Strategic Assets;
        Returning a destroyed model; Strategic Reserves; Strategic Resource; Unnatural Disasters;
        Master of Disaster; Once More Unto the Breach; Seismic Explosion""",
    NECRONS: """Necron Win Condition; Necron Fleet Composition; Roving Fleets and Repair Points;
        Discovering a Tomb World; Necron Awakened Dynasty Conquest Fleets; Quieting a Tomb World;
        Necron Players and Convoy missions; Necron Players and Planetary Assault missions;
        Necron Awakened Dynasty Conquest Fleets in Exterminatus! missions;
        Necron Players and the Planetary Defences List; Necron Players vs. Other Necron Players;
        Appeals, Refits, and Crew Skills; Renown and Promotions""",
}
TERMS = {
    "necromunda-original": """Answer Moderator; Claw; Weapon Skill; Impromptu weapon; Attack Dice;
        Combat Score; Unarmed; SG; NRC; ORB; HTH; WS; Att; CS""",
    APOCRYPHA: """Apocrypha Necromunda; Enforcement Program; Reboot; Waterborne; Drift Movement; Sump;
        Drowning; Age of the Gang Kings; Coordinated Attacks""",
    WHEELS: """Racer; Track section; Starting zone; Finish line; Leader; Straggler; Dense; Light; Open;
        Sides; Completed the Race; Wrecked""",
    APOCALYPSE: """Divine Intervention; Miraculous Effect; Finest Hour; Sons of the Primarch;
        Strategic Asset; Friendly units; Enemy units; Space Marines; Strategic Reserve;
        Strategic Resource; Unnatural Disaster; Master of Disaster; Warp Storm Breach""",
    NECRONS: "Tomb World; Necron Harvest Fleet; Awakened Dynasty Conquest Fleet; Quieted; Dedicated Appeal",
}


@pytest.fixture(scope="module")
def site(shipped):
    return shipped.compile().site


def names(listed):
    return {name.strip() for name in listed.split(";")}


def within(site, folder, kind):
    rules = site.rules.values()
    return [rule for rule in rules if rule.chapter.path.startswith(folder) and rule.chapter.kind == kind]


def clauses(site, kind):
    return [
        (rule, clause)
        for rule in site.rules.values()
        for clause in rule.clauses
        if clause.kind == kind and not clause.origin
    ]


def test_the_sources_cause_no_warning(shipped):
    result = shipped.run("check", "--strict")
    assert result.code == 0, result.out + result.err


@pytest.mark.parametrize("book", NAMED_RULES)
def test_every_named_rule_is_in_its_book(site, book):
    assert names(NAMED_RULES[book]) <= {rule.title for rule in within(site, book, "rules")}


@pytest.mark.parametrize("folder", TERMS)
def test_every_term_is_in_its_glossary(site, folder):
    terms = within(site, folder, "glossary")
    assert names(TERMS[folder]) <= {
        name for term in terms for name in (term.title, *term.section.details.also)
    }


def test_every_example_is_at_its_rule(site):
    assert Counter(rule.id for rule, _ in clauses(site, "example")) == {
        "claw": 3,
        "attack-dice": 7,
        "carrying": 5,
        "disarm": 3,
        "chains": 2,
        "divine-intervention": 1,
        "finest-hour": 1,
        "sons-of-the-primarch": 1,
        "strategic-assets": 3,
    }


def test_every_table_has_all_its_rows(site):
    assert Counter(rule.id for rule, _ in clauses(site, "row")) == {
        "weapon-classes": 14,
        "black-market-items": 9,
        "programs": 6,
        "race-track": 3,
        "track-rules": 11,
        "race-rewards": 6,
        "quieting": 2,
    }


@pytest.mark.parametrize(
    ("house", "official"),
    [
        ("claw", "rulebook-claw"),
        ("free-knives", "rulebook-knife"),
        ("attack-dice", "rulebook-dice"),
        ("carrying", "rulebook-allowance"),
        ("disarm", "rulebook-disarm"),
        ("chains", "rulebook-parry"),
    ],
)
def test_an_official_rule_knows_the_house_rule_that_changes_it(site, house, official):
    assert (site.rules[house].status, site.rules[official].status) == ("house", "official")
    assert [displaced.by for displaced in site.rules[official].displaced] == [house]


def test_no_quote_can_pass_for_the_original_wording(site):
    unmarked = [
        id for id, rule in site.rules.items() if "model-written" not in (rule.chapter.credit.notice or "")
    ]
    assert unmarked == []


@pytest.mark.parametrize("book", [*NAMED_RULES, "necromunda-original/rulebook.md"])
def test_a_book_states_its_author_source_terms_and_standing(site, book):
    chapter = within(site, book, "rules")[-1].chapter
    assert all((chapter.credit.author, chapter.credit.source, chapter.credit.terms, chapter.status))


def test_every_answer_is_marked_as_this_sites_reading(site):
    answered = [clause.ruling for _, clause in clauses(site, "ruling") if clause.ruling.answer]
    assert {ruling.by for ruling in answered} == {"this site's model-written reading"}


@pytest.mark.parametrize(
    "id",
    [
        "black-market-items",
        "sump-vehicles",
        "track-rules",
        "racing-wrecked",
        "divine-intervention",
        "finest-hour",
        "sons-of-the-primarch",
        "strategic-reserves",
        "disasters",
        "renown",
    ],
)
def test_a_gap_in_the_source_is_stated_at_its_rule(shipped, id):
    assert "missing from the source" in shipped.html(f"r/{id}").lower()


def test_no_rule_refers_to_another_games_rule(site):
    crossings = [
        (source, target)
        for target, sources in site.backlinks.items()
        for source in sources
        if site.rules[source].chapter.game != site.rules[target].chapter.game
    ]
    editions = {("necromunda-original", "necromunda-current"), ("necromunda-current", "necromunda-original")}
    assert set(crossings) <= editions


@pytest.mark.parametrize(
    ("rule", "term"), [("outland-armies", "term-gang-leader"), ("leaders-and-stragglers", "term-race-leader")]
)
def test_leader_has_the_meaning_of_its_own_book(shipped, rule, term):
    assert set(re.findall(r'#(term-\w+-leader)"', shipped.html(f"r/{rule}"))) == {term}
