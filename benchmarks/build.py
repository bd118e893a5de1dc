"""Building, side by side with Zensical, Material and Hugo.

python -m benchmarks.build [FOLDER ...] [--rules 100 1000 10000] [--rounds 5]
"""

from collections.abc import Callable, Iterator, Sequence
from statistics import median

from benchmarks import timing
from benchmarks.contenders import Contender
from benchmarks.sites import parser_for_sites, sites

_NAMES = ("Rulekeeper", "Zensical", "Material", "Hugo")
_RIVALS = _NAMES[1:3]  # Hugo, with an empty theme and no search, only shows the limit


def interleaved(
    field: Sequence[Contender], measure: Callable[[Contender], float], rounds: int
) -> dict[str, float]:
    results = [[measure(contender) for contender in field] for _ in range(rounds)]
    return {
        contender.name: median(own) for contender, own in zip(field, zip(*results, strict=True), strict=True)
    }


def measured(field: Sequence[Contender], rounds: int) -> Iterator[tuple[str, dict[str, float]]]:
    timing.cold_build(field[0])  # compiles our templates
    yield "Peak memory, MB", interleaved(field, timing.peak_megabytes, 1)  # also warms the disk's cache
    cold = interleaved(field, timing.cold_build, rounds)
    yield "Cold build, s", cold
    yield "First build on a machine, s", cold | interleaved(field[:1], timing.first_build, rounds)
    # Material does this by building everything again.
    yield "Build after one edit, s", interleaved(field[:2], timing.build_after_edit, rounds)


def main() -> None:
    parser = parser_for_sites(__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=_NAMES[2:], help="peers to leave out")
    options = parser.parse_args()
    print(f"| Site | Work | {' | '.join(_NAMES)} | Best of Zensical and Material ÷ ours |\n{'|---' * 7}|")
    for label, contenders in sites(options):
        field = [contenders[name] for name in _NAMES if name not in options.without]
        for work, results in measured(field, options.rounds):
            cells = " | ".join(f"{results[name]:.3g}" if name in results else "" for name in _NAMES)
            best = min(results[name] for name in _RIVALS if name in results)
            print(f"| {label} | {work} | {cells} | {best / results[_NAMES[0]]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
