"""Reads WordprocessingML's values, and the properties that an element inherits from its styles."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"


def find(parent: Element, path: str) -> Element | None:
    return parent.find(path, {"": NAMESPACE, "w": NAMESPACE})


def value(parent: Element, path: str) -> str:
    found = find(parent, path)
    return "" if found is None else found.get(f"{W}val", "")


def words_in(element: Element) -> str:
    return "".join(" " if part.tag == f"{W}p" else part.text or "" for part in _text_parts(element)).strip()


def _text_parts(element: Element) -> Iterator[Element]:
    return (part for part in element.iter() if part.tag in (f"{W}p", f"{W}t"))


def is_on(path: str, holders: list[Element]) -> bool:
    """Reads a switch such as `rPr/vanish` from the first holder that sets it."""
    for holder in holders:
        if (switch := find(holder, path)) is not None:
            return switch.get(f"{W}val") not in ("0", "false", "off")
    return False


class Styles:
    def __init__(self, part: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in part.iterfind(f"{W}style")}

    def chain(self, style_id: str) -> list[Element]:
        """Lists the style, and then those that it is based on."""
        found: list[Element] = []
        while (style := self._by_id.get(style_id)) is not None and style not in found:
            found.append(style)
            style_id = value(style, "basedOn")
        return found
