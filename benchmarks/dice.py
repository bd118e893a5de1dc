"""The evaluator in Chromium against icepool, and how soon shipped calculators answer a change.

Every timing is a first answer: a new page for us, a new process for icepool, both with their code loaded.
The odds of the two are compared. Chromium throttles only a page's own thread, so a change is timed twice:
to the redrawn chart, and with the worker's part run again on the throttled thread and added.

python -m benchmarks.dice [--rounds 5]
"""

import argparse
import json
import multiprocessing
import sys
import time
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml
from playwright.sync_api import Browser, sync_playwright
from rulekeeper.dice.field import read_fence
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.program import Program
from rulekeeper.model.source import Fence

from benchmarks.contenders import shipped
from benchmarks.dice_cases import CASES
from benchmarks.host import Link, host
from benchmarks.timing import cold_build
from scripts.chromium import installed_chromium

Odds = dict[int, Fraction]

_SOLVE = """async ([evaluator, program]) => {
    const { solve } = await import(evaluator);
    await new Promise((resolve) => setTimeout(resolve, 300)); // the browser is still opening the page
    const began = performance.now();
    const [{ outcomes, weights, total }] = solve(program, {}).odds;
    return [performance.now() - began, outcomes, weights.map((weight) => `${weight}/${total}`)];
}"""
_CHANGE = """async ([evaluator, id, input]) => {
    const { answer } = await import(evaluator);
    const root = document.querySelector(`[data-calculator=${id}]`);
    const { program, start } = JSON.parse(root.querySelector("script").textContent);
    const linked = new URLSearchParams(location.search.replaceAll(`${id}.`, ""));
    const settings = { ...start, ...Object.fromEntries(linked) };
    const drawn = () => new Promise((resolve) => new MutationObserver(() => root.ariaBusy || resolve())
        .observe(root, { attributeFilter: ["aria-busy"] }));
    root.dispatchEvent(new Event("focusin"));
    if (root.ariaBusy) await drawn();
    const times = [];
    for (const value of [4, 5, 6, 7, 8, 9, 10, 2, 1]) {
        const box = root.querySelector(`[data-input="${input}"] input`);
        await new Promise((resolve) => setTimeout(resolve, 300));
        const began = performance.now();
        box.value = value;
        box.dispatchEvent(new Event("input", { bubbles: true }));
        await drawn();
        root.getBoundingClientRect();
        const shown = performance.now();
        if (answer(program, { ...settings, [input]: `${value}` }, false).refusal) throw new Error("no odds");
        times.push([shown - began, performance.now() - shown]);
    }
    return times;
}"""
_THREE_DICE_EACH_AND_A_PARRY = (
    "you.attacks=2",
    "foe.attacks=2",
    "you.arms.load=sword,laspistol",
    "foe.arms.load=club,knife",
)
# The calculator, the input that is changed, and the settings in its link.
_CHANGES = {
    "Disarm": ("disarm", "initiative", ()),
    "Attack dice": ("attack-dice", "ws", ()),
    "A round of combat": ("combat-round", "you.ws", ()),
    "The same, with three dice each and a parry": ("combat-round", "you.ws", _THREE_DICE_EACH_AND_A_PARRY),
}


class Hosted(NamedTuple):
    address: str
    evaluator: str


def time_icepool(name: str) -> tuple[float, Odds]:
    began = time.perf_counter()
    die = CASES[name].icepool()
    taken = (time.perf_counter() - began) * 1000
    return taken, {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def time_ours(browser: Browser, site: Hosted, name: str) -> tuple[float, Odds]:
    text = yaml.safe_dump({"steps": CASES[name].steps, "show": ["out"]})
    program = json.loads(Program(CalculatorSource("case", read_fence(name, Fence(text, 0, 0)))).json())
    with browser.new_page(service_workers="block") as page:
        page.goto(f"{site.address}rules.json")
        taken, outcomes, chances = page.evaluate(_SOLVE, [site.evaluator, program])
    return taken, dict(zip(outcomes, map(Fraction, chances), strict=True))


def compare(browser: Browser, site: Hosted, rounds: int) -> None:
    print("| Case | Ours, ms | icepool, ms | Ratio |\n|---|---|---|---|")
    ratios = []
    for name in CASES:
        times = []
        for _ in range(rounds):
            with multiprocessing.get_context("spawn").Pool(1) as process:
                theirs, expected = process.apply(time_icepool, (name,))
            ours, odds = time_ours(browser, site, name)
            if odds != expected:
                sys.exit(f"{name}: the odds differ")
            times.append((ours, theirs))
        ours, theirs = map(median, zip(*times, strict=True))
        ratios.append(theirs / ours)
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} |", flush=True)
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f} times icepool")


def time_changes(browser: Browser, site: Hosted) -> None:
    print("\n| CPU throttled 4x | Change to chart, ms | With the worker throttled too |\n|---|---|---|")
    for name, (id, input, settings) in _CHANGES.items():
        with browser.new_page(viewport={"width": 360, "height": 740}, service_workers="block") as page:
            page.goto(f"{site.address}r/{id}/?" + "&".join(f"{id}.{setting}" for setting in settings))
            page.locator(f"[data-calculator={id}]").scroll_into_view_if_needed()  # it starts once it is near
            page.wait_for_selector(".rk-calc-actions")
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            times = page.evaluate(_CHANGE, [site.evaluator, id, input])
        print(f"| {name} | {median(shown for shown, _ in times):.0f} | {median(map(sum, times)):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        cold_build(ours := shipped(Path(scratch)))
        built = ours.folder / "site"
        evaluator = next(built.glob("assets/*/dice/calculate.js")).relative_to(built).as_posix()
        site = Hosted(host(built, Link()), f"/{evaluator}")
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        compare(browser, site, rounds)
        time_changes(browser, site)


if __name__ == "__main__":
    main()
