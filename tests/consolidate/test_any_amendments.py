"""Random house rules against a naive model of the played rule. Every word is unique."""

import json
import re
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

WORD = re.compile(r"\bq[a-z]{3}x\b")
ODDS = "## Odds\n\n```calculator\nid: odds\nsteps:\n  fate: {table: fate}\nshow: [fate]\n```\n"


@dataclass
class Official:
    id: str
    title: str
    clauses: list  # each a list of words; "~~word~~" is struck, and "[[id]]" a reference
    rows: list = field(default_factory=list)


@dataclass
class House:
    id: str
    kind: str
    rule: Official
    at: int
    old: str
    new: str
    status: str = "house"


class Club:
    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count()
        self.book = [
            Official(f"r{n}", self.word(), [[self.word() for _ in range(4)] for _ in range(3)])
            for n in range(4)
        ]
        self.book[0].rows = [self.word() for _ in range(3)]
        for rule in self.book[1:]:
            rule.clauses[0].append(f"[[{self.random.choice(self.book).id}]]")
        self.house = []

    def word(self):
        number = next(self.numbers)
        return (
            "q" + "".join("abcdefghijklmnopqrstuvwxyz"[number // 26**place % 26] for place in range(3)) + "x"
        )

    def edit(self):
        rule, at = self.random.choice(self.book), self.random.randrange(3)
        kind = self.random.choice(
            ["change", "remove", "add", "cell", "clause", "whole", "rename", "strike", "status", "reword"]
        )
        if kind == "cell":
            rule = self.book[0]
        taken = {house.old for house in self.house}
        free = [word for word in rule.clauses[at] if WORD.fullmatch(word) and word not in taken]
        is_clear = not any(h.rule is rule and (h.at == at or "whole" in (kind, h.kind)) for h in self.house)
        if kind == "rename":
            rule.title = self.word()
        elif kind == "strike" and free[1:]:
            rule.clauses[at][rule.clauses[at].index(free[0])] = f"~~{free[0]}~~"
        elif kind == "status" and self.house:
            self.random.choice(self.house).status = self.random.choice(["house", "proposed", "retired"])
        elif kind == "reword" and self.house:
            self.random.choice(self.house).new = self.word()
        elif kind == "cell" and rule.rows[at] not in taken:
            self.house.append(House(f"h{len(self.house)}", kind, rule, at, rule.rows[at], self.word()))
        elif kind in ("change", "remove") and free[1:]:
            self.house.append(
                House(f"h{len(self.house)}", kind, rule, at, self.random.choice(free), self.word())
            )
        elif kind in ("add", "clause", "whole") and is_clear and not (rule.rows and kind == "whole"):
            self.house.append(House(f"h{len(self.house)}", kind, rule, at, "", self.word()))

    def write(self, project):
        book = []
        for rule in self.book:
            book += [f"## {rule.title}\n\n- Id: {rule.id}\n- Status: official"]
            book += [f"{' '.join(words)} ^c{at}" for at, words in enumerate(rule.clauses)]
            rows = "".join(f"\n| {2 * at + 1}-{2 * at + 2} | {word} |" for at, word in enumerate(rule.rows))
            book += [f"| D6 | Result |\n|-|-|{rows}\n\n^fate"] if rows else []
        project.write("war/book.md", "\n\n".join([*book, ODDS]))
        return project.write("war/house.md", "# Ours\n\n" + "\n\n".join(map(self.source, self.house)))

    def source(self, house):
        whole, clause, at = f"[[{house.rule.id}]]", f"[[{house.rule.id}#^c{house.at}]]", house.at
        table = f"| D6 | Result |\n|-|-|\n| {2 * at + 1}-{2 * at + 2} | {house.new} |"
        text = {
            "change": f"- Amends: {whole}\n\nChange: ~~{house.old.upper()}~~ {house.new}",
            "remove": f"- Amends: {clause}\n- Change: ~~{house.old}~~",
            "add": f"- Amends: {clause}\n\nAdd: {house.new}",
            "cell": f"- Amends: {whole}\n\nChange:\n\n{table}",
            "clause": f"- Replaces: {clause}\n\n{house.new}",
            "whole": f"- Replaces: {whole}\n\n{house.new}",
        }[house.kind]
        return f"## House {house.id}\n\n- Id: {house.id}\n- Status: {house.status}\n{text}"

    def played(self, rule):
        """The naive model: the rule's words, in order."""
        houses = [house for house in self.house if house.rule is rule and house.status == "house"]
        if whole := [house.new for house in houses if house.kind == "whole"]:
            return whole
        swaps = {house.old: "" if house.kind == "remove" else house.new for house in houses}
        swaps |= {f"[[{other.id}]]": other.title for other in self.book}
        words = []
        for at, clause in enumerate(rule.clauses):
            new = {house.kind: [house.new] for house in houses if house.at == at}
            own = [swaps.get(word, word) for word in clause if not word.startswith("~~")]
            words += new.get("clause", own) + new.get("add", [])
        return list(filter(None, words + [swaps.get(word, word) for word in rule.rows]))


def visible_words(element):
    for dead in element.select("[hidden], s, del, .rk-inset-head, .rk-notice, .rk-wording-head"):
        dead.extract()
    return WORD.findall(element.get_text(" "))


@pytest.mark.parametrize("seed", range(4))
def test_every_output_agrees_with_the_naive_model_and_every_link_keeps_its_words(project, host, page, seed):
    club, links = Club(seed), {}
    for _ in range(6):
        for _ in range(4):
            club.edit()
        rules = club.write(project).build().rules()
        chapter = BeautifulSoup(project.html("rules/war/book"), "html.parser")
        for rule in club.book:
            words = club.played(rule)
            assert WORD.findall(rules[rule.id]["text"]) == words
            assert visible_words(chapter.find(id=rule.id).select_one(".rk-wording")) == words
            assert links.setdefault(rules[rule.id]["quote_url"], words) == words
        odds = project.run("odds", "--calculator", "odds").out
        assert WORD.findall(odds) == club.played(club.book[0])[-3:]

    for link, words in links.items():
        address, fragment = link.split("#")
        wording = BeautifulSoup(project.html(address), "html.parser").find(id=fragment)
        assert visible_words(wording.select_one(".rk-wording")) == words, link

    page.goto(f"{host(project)}rules/war/book/")
    for rule in club.book:
        words = club.played(rule)
        results = json.loads(project.run("search", "--json", " ".join(words[:2])).out)
        own = [result for result in results if result["id"] == rule.id]
        assert words[0] in " ".join(result["excerpt"] for result in results)
        assert all(set(WORD.findall(result["excerpt"])) <= set(words) for result in own)

        page.locator(f"#{rule.id}").get_by_role("button", name="Quote", exact=True).press("Enter")
        quote = page.get_by_role("textbox", name="The quote")
        expect(quote).to_have_value(re.compile(f"r/{rule.id}/"))
        quoted = quote.input_value().rpartition("\n\n—")[0]
        assert WORD.findall(re.sub(r"struck out: \w+", "", quoted)) == words
