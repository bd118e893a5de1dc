import datetime
import shutil
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace
from rulekeeper import compiler, history
from rulekeeper.problems import fails
from rulekeeper.render import outputs
from rulekeeper.render.changes.pages import FEED
from rulekeeper.render.place import Place
from support.projects import Project


class Club(Project):
    """Records as a build does, a day later each time, but renders only the pages that a test opens."""

    def __init__(self, root):
        super().__init__(root)
        self.today = datetime.date(2026, 3, 1)
        self.sources = root / "rules_src"
        self.ledger = self.sources / "_history"

    def publish(self):
        compiled = self.compile()
        assert not fails(compiled.problems), compiled.problems
        self.summary = history.record(self.ledger, compiled.site.history)
        self.today += datetime.timedelta(days=1)
        return self._show(compiled, recording=True)

    def try_out(self):
        """As a build that does not record."""
        return self._show(self.compile(), recording=False)

    def _show(self, compiled, recording):
        site, self.problems = compiled.site, compiled.problems
        self.published = replace(site, history=site.history.being_recorded()) if recording else site
        self.themed = {page.address: page for page in outputs.themed_pages(self.published)}
        self.files = outputs.whole_files(self.published, {page.address for page in self.themed.values()})
        return self

    def move(self, old, new):
        (self.sources / new).parent.mkdir(exist_ok=True)
        (self.sources / old).rename(self.sources / new)
        return self

    def open(self, address):
        if address in self.themed:
            return BeautifulSoup(self.themed[address].content(Place(self.published, address)), "html.parser")
        return BeautifulSoup(self.files[f"{address}index.html"](), "html.parser")

    def ids(self):
        """Each rule's id, by its words."""
        return {rule.text: id for id, rule in self.published.rules.items()}

    def link(self, id):
        return f"r/{id}/#v-{self.published.history.timeline(id)[-1].entry.hash}"

    def follow(self, link):
        address, fragment = link.split("#")
        return self.open(address).find(id=fragment)

    def words(self, link):
        """What the clause that a link marks reads as, without spaces."""
        clause = self.follow(link)
        hidden = "" if clause.has_attr("data-dead") else ", del.rk-old"
        for added in clause.select(f"[data-clause], .rk-chance, .rk-signed a{hidden}"):
            added.extract()
        return "".join(clause.text.split())

    def is_current(self, link):
        return "rk-current" in self.follow(link)["class"]

    def quoting(self, id, name):
        """One of the data-quote attributes of the rule's current wording."""
        return self.open(f"r/{id}/").select_one(".rk-current").get(f"data-quote-{name}")

    def news(self):
        """The titles in the feed, the newest first."""
        titles = ElementTree.fromstring(self.files[FEED]()).findall("{*}entry/{*}title")
        return [title.text for title in titles]

    def edit(self, path, old, new):
        text = (self.sources / path).read_text("utf-8")
        assert old in text
        return self.write(path, text.replace(old, new))

    def adopt(self, fixture):
        """Takes the sources and history of a fixture. Never regenerate one: it stands for clubs' ledgers."""
        shutil.rmtree(self.sources)
        shutil.copytree(Path(__file__).with_name(fixture) / "rules_src", self.sources)
        self.today = datetime.date(2026, 4, 1)
        return self

    def codes(self):
        return [problem.code for problem in self.problems]

    def holding(self, word):
        """The built files and the history files that hold the word."""
        files = self.records() | self.built_files()
        return [name for name, content in files.items() if word.encode() in content.lower()]

    def records(self):
        return {path.name: path.read_bytes() for path in sorted(self.ledger.glob("*.json"))}


@pytest.fixture
def club(project, monkeypatch):
    club = Club(project.root)
    monkeypatch.setattr(compiler, "date", SimpleNamespace(today=lambda: club.today))
    return club
