"""A seeded, synthetic folder of rules, in plain Markdown that other generators can build too.

A rule has 120 to 200 words, three links and three emphases. A third have a list, a fifth a roll table or a
stat table, a tenth a ruling, and one in twenty amends another.

python -m benchmarks.corpus FOLDER --rules 1000
"""

import argparse
import posixpath
from collections.abc import Iterator
from itertools import accumulate, groupby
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


def write_corpus(folder: Path, rules: int, seed: int = 1, games: int = GAMES) -> list[Heading]:
    """Writes that many rules, with an index and a glossary for each game. Returns the rules' headings."""
    writer = _Writer(Random(seed))
    headings = [Heading(_page_path(n // RULES_A_PAGE, games), writer.title()) for n in range(rules)]
    for game in sorted({heading.page.partition("/")[0] for heading in headings}):
        own = [heading for heading in headings if heading.page.startswith(f"{game}/")]
        for path, text in writer.game(game, own):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8", newline="\n")
    return headings


def name_seasons(game: Path, count: int) -> None:
    """Lists that many seasons in the game's index.md, in place of any that it has."""
    index, names = game / "index.md", ", ".join(f"Season {number + 1}" for number in range(count))
    title = index.read_text("utf-8").rpartition("---\n")[2]
    index.write_text(f"---\nseasons: [{names}]\n---\n{title}", "utf-8", newline="\n")


def _page_path(number: int, games: int) -> str:
    chapter, game = divmod(number, games)
    return f"game-{game + 1}/book-{chapter // PAGES_A_BOOK + 1:02}/chapter-{chapter + 1:03}.md"


def _link(origin: Heading, cited: Heading) -> str:
    path = posixpath.relpath(cited.page, posixpath.dirname(origin.page))
    return f"[{cited.title}]({path}#{cited.title.lower().replace(' ', '-')})"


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
        self._terms: list[str] = []
        self._amendable: list[tuple[Heading, str]] = []  # each rule with words that stand only once in it

    def title(self) -> str:
        """One that has not been used."""
        while True:
            words = self._random.sample(self._title_words, self._random.choice((1, 2, 2, 3)))
            title = " ".join(words).capitalize()
            if title not in self._titles:
                self._titles.add(title)
                return title

    def game(self, folder: str, headings: list[Heading]) -> Iterator[tuple[str, str]]:
        """Yields each file's path and text."""
        self._terms, self._amendable = [self.title() for _ in range(TERMS_A_GAME)], []
        terms = (f"## {term}\n\n{self._prose(20)}" for term in self._terms)
        yield f"{folder}/index.md", f"# {self.title()}\n"
        yield f"{folder}/glossary.md", "\n\n".join(["# Glossary", *terms]) + "\n"
        for page, own in groupby(headings, lambda heading: heading.page):
            rules = (self._rule(heading, headings) for heading in own)
            yield page, "\n\n".join([f"# {self.title()}", *rules]) + "\n"

    def _rule(self, heading: Heading, game: list[Heading]) -> str:
        random = self._random
        before, after = [], []
        if self._amendable and random.random() < 1 / 20:
            amended, words = self._amendable.pop(random.randrange(len(self._amendable)))
            before.append(f"- Status: house\n- Amends: {_link(heading, amended)}")
            after.append(f"Change: ~~{words}~~ {self._prose(3)[:-1]}")
        if random.random() < 1 / 3:
            after.append("\n".join(f"{n + 1}. {self._prose(14)}" for n in range(random.randint(3, 5))))
        if random.random() < 1 / 5:
            after.append(random.choice((self._roll_table, self._stat_table))())
        if random.random() < 1 / 10:
            after.append(f"> **Q:** {self._prose(10)[:-1]}?\n>\n> **A:** {self._prose(22)}")
        share = max(15, (random.randint(120, 200) - 45 * len(after)) // 3)
        paragraphs = [
            f"{self._prose(share, is_rich=True)} See {_link(heading, random.choice(game))}." for _ in range(3)
        ]
        limit = f"{random.randint(7, 99)} paces"
        self._amendable.append((heading, limit))
        return "\n\n".join([f"## {heading.title}", *before, *paragraphs, f"Its reach is {limit}.", *after])

    def _roll_table(self) -> str:
        rows = (f"| {faces} | {self._prose(8)} |" for faces in ("1", "2-3", "4-5", "6"))
        return "\n".join(["| D6 | Result |", "|---|---|", *rows])

    def _stat_table(self) -> str:
        def row() -> str:
            reach, strength, save, cost = (self._random.randint(2, most) for most in (48, 10, 6, 200))
            trait = self._random.choice(self._terms)
            return f'| {self.title()} | {reach}" | {strength} | {save}+ | {trait} | {cost} |'

        return "\n".join(
            ["| Weapon | Range | S | Save | Traits | Cost |", "|---" * 6 + "|", *(row() for _ in "abcd")]
        )

    def _prose(self, length: int, *, is_rich: bool = False) -> str:
        """Rich prose has one emphasis, and a third of the time a glossary term."""
        words = self._random.choices(self._vocabulary, cum_weights=self._zipf, k=length)
        if is_rich:
            stressed, term = self._random.sample(range(1, length), 2)
            marks = self._random.choice(("*", "**"))
            words[stressed] = f"{marks}{words[stressed]}{marks}"
            if self._random.random() < 1 / 3:
                words[term] = self._random.choice(self._terms)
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
