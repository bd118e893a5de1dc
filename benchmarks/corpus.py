"""A seeded, synthetic folder of rules, in plain Markdown that other generators can build too.

python -m benchmarks.corpus FOLDER --rules 1000
"""

import argparse
import posixpath
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

RULES_A_PAGE = 10
PAGES_A_BOOK = 10
GAMES = 4
TERMS_A_GAME = 20
VOCABULARY = 30_000

# The most frequent words are real, because search engines treat them specially. The rest are invented.
_COMMONEST = """the a of to and is in that it or if for on with as its may each be by at not this one an from
    can are their has they when roll must any turn model within unit all no than then after before attack
    weapon move D6 player enemy test hit other more only until end action range 4+ +1 6" -1 2D6"""
_ONSETS = "b bl br c ch cl cr d dr f fl fr g gl gr h j k l m n p pl pr qu r s sc sh sl sp st t th tr v w z"
_VOWELS = "a a e e i i o o u ai ea ou"
_CODAS = "b ck d ft g l ld m mp n nd ng nt p r rd rk rn sh sk st t th x"
_ENDINGS = ("s", "ed", "ing", "er")


class Heading(NamedTuple):
    page: str  # inside the folder
    title: str


def write_corpus(folder: Path, rules: int, seed: int = 1) -> list[Heading]:
    """Writes that many rules, with an index and a glossary for each game. Returns the rules' headings."""
    writer = _Writer(Random(seed))
    headings = [Heading(_page_path(number // RULES_A_PAGE), writer.title()) for number in range(rules)]
    pages = {
        headings[first].page: writer.page(headings[first : first + RULES_A_PAGE], headings)
        for first in range(0, rules, RULES_A_PAGE)
    }
    for game in sorted({page.partition("/")[0] for page in pages}):
        pages[f"{game}/index.md"] = f"# {writer.title()}\n"
        pages[f"{game}/glossary.md"] = writer.glossary()
    for path, text in pages.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8", newline="\n")
    return headings


def _page_path(number: int) -> str:
    chapter, game = divmod(number, GAMES)
    return f"game-{game + 1}/book-{chapter // PAGES_A_BOOK + 1:02}/chapter-{chapter + 1:03}.md"


def _vocabulary(random: Random) -> list[str]:
    """Commonest first, and shorter words are commoner."""
    onsets, vowels, codas = _ONSETS.split(), _VOWELS.split(), _CODAS.split()
    words = dict.fromkeys(_COMMONEST.split())
    while len(words) < VOCABULARY:
        syllables = 1 if len(words) < 3000 else random.choice((1, 2, 2))
        root = "".join(random.choice(onsets) + random.choice(vowels) for _ in range(syllables))
        root += random.choice(codas)
        words[root] = None
        words.update(dict.fromkeys(root + ending for ending in _ENDINGS if random.random() < 0.2))
    return list(words)


class _Writer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._vocabulary = _vocabulary(random)
        self._zipf = list(accumulate(1 / (rank + 2.7) ** 1.07 for rank in range(len(self._vocabulary))))
        self._title_words = self._vocabulary[100:6000]
        self._titles: set[str] = set()

    def title(self) -> str:
        """One that has not been used."""
        while True:
            words = self._random.sample(self._title_words, self._random.choice((1, 2, 2, 3)))
            title = " ".join(words).capitalize()
            if title not in self._titles:
                self._titles.add(title)
                return title

    def page(self, own: list[Heading], everywhere: list[Heading]) -> str:
        rules = (self._rule(heading, self._random.choice(everywhere)) for heading in own)
        return "\n\n".join([f"# {self.title()}", *rules]) + "\n"

    def glossary(self) -> str:
        terms = (f"## {self.title()}\n\n{self._prose(20)}" for _ in range(TERMS_A_GAME))
        return "\n\n".join(["# Glossary", *terms]) + "\n"

    def _rule(self, heading: Heading, cited: Heading) -> str:
        extras = []
        if self._random.random() < 0.1:
            rows = (f"| {faces} | {self._prose(8)} |" for faces in ("1", "2-3", "4-5", "6"))
            extras.append("\n".join(["| D6 | Result |", "|---|---|", *rows]))
        if self._random.random() < 0.1:
            extras.append(f"> **Q:** {self._prose(10)[:-1]}?\n>\n> **A:** {self._prose(22)}")
        clauses = self._random.randint(2, 4)
        share = (self._random.randint(120, 200) - 32 * len(extras)) // (clauses + 1)
        path = posixpath.relpath(cited.page, posixpath.dirname(heading.page))
        link = f"[{cited.title}]({path}#{cited.title.lower().replace(' ', '-')})"
        numbered = "\n".join(f"{number + 1}. {self._prose(share)}" for number in range(clauses))
        return "\n\n".join([f"## {heading.title}", f"{self._prose(share)} See {link}.", numbered, *extras])

    def _prose(self, length: int) -> str:
        words = self._random.choices(self._vocabulary, cum_weights=self._zipf, k=length)
        if self._random.random() < 0.3:
            stressed, marks = self._random.randrange(1, length), self._random.choice(("*", "**"))
            words[stressed] = f"{marks}{words[stressed]}{marks}"
        sentences = []
        while words:
            end = self._random.randint(8, 22)
            sentence, words = words[:end], words[end:]
            if len(sentence) > 12:
                sentence[self._random.randint(3, 9)] += ","
            text = " ".join(sentence)
            sentences.append(f"{text[0].upper()}{text[1:]}.")
        return " ".join(sentences)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    write_corpus(options.folder, options.rules, options.seed)
