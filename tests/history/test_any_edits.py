"""Whatever a keeper does, every link that was ever published opens its own wording."""

import random
import shutil
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from urllib.parse import unquote, urljoin

import pytest

# Few titles, so that rules often share one.
TITLES = ["Cover", "Charge", "Effects", "Save 4+", "Укрытие", "Ambush"]


@dataclass(frozen=True)
class Draft:
    key: int
    path: str
    title: str
    clauses: tuple[str, ...]
    status: str | None = None
    id: str | None = None

    def source(self):
        details = "".join(f"- {label}: {v}\n" for label, v in (("Id", self.id), ("Status", self.status)) if v)
        return f"## {self.title}\n\n{details}\n" + "".join(f"{clause}\n\n" for clause in self.clauses)


class Keeper:
    def __init__(self, club, seed):
        self.club, self.random, self.numbers = club, random.Random(seed), count()
        self.rules, self.earlier = [], []
        self.quotes, self.places = {}, {}
        for _ in range(5):
            self.add()

    def words(self):
        return f"Roll {next(self.numbers)} dice."

    def path(self):
        return f"{self.random.choice(['war', 'sea'])}/{self.random.choice('abc')}.md"

    def change(self, **fields):
        index = self.random.randrange(len(self.rules))
        rule = self.rules[index]
        self.earlier.append(rule)
        self.rules[index] = replace(rule, **{name: make(rule) for name, make in fields.items()})

    # Edits that every rule's id must survive.
    def rename(self):
        self.change(title=lambda _: self.random.choice(TITLES))

    def move(self):
        self.change(path=lambda _: self.path())

    def reword(self):
        self.change(clauses=lambda rule: (self.words(), *rule.clauses[self.random.randint(0, 1) :]))

    def retire(self):
        self.change(status=lambda _: self.random.choice(["retired", "house", None]))

    def reorder(self):
        self.random.shuffle(self.rules)

    def swap_titles(self):
        first, *others, last = self.rules
        self.rules = [replace(first, title=last.title), *others, replace(last, title=first.title)]

    def rename_folder(self):
        old, new = self.random.choice(self.rules).path.split("/")[0], f"game{next(self.numbers)}"
        self.rules = [replace(rule, path=rule.path.replace(f"{old}/", f"{new}/")) for rule in self.rules]

    def add(self):
        self.rules.append(Draft(next(self.numbers), self.path(), self.random.choice(TITLES), (self.words(),)))

    def remove(self):
        if len(self.rules) > 2:
            self.earlier.append(self.rules.pop(self.random.randrange(len(self.rules))))

    # Edits that only links must survive.
    def rewrite(self):
        self.change(title=lambda _: self.random.choice(TITLES), clauses=lambda _: (self.words(),))

    def give_id(self):
        known = sorted(self.club.published.history.holders)
        self.change(
            id=lambda _: self.random.choice([None, f"id{next(self.numbers)}", self.random.choice(known)])
        )

    def revert(self):
        if self.earlier:
            old = self.random.choice(self.earlier)
            self.rules = [rule for rule in self.rules if rule.key != old.key] + [old]

    def several(self):
        for edit in self.random.choices([*KEEPING_IDS, Keeper.rewrite, Keeper.revert], k=3):
            edit(self)

    def merge(self):
        base, records = list(self.rules), self.club.records()
        self.several()
        self.publish()
        theirs, their_records = self.rules, self.club.records()
        for name in their_records.keys() - records.keys():
            (self.club.ledger / name).unlink()
        self.rules = list(base)
        self.several()
        self.publish()
        for name, content in their_records.items():
            self.club.write(f"_history/{name}", content)
        merged = {rule.key: rule for rule in self.rules if rule in theirs or rule not in base}
        self.rules = list((merged | {rule.key: rule for rule in theirs if rule not in base}).values())
        while len(self.rules) < 2:
            self.add()

    def publish(self):
        """Gives each rule's id by its key."""
        club, owners = self.club, {rule.id: rule for rule in self.rules}
        self.rules = [rule if owners[rule.id] is rule else replace(rule, id=None) for rule in self.rules]
        for folder in club.sources.glob("[!_]*"):
            shutil.rmtree(folder)
        for path in {rule.path for rule in self.rules}:
            club.write(
                path, "# Book\n\n" + "".join(rule.source() for rule in self.rules if rule.path == path)
            )
        for id, rule in club.publish().published.rules.items():
            self.quotes |= {f"{club.link(id)}-{clause.number}": clause.text for clause in rule.clauses}
            self.places[f"{rule.chapter.address}#{id}"] = club.link(id).split("#")[1]
        return {rule.key: club.ids()["\n".join(rule.clauses)] for rule in self.rules}

    def check_links(self):
        page = cache(self.club.open)
        for link, words in self.quotes.items():
            address, fragment = link.split("#")
            assert [found.text for found in page(address).find_all(id=fragment)] == [words], link
        for link, wording in self.places.items():
            address, fragment = link.split("#")
            [found] = page(address).find_all(id=fragment)
            if signpost := found.find_parent(class_="rk-signpost"):
                address, _, fragment = unquote(urljoin(f"/{address}", signpost.a["href"])[1:]).partition("#")
            if not address.startswith("r/"):
                address = f"r/{page(address).find(id=fragment)['data-rule']}/"
            assert page(address).find(id=wording), link


KEEPING_IDS = [
    *(Keeper.rename, Keeper.move, Keeper.reword, Keeper.retire, Keeper.reorder),
    *(Keeper.swap_titles, Keeper.rename_folder, Keeper.add, Keeper.remove),
]
KEEPING_LINKS = [Keeper.rewrite, Keeper.give_id, Keeper.revert, Keeper.several, Keeper.merge]


@pytest.mark.parametrize("seed", range(8))
def test_every_link_ever_published_opens_its_own_wording(club, seed):
    keeper = Keeper(club, seed)
    ids = keeper.publish()
    for _ in range(16):
        edit = keeper.random.choice(keeper.random.choice([KEEPING_IDS, KEEPING_LINKS]))
        used = set(club.published.history.holders)
        edit(keeper)
        before, ids = ids, keeper.publish()
        if edit in KEEPING_IDS:
            assert {key: ids[key] for key in ids.keys() & before} == {
                key: before[key] for key in ids.keys() & before
            }
            assert used.isdisjoint(ids[key] for key in ids.keys() - before)
    keeper.check_links()
    pages = {path: write() for path, write in club.files.items()}
    assert club.publish().summary is None
    assert {path: write() for path, write in club.files.items()} == pages
