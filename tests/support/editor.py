"""A keeper who edits a project at random."""

from itertools import count
from random import Random

from support.projects import CONFIGURATION

WORDS = ["Cover", "Charge", "Rout", "Pinned", "Leader", "Ambush", "Flank"]
FILES = [f"{game}/{name}.md" for game in ("war", "war/siege", "sea") for name in ("a", "b", "glossary")]


class Editor:
    """Makes edits of every kind that can show on a page other than the one edited."""

    def __init__(self, project, seed):
        self.project, self.random, self.numbers = project, Random(seed), count()
        self.files = {path: [self.rule(), self.rule()] for path in FILES[:6]}
        self.draw()
        self.save()

    def title(self):
        return f"{self.random.choice(WORDS)}{self.random.choice(['', ' test', ' move'])}"

    def text(self):
        pick, number = self.random.choice, next(self.numbers)
        extra = pick(
            ["", "", "Q: Why?", "![Map](/map.svg)", f"| D6 | Is |\n|-|-|\n| 1-{number % 5 + 1} | A |"]
        )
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

    def edit(self):
        local = [self.reword, self.rename, self.detail, self.displace, self.add, self.remove, self.move]
        wide = [self.rename_file, self.describe_game, self.draw, self.configure, self.write_manual]
        (edit := self.random.choice(2 * local + wide))()
        self.save()
        return edit

    def save(self):
        sources = self.project.root / "rules_src"
        details = " ".join(rule["details"] for rules in self.files.values() for rule in rules)
        for file in sources.glob("[!_]*/**/*.md"):
            if file.stem != "index" and file.relative_to(sources).as_posix() not in self.files:
                file.unlink()
        for path, rules in self.files.items():
            for rule in rules:  # a replacement of a rule that has gone would stop the build
                if "[[" in rule["details"] and f"Id: {rule['details'][14:-2]} " not in f"{details} ":
                    rule["details"] = ""
            text = "# Book\n" + "".join("\n## {title}\n\n{details}\n\n{text}\n".format(**r) for r in rules)
            if not (sources / path).exists() or (sources / path).read_text("utf-8") != text:
                self.project.write(path, text)
