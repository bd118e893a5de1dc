"""Types out Word's automatic numbers. mammoth would start every list at 1 and drop those of headings."""

import re
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement

from rulekeeper.importers.formats.list_numbers import spelt
from rulekeeper.importers.formats.word_display import HIDDEN_STYLE, turn_number_off
from rulekeeper.importers.formats.word_xml import Styles, W, find, value

_KINDS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def type_numbers(part: Element, numbering: Element, styles: Styles) -> None:
    counter = _Counter(numbering)
    for paragraph in list(part.iter(f"{W}p")):
        holders = [paragraph, *styles.chain(value(paragraph, "pPr/pStyle"))]
        list_id, depth = (
            next(filter(None, (value(holder, f"pPr/numPr/{name}") for holder in holders)), "0")
            for name in ("numId", "ilvl")
        )
        if label := counter.next(list_id, int(depth)):
            _type(paragraph, f"{'  ' * min(int(depth), 9)}{label} ")


class _Counter:
    """Lists that share a definition share their count, unless one says where it starts."""

    def __init__(self, numbering: Element) -> None:
        definitions = {part.get(f"{W}abstractNumId"): part for part in numbering.iterfind(f"{W}abstractNum")}
        # A list style's levels stand in one definition, and the others point to it.
        by_style = {
            value(part, "styleLink"): part for part in definitions.values() if value(part, "styleLink")
        }
        definitions = {
            name: by_style.get(value(part, "numStyleLink"), part) for name, part in definitions.items()
        }
        self._lists = {
            part.get(f"{W}numId"): (part, definitions[name])
            for part in numbering.iterfind(f"{W}num")
            if (name := value(part, "abstractNumId")) in definitions
        }
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str, depth: int) -> str:
        """Counts an item, and returns its label. A bullet's is empty, since mammoth reads those well."""
        if list_id not in self._lists:
            return ""
        own, definition = self._lists[list_id]
        stated = [*definition.iterfind(f"{W}lvl"), *own.iterfind(f"{W}lvlOverride/{W}lvl")]
        levels = {int(level.get(f"{W}ilvl", 0)): level for level in stated}
        if depth not in levels:
            return ""
        starts = {at: int(value(level, "start") or 1) for at, level in levels.items()}
        counts = {at: count for at, count in self._counts.get(definition, {}).items() if at <= depth}
        override = f"lvlOverride[@w:ilvl='{depth}']"
        restart = value(own, f"{override}/startOverride") or value(own, f"{override}/lvl/start")
        is_restarted = restart and (list_id, depth) not in self._begun
        counts[depth] = int(restart) if is_restarted else counts.get(depth, starts[depth] - 1) + 1
        self._counts[definition] = counts
        self._begun.add((list_id, depth))
        if value(levels[depth], "numFmt") in ("bullet", "none"):
            return ""

        pattern = (
            value(levels[depth], "lvlText")
            if find(levels[depth], "lvlText") is not None
            else f"%{depth + 1}."
        )

        def number(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            if at not in levels:
                return ""
            return spelt((starts | counts)[at], _KINDS.get(value(levels[at], "numFmt"), "1"))

        return re.sub(r"%([1-9])", number, pattern[:50])


def _type(paragraph: Element, label: str) -> None:
    """Puts the label first, in the style of the first word, and turns the automatic number off."""
    turn_number_off(paragraph)
    run = Element(f"{W}r")
    first = find(paragraph, "r[1]/rPr")
    if first is not None and value(first, "rStyle") != HIDDEN_STYLE:
        run.append(deepcopy(first))
    SubElement(run, f"{W}t").text = label
    paragraph.insert(1, run)
