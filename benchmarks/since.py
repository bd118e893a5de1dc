"""Times the files of "Since you last played" for a game of 2,000 rules with ten seasons and a long history.

    python -m benchmarks.since

The records are made in memory, five rewordings each, since recording each with a build would take long.
"""

import contextlib
import gzip
import random
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from rulekeeper.cli.loading import open_here
from rulekeeper.model.history import Event
from rulekeeper.model.season import Pin, Season
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place
from rulekeeper.render.since import pages

RULES, SEASONS, EDITS = 2000, 10, 5
WORDS = "Measure from the edge of the base, then roll {} dice for each model that is in range and in sight."


def first_site(root: Path) -> Site:
    (root / "rules_src/game").mkdir(parents=True)
    (root / "docs").mkdir()
    (root / "mkdocs.yml").write_text("site_name: Club\ntheme: material\nplugins: [rulekeeper]\n")
    for start in range(0, RULES, 20):
        rules = (f"## Rule {n}\n\n{WORDS.format(n)}\n\n" for n in range(start, start + 20))
        (root / f"rules_src/game/part-{start}.md").write_text(f"# Part {start}\n\n{''.join(rules)}")
    with contextlib.chdir(root):
        site = open_here()[1].site
    return replace(site, history=site.history.being_recorded())


def with_history(site: Site, records: int) -> Site:
    chance, timelines = random.Random(1), dict(site.history.timelines)
    lineages = list(timelines)
    seasons, pins = [], {}
    for order in range(1, records + 1):
        date = f"{2030 + order}-01-01"
        for lineage in chance.sample(lineages, EDITS):
            words = WORDS.format(f"{order} more")
            entry = replace(
                timelines[lineage][-1].entry, hash=f"{order:08x}", wording=words, clauses=(words,)
            )
            timelines[lineage] += (Event(order, date, entry),)
        if order % (records // SEASONS) == 0:
            seasons.append(Season(str(order), date, f"seasons/game/{order}/", "game", "Game", "rules/game/"))
            lasts = (timeline[-1].entry for timeline in timelines.values())
            pins[seasons[-1].address] = tuple(Pin(e.id, e.lineage, e.hash, e.title, e.status) for e in lasts)
    history = replace(site.history, timelines=timelines)
    return replace(site, history=history, seasons={"game": tuple(seasons)}, pins=pins)


def measure(site: Site) -> str:
    began = time.process_time()
    files = {path.rpartition("/")[2]: render() for path, render in pages.files(site).items()}
    files |= {page.address: page.content(Place(site, page.address)) for page in pages.pages(site)}
    seconds = time.process_time() - began
    sizes = {name: len(gzip.compress(c if isinstance(c, bytes) else c.encode())) for name, c in files.items()}
    total, recent = sum(sizes.values()), sizes.get("recent.json", 0)
    return f"{seconds:.2f} s of CPU; gzipped, {total:,} B in all and {recent:,} B recent"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = first_site(Path(folder))
        measure(site)  # compiles the templates
        for records in (0, 250, 500, 1000):
            print(f"{records:>5} later records: {measure(with_history(site, records))}")


if __name__ == "__main__":
    main()
