"""Building and previewing, side by side with Zensical, Material and Hugo.

python -m benchmarks.build [--rules 100 1000 10000] [--folder A_REAL_SITE] [--rounds 3]
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import timing
from benchmarks.contenders import Contender, contenders
from benchmarks.corpus import write_corpus
from benchmarks.peers import install_peers

_NAMES = ("Rulekeeper", "Zensical", "Material", "Bare Material", "Hugo")


def interleaved(
    field: list[Contender], measure: Callable[[Contender], float], rounds: int
) -> dict[str, float]:
    results = [[measure(contender) for contender in field] for _ in range(rounds)]
    return {
        contender.name: median(own) for contender, own in zip(field, zip(*results, strict=True), strict=True)
    }


def measured(field: list[Contender], rounds: int) -> Iterator[tuple[str, dict[str, float]]]:
    # Also warms the disk cache and the compiled code.
    yield "Peak memory, MB", interleaved(field, timing.peak_megabytes, 1)
    cold = interleaved(field, timing.cold_build, rounds)
    yield "Cold build, s", cold
    yield "First build on a machine, s", cold | interleaved(field[:1], timing.first_build, rounds)
    # Material does both of these by building everything again.
    rivals = [contender for contender in field if contender.name in _NAMES[:2]]
    yield "Build after one edit, s", interleaved(rivals, timing.build_after_edit, rounds)
    yield (
        "Save to visible, s",
        interleaved(rivals, lambda rival: median(timing.saves(rival, 2 * rounds + 1)), 1),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, nargs="*", default=[100, 1000, 10_000])
    parser.add_argument("--folder", type=Path, action="append", default=[], help="a real folder of Markdown")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--without", nargs="*", default=[], choices=_NAMES[2:], help="peers to leave out")
    options = parser.parse_args()
    peers = install_peers()
    print(f"| Site | Work | {' | '.join(_NAMES)} | Best of Zensical and Material ÷ ours |\n{'|---' * 8}|")
    for site in (*options.rules, *options.folder):
        with TemporaryDirectory() as scratch:
            corpus = site if isinstance(site, Path) else Path(scratch, "corpus")
            if isinstance(site, int):
                write_corpus(corpus, site, options.seed)
            field = [
                each for each in contenders(Path(scratch), corpus, peers) if each.name not in options.without
            ]
            label = site.name if isinstance(site, Path) else f"{site:,} rules"
            for work, results in measured(field, options.rounds):
                cells = " | ".join(f"{results[name]:.3g}" if name in results else "" for name in _NAMES)
                best = min(results[name] for name in _NAMES[1:3] if name in results)
                print(f"| {label} | {work} | {cells} | {best / results[_NAMES[0]]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
