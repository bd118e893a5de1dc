"""Rewrites a Word file's XML so that mammoth reads what Word displays.

mammoth would publish hidden text, miss a double or inherited strike, and drop a simple field's result.
"""

from xml.etree.ElementTree import Element, SubElement

from rulekeeper.importers.formats.word_xml import Styles, W, find, is_on, value, words_in

HIDDEN_STYLE = "rulekeeper-hidden"
_WRAPPERS = {f"{W}{name}" for name in ("fldSimple", "dir", "bdo")}


def make_display_explicit(part: Element, styles: Styles) -> None:
    """Gives hidden runs `HIDDEN_STYLE`, and struck runs a plain strike of their own."""
    for element in part.iter():
        if element.tag in _WRAPPERS:
            element.tag = f"{W}smartTag"  # whose children mammoth does read
    in_hidden_rows = {
        run for row in part.iter(f"{W}tr") if is_on("trPr/hidden", [row]) for run in row.iter(f"{W}r")
    }
    for paragraph in list(part.iter(f"{W}p")):
        inherited = styles.chain(value(paragraph, "pPr/pStyle"))
        runs = list(paragraph.iter(f"{W}r"))
        hidden = []
        for run in runs:
            holders = [run, *styles.chain(value(run, "rPr/rStyle")), *inherited]
            if is_on("rPr/strike", holders) or is_on("rPr/dstrike", holders):
                _set(run, "strike", "1")
            if run in in_hidden_rows or is_on("rPr/vanish", holders):
                hidden.append(run)
        for run in hidden:
            _hide(run)
        if hidden and all(run in hidden or not words_in(run) for run in runs):
            turn_number_off(paragraph)  # Word does not count a hidden item


def turn_number_off(paragraph: Element) -> None:
    off = Element(f"{W}numPr")
    for name in ("ilvl", "numId"):
        SubElement(off, f"{W}{name}", {f"{W}val": "0"})
    _properties(paragraph, "pPr").insert(0, off)


def _hide(run: Element) -> None:
    for reference in [*run.findall(f"{W}footnoteReference"), *run.findall(f"{W}endnoteReference")]:
        run.remove(reference)  # and so mammoth leaves the note out
        SubElement(run, f"{W}t").text = " (a footnote) "
    for inner in list(run.iter(f"{W}r")):  # a text box hangs on a run, but mammoth moves it out
        _set(inner, "rStyle", HIDDEN_STYLE)


def _set(run: Element, name: str, setting: str) -> None:
    # The first of a name is the one that counts.
    _properties(run, "rPr").insert(0, Element(f"{W}{name}", {f"{W}val": setting}))


def _properties(element: Element, name: str) -> Element:
    if (properties := find(element, name)) is None:
        element.insert(0, properties := Element(f"{W}{name}"))
    return properties
