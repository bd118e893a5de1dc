"""What seasons cost: one game is frozen again and again, with a twentieth of its chapters edited in between.

python -m benchmarks.seasons [--rules 2000] [--seasons 10]
"""

import argparse
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.contenders import Contender, rulekeeper
from benchmarks.corpus import name_seasons, write_corpus
from benchmarks.timing import build_after_edit, edit, new_word, seconds


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def fresh_checkout(ours: Contender) -> float:
    """Builds from the sources and the history alone, as a publishing workflow does."""
    ours.forget(history=False)
    return seconds(ours, ours.build)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=2000)
    parser.add_argument("--seasons", type=int, default=10)
    options, random = parser.parse_args(), Random(1)
    print(
        "| Seasons | The build that freezes the last, s | Nothing changed, s | After one edit, s"
        f" | From a fresh checkout, s | History, MB | Site, MB |\n{'|---' * 7}|"
    )
    with TemporaryDirectory() as scratch:
        write_corpus(Path(scratch, "corpus"), options.rules, games=1)
        ours = rulekeeper(Path(scratch, "project"), Path(scratch, "corpus"))
        chapters = sorted(ours.sources.rglob("chapter-*.md"))
        for count in range(options.seasons + 1):
            if count:
                for chapter in random.sample(chapters, len(chapters) // 20):
                    edit(chapter, new_word())
                name_seasons(ours.sources / "game-1", count)
            freezing = seconds(ours, ours.build)
            if count in (0, 1, options.seasons):
                figures = (
                    freezing,
                    median(seconds(ours, ours.build) for _ in range(3)),
                    median(build_after_edit(ours) for _ in range(3)),
                    fresh_checkout(ours),
                    megabytes(ours.sources / "_history"),
                    megabytes(ours.folder / "site"),
                )
                print(f"| {count} | {' | '.join(f'{figure:.3g}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main()
