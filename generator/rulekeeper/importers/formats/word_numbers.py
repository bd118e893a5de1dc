"""Types out Word's automatic numbers. mammoth would start every list at 1 and drop those of headings."""

import re
from copy import deepcopy
from io import BytesIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZipFile

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_W = f"{{{_NAMESPACE}}}"
_DOCUMENT, _NUMBERING, _STYLES = "word/document.xml", "word/numbering.xml", "word/styles.xml"
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def with_numbers_typed(archive: ZipFile) -> BytesIO:
    parts = {name: archive.read(name) for name in archive.namelist()}
    if {_DOCUMENT, _NUMBERING, _STYLES} <= parts.keys() and b"numId" in parts[_DOCUMENT] + parts[_STYLES]:
        document, numbering, styles = (
            ElementTree.fromstring(parts[n]) for n in (_DOCUMENT, _NUMBERING, _STYLES)
        )
        counter = _Counter(numbering)
        by_style = {style.get(f"{_W}styleId"): style for style in styles}
        for paragraph in list(document.iter(f"{_W}p")):
            style = by_style.get(_value(paragraph, "pPr/pStyle"), paragraph)
            owner = paragraph if _value(paragraph, "pPr/numPr/numId") else style
            depth = int(_value(owner, "pPr/numPr/ilvl") or 0)
            if label := counter.next(_value(owner, "pPr/numPr/numId"), depth):
                _type(paragraph, f"{'  ' * min(depth, 9)}{label} ")
        parts[_DOCUMENT] = ElementTree.tostring(document)
    packed = BytesIO()
    with ZipFile(packed, "w") as copy:
        for name, content in parts.items():
            copy.writestr(name, content)
    return packed


class _Counter:
    """Lists that share a definition share their count, unless one says where it starts."""

    def __init__(self, numbering: Element) -> None:
        definitions = {
            part.get(f"{_W}abstractNumId"): part for part in numbering.iterfind(f"{_W}abstractNum")
        }
        self._lists = {
            part.get(f"{_W}numId"): (part, definitions[name])
            for part in numbering.iterfind(f"{_W}num")
            if (name := _value(part, "abstractNumId")) in definitions
        }
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str, depth: int) -> str:
        """The next item's label; empty for a bullet, which mammoth reads well."""
        if list_id not in self._lists:
            return ""
        own, definition = self._lists[list_id]
        levels = {int(level.get(f"{_W}ilvl", 0)): level for level in definition.iterfind(f"{_W}lvl")}
        if depth not in levels:
            return ""
        starts = {at: int(_value(level, "start") or 1) for at, level in levels.items()}
        counts = {at: count for at, count in self._counts.get(definition, {}).items() if at <= depth}
        restart = _value(own, f"lvlOverride[@w:ilvl='{depth}']/startOverride")
        is_restarted = restart and (list_id, depth) not in self._begun
        counts[depth] = int(restart) if is_restarted else counts.get(depth, starts[depth] - 1) + 1
        self._counts[definition] = counts
        self._begun.add((list_id, depth))
        if _value(levels[depth], "numFmt") in ("bullet", "none"):
            return ""

        def number(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            return _spelt((starts | counts)[at], _value(levels[at], "numFmt")) if at in levels else ""

        return re.sub(r"%([1-9])", number, _value(levels[depth], "lvlText")[:50])


def _spelt(number: int, style: str) -> str:
    spelt = str(number)
    if style.endswith("Letter") and 0 < number <= 26:
        spelt = chr(ord("a") + number - 1)
    elif style.endswith("Roman") and 0 < number < 400:
        spelt = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            spelt += letters * times
    return spelt.upper() if style.startswith("upper") else spelt


def _type(paragraph: Element, label: str) -> None:
    """Puts the label first, in the style of the first word, and turns the automatic number off."""
    properties = paragraph.find(f"{_W}pPr")
    assert properties is not None  # the number came from it
    off = Element(f"{_W}numPr")
    for name in ("ilvl", "numId"):
        SubElement(off, f"{_W}{name}", {f"{_W}val": "0"})
    properties.insert(0, off)
    run = Element(f"{_W}r")
    run.extend(deepcopy(paragraph.findall(f"{_W}r[1]/{_W}rPr")))
    SubElement(run, f"{_W}t").text = label
    paragraph.insert(1, run)


def _value(parent: Element, path: str) -> str:
    found = parent.find(path, {"": _NAMESPACE, "w": _NAMESPACE})
    return "" if found is None else found.get(f"{_W}val", "")
