"""Whatever house rules come and go, every quoted link that a site offered shows the same words for ever."""

import json
import random
import re
from copy import copy
from urllib.parse import unquote

import pytest

HOSTS = ["disarm", "feint", "weapons"]


def house_rule(chance, key, number):
    host = chance.choice(HOSTS)
    detail, words = chance.choice(
        [
            (f"Replaces: [[{host}]]", f"Roll {number} dice, as in [[duels]]."),
            (f"Amends: [[{host}]]", f"1. Spend {number}.\n2. ~~Never~~ twice."),
            (f"Amends: [[{host}]]", f"Add: Gain {number}."),
            (f"About: [[{host}]]", f"> Q: Why {number}?\n>\n> A: Because."),
            ("Amends: [[weapons]]", f"Add:\n\n| Weapon | Cost |\n|-|-|\n| Axe {number} | 9 |"),
            ("Also: Sheet", f"![[{host}]]"),
            (f"Amends: [[{HOSTS[key]}]]", f"Change: ~~{['an enemy', 'try it', '55'][key]}~~ {number}"),
        ]
    )
    status = chance.choice(["house", "house", "house", "proposed"])
    return f"# Ours {number}\n\n- Id: ours{key}\n- Status: {status}\n- {detail}\n\n{words}\n"


def offered(club):
    """The link and the words of each clause, as the quote panel would take them from the rules' pages."""
    quotes = {}
    for id, rule in club.published.rules.items():
        wording = club.open(f"r/{id}/").select_one(".rk-current")
        links = json.loads(wording.get("data-quote-links", "{}"))
        for clause in rule.clauses:
            link = links.get(clause.number, f"{wording['data-quote-url']}-{clause.number}")
            if clause.text and clause.kind != "ruling":
                quotes[unquote(link).removeprefix("../../")] = "".join(clause.text.replace("|", "").split())
    return quotes


def played(clause):
    clause = copy(clause)
    for other in clause.select("[data-clause], .rk-chance, s, del"):
        other.extract()
    return "".join(clause.text.split())


@pytest.mark.parametrize("seed", range(5))
def test_every_link_ever_offered_shows_its_own_words(club, seed):
    chance, quotes = random.Random(seed), offered(club.adopt("released").publish())
    for number in range(100, 110):
        key, edit = chance.randrange(3), chance.choice(["write", "write", "delete", "retitle", "strike"])
        combat = (club.sources / "war/combat.md").read_text("utf-8")
        if edit == "write":
            club.write(f"war/ours{key}.md", house_rule(chance, key, number))
        elif edit == "delete":
            (club.sources / f"war/ours{key}.md").unlink(missing_ok=True)
        elif edit == "retitle":
            club.write("war/combat.md", re.sub(r"## Duels.*", f"## Duels {number}", combat))
        else:
            club.edit(
                "war/combat.md", *(("~~Knife~~", "Knife") if "~~Knife" in combat else ("Knife", "~~Knife~~"))
            )
        for link, words in offered(club.publish()).items():
            assert quotes.setdefault(link, words) == words, link
        assert club.compile().site.history.pending is None
    pages = {address: club.open(address) for address in {link.split("#")[0] for link in quotes}}
    for link, words in quotes.items():
        address, fragment = link.split("#")
        assert [played(clause) for clause in pages[address].find_all(id=fragment)] == [words], link
