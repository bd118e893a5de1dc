"""A keeper who edits a project at random."""

from itertools import count
from random import Random

from support.projects import CONFIGURATION

WORDS = ["Cover", "Charge", "Rout", "Pinned", "Leader", "Ambush", "Flank"]
FILES = [f"{game}/{name}.md" for game in ("war", "war/siege", "sea") for name in ("a", "b", "glossary")]

CORE = """
# Core

## Disarm

1. Pick an enemy within {reach}". ^pick
2. On a 4+ they drop a weapon. ^drop

Example: A sword falls.

## Injuries

| D6 | Result |
|---|---|
| 1-{hurt} | Hurt |
| {fine}+ | Fine |

^injury

## Armoury

| Weapon | Cost |
|---|---|
| Sword | {reach} |
| Bow | 55 |

^weapons
"""

# Each in a chapter that links to nothing, so that only its odds tie it to the tables and to the other.
CALCULATOR = """
# Wounds

Roll for it.

```calculator
id: wounds
inputs:
  weapon: {{pick: weapons, start: sword}}
steps:
  hurt: {{table: injury}}
  price: weapon.cost + D{sides}
show: [hurt, price]
```
"""
USING_IT = "# Duels\n\n```calculator\nuse: {you: wounds}\nsteps: {paid: you.price}\nshow: [paid]\n```"

AMENDMENTS = [
    "- Amends: [[Disarm]]\n\nChange: ~~4+~~ {n}+\n\nAdd: Not a shield.",
    "- Amends: [[Disarm#^pick]]\n\nOnly {n} times a game.",
    "- Amends: [[Disarm]]\n\nChange: ~~words that miss~~ {n}",
    "- Amends: [[Armoury]]\n\nChange:\n\n| Weapon | Cost |\n|-|-|\n| Bow | {n} |",
    "- Replaces: [[Disarm#^drop]]\n\nThey drop {n} weapons.",
    "- Replaces: [[Injuries]]\n\n| D6 | Result |\n|-|-|\n| 1 | Down {n} |\n| 2+ | Up |",
    "- About: [[Disarm#^drop]]\n\nQ: Even {n} at once?\n\nA (2026-05-01, the club): Yes.",
]
EXTRAS = [
    "",
    "Q: Why?",
    "![Map](/map.svg)",
    "| D6 | Is |\n|-|-|\n| 1-{n} | A |",
    "![[Disarm]]",
    "![[Disarm#^drop]]",
    "See [[Disarm#^pick]], but ~~not~~ only {n} times. <!-- a note -->",
    "> [!note] House rule\n> Add {n}.",
    "### Finer points {n}\n\n- One.\n- Two.",
]


class Editor:
    """Makes edits of every kind that can show on a page other than the one edited."""

    def __init__(self, project, seed):
        self.project, self.random, self.numbers = project, Random(seed), count()
        self.files = {path: [self.rule(), self.rule()] for path in FILES[:6]}
        self.deck = []
        for start in (self.draw, self.retable, self.recalculate, self.amend):
            start()
        project.write("core/duels.md", USING_IT)
        self.save()

    def title(self):
        return f"{self.random.choice(WORDS)}{self.random.choice(['', ' test', ' move'])}"

    def text(self):
        pick, number = self.random.choice, next(self.numbers)
        extra = pick(EXTRAS).format(n=number % 5 + 1)
        return f"A {pick(WORDS).lower()} rolls {number}: [[{self.title()}]], [[{self.title()}]].\n\n{extra}"

    def rule(self):
        return {"title": self.title(), "details": "", "text": self.text()}

    def any_file(self):
        return self.random.choice(sorted(self.files))

    def any_rule(self):
        return self.random.choice(self.files[self.any_file()])

    def reword(self):
        self.any_rule()["text"] = self.text()

    def rename(self):
        self.any_rule()["title"] = self.title()

    def detail(self):
        self.any_rule()["details"] = self.random.choice(["- Status: retired", f"- Also: {self.title()}", ""])

    def displace(self):
        old, number = self.any_rule(), next(self.numbers)
        if (new := self.any_rule()) is not old and "Id" not in old["details"] + new["details"]:
            old["details"], new["details"] = f"- Id: old{number}", f"- Replaces: [[old{number}]]"

    def add(self):
        self.files.setdefault(self.random.choice(FILES), []).insert(0, self.rule())

    def remove(self):
        rules = self.files[path := self.any_file()]
        removed = rules.pop()
        if not rules:
            del self.files[path]
        return removed

    def move(self):
        rule = self.remove()
        self.files.setdefault(self.random.choice(FILES), []).append(rule)

    def rename_file(self):
        self.files[f"sea/{next(self.numbers)}.md"] = self.files.pop(self.any_file())

    def describe_game(self):
        status = self.random.choice(["house", "official"])
        self.project.write(
            "war/index.md", f"---\nstatus: {status}\nnotice: {self.title()}\n---\n# {self.title()}"
        )

    def draw(self):
        self.project.write("map.svg", f"<svg id='{next(self.numbers)}'/>")

    def configure(self):
        self.project.put("mkdocs.yml", f"{CONFIGURATION}copyright: {self.title()}\n")

    def write_manual(self):
        self.project.put("docs/about.md", f"# {self.title()}\n\nAbout us.")

    def retable(self):
        hurt = next(self.numbers) % 4 + 2
        self.project.write("core/core.md", CORE.format(reach=next(self.numbers), hurt=hurt, fine=hurt + 1))

    def recalculate(self):
        self.project.write("core/wounds.md", CALCULATOR.format(sides=next(self.numbers) % 19 + 2))

    def amend(self):
        status = self.random.choice(["house", "house", "proposed"])
        chosen = self.random.sample(AMENDMENTS, 4)
        rules = [f"## Change {i}\n- Status: {status}\n{text}" for i, text in enumerate(chosen)]
        self.project.write("core/house.md", "\n\n".join(rules).format(n=next(self.numbers)))

    def hide(self):
        draft = self.random.choice(["true", "false"])
        self.project.write("plans.md", f"---\ndraft: {draft}\n---\n# Plans\n{self.text()}")

    @property
    def kinds(self):
        local = [self.reword, self.rename, self.detail, self.displace, self.add, self.remove, self.move]
        core = [self.retable, self.recalculate, self.amend, self.amend, self.hide]
        wide = [self.rename_file, self.describe_game, self.draw, self.configure, self.write_manual]
        return local + core + wide

    def edit(self):
        """Makes each kind of edit once, in a random order, before it makes any again."""
        self.deck = self.deck or self.random.sample(self.kinds, len(self.kinds))
        (edit := self.deck.pop())()
        self.save()
        return edit

    def save(self):
        sources = self.project.root / "rules_src"
        details = " ".join(rule["details"] for rules in self.files.values() for rule in rules)
        for file in (*sources.glob("war/**/*.md"), *sources.glob("sea/*.md")):
            if file.stem != "index" and file.relative_to(sources).as_posix() not in self.files:
                file.unlink()
        for path, rules in self.files.items():
            for rule in rules:  # a replacement of a rule that has gone would stop the build
                if "[[" in rule["details"] and f"Id: {rule['details'][14:-2]} " not in f"{details} ":
                    rule["details"] = ""
            text = "# Book\n" + "".join("\n## {title}\n\n{details}\n\n{text}\n".format(**r) for r in rules)
            if not (sources / path).exists() or (sources / path).read_text("utf-8") != text:
                self.project.write(path, text)
