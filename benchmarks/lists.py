"""How soon a list of weapons answers, in Chromium at 360 px with the processor slowed four times.

Each figure is the main thread's processor time, from the event until the new rows are laid out.

python -m benchmarks.lists [--rows 2000]
"""

import argparse
import gzip
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import CDPSession, sync_playwright

from benchmarks.host import Link, host
from scripts.chromium import installed_chromium

SLOWDOWN = 4
_HEADER = (
    "| Weapon | Rg S | Rg L | Ac S | Ac L | S | AP | D | Am | Traits | AL | Cost |\n" + "|-" * 12 + "|\n"
)
_TRAITS = ("Rapid Fire", "Blast", "Knockback", "Unwieldy", "Scarce", "Melee", "Sidearm", "Smoke")
_FILTER = "Rapid Fire, under 60 credits"
_SET = """([name, value]) => {
  const field = document.querySelector(".rk-list form").elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return document.body.offsetHeight;
}"""


def write_project(root: Path, rows: int) -> None:
    random = Random(0)

    def row(number: int) -> str:
        stats = " | ".join(str(random.randint(1, 24)) for _ in range(8))
        traits = ", ".join(random.sample(_TRAITS, 2))
        return (
            f"| Gun {number} | {stats} | {traits} | R{random.randint(7, 12)} | {random.randint(5, 200)} |\n"
        )

    tables = [f"## Maker {n}\n\n{_HEADER}{''.join(map(row, range(n, n + 4)))}\n" for n in range(0, rows, 4)]
    files = {
        "mkdocs.yml": "site_name: Lists\ntheme: material\nplugins: [rulekeeper]\n",
        "docs/index.md": "# Lists\n",
        "rules_src/game/glossary.md": "# Traits\n" + "".join(f"\n## {t}\n\nIt does much.\n" for t in _TRAITS),
    }
    for first in range(0, len(tables), 25):
        files[f"rules_src/game/part-{first}.md"] = f"# Part {first}\n\n{''.join(tables[first : first + 25])}"
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")


def busy_ms(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def measure(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        page = browser.new_page(viewport={"width": 360, "height": 740}, service_workers="block")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(url)
        page.get_by_text("Tick two or three").wait_for()
        print(f"opening: {busy_ms(session):.0f} ms")
        actions = {
            "a keystroke": [("find", _FILTER[:length]) for length in (*range(1, len(_FILTER) + 1), 0)],
            "sorting": [("sort", order) for order in ("cost", "-cost", "weapon", "traits", "-s")],
        }
        for name, steps in actions.items():
            times = []
            for step in steps:
                before = busy_ms(session)
                page.evaluate(_SET, step)
                times.append(busy_ms(session) - before)
            print(f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2000)
    rows = parser.parse_args().rows
    with TemporaryDirectory() as folder:
        root = Path(folder)
        write_project(root, rows)
        subprocess.run([sys.executable, "-m", "rulekeeper", "build"], cwd=root, check=True)
        html = (root / "site/games/game/lists/index.html").read_bytes()
        print(f"page: {len(html) / 1000:.0f} kB, {len(gzip.compress(html)) / 1000:.0f} kB gzipped")
        measure(host(root / "site", Link()) + "games/game/lists/")


if __name__ == "__main__":
    main()
