"""The other things that users wait for, on the shipped site and a large one: commands, and pages in Chromium.

python -m benchmarks.paths [--rules 10000]
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.contenders import Contender, seeded, shipped
from benchmarks.host import Link, host
from benchmarks.timing import cold_build, seconds
from scripts.chromium import installed_chromium

_MOST_IMPORTED = 1_900_000


def commands(ours: Contender) -> Iterator[tuple[str, str]]:
    """With the cache that a build has left."""
    text = "\n".join(file.read_text("utf-8") for file in sorted(ours.sources.rglob("*.md")))
    (ours.folder / "post.txt").write_text(text.replace("#", "")[:_MOST_IMPORTED], "utf-8")
    for line in (
        "rulekeeper --help",
        "rulekeeper odds 3D6",
        "rulekeeper check",
        "rulekeeper search weapon",
        "rulekeeper import post.txt",
        "rulekeeper build",
        "mkdocs build",
    ):
        yield (
            f"`{line}`, s",
            f"{median(seconds(ours, [sys.executable, '-m', *line.split()]) for _ in 'abc'):.2f}",
        )


def pages(browser: Browser, site: Path) -> Iterator[tuple[str, str]]:
    """Each is a first visit. The offline copy, which comes later and in the background, is left out."""
    rules = json.loads((site / "rules.json").read_bytes())["rules"]
    own = [rule["permalink"] for rule in rules]
    plain = [
        address for address in own if b"data-calculator" not in (site / address / "index.html").read_bytes()
    ]
    chapters = {rule["url"].partition("#")[0] for rule in rules}
    chapter, rule = (
        max(each, key=lambda at: (site / at / "index.html").stat().st_size) for each in (chapters, plain)
    )
    front = host(site, link := Link())
    for name, address in (
        ("The largest chapter", chapter),
        ("The largest rule page with no calculator", rule),
    ):
        with browser.new_page(service_workers="block") as page:
            link.sent.clear()
            page.goto(front + address, wait_until="networkidle")
            yield f"{name}, kB gzipped", f"{link.kilobytes:.0f}"
    with browser.new_page(service_workers="block", has_touch=True) as page:
        page.goto(front + chapter, wait_until="networkidle")
        yield (
            "A preview, s",
            _until(
                page.locator(".rk-wording [data-preview]").first.tap, page.locator(".rk-preview").wait_for
            ),
        )
        page.goto(
            front + next(site.glob("games/*/booklet")).relative_to(site).as_posix() + "/",
            wait_until="networkidle",
        )
        yield (
            "A booklet, from its first tick, s",
            _until(
                page.get_by_role("checkbox").nth(1).click, page.locator(".rk-booklet-rule").first.wait_for
            ),
        )


def _until(act: Callable[[], object], wait: Callable[[], object]) -> str:
    start = time.perf_counter()
    act()
    wait()
    return f"{time.perf_counter() - start:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=10_000)
    rules = parser.parse_args().rules
    columns = []
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        for ours in (shipped(Path(scratch)), seeded(Path(scratch), rules)):
            cold_build(ours)
            columns.append(dict([*commands(ours), *pages(browser, ours.folder / "site")]))
    print(f"| | The shipped site | {rules:,} rules |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
