"""What an element's tag and CSS make of its text."""

import re
from typing import Any
from urllib.parse import parse_qs

from msgspec.structs import replace

from rulekeeper.importers.formats.stylesheet import Declarations
from rulekeeper.importers.text import PLAIN, Style

_BY_TAG: dict[str, Declarations] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "caption", "dt", "summary")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
    "u": {"text-decoration": "underline"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "big": {"font-size": "120%"},
    "pre": {"white-space": "pre"},
}
_FONT_POINTS = (7.5, 10, 12, 13.5, 18, 24, 36)  # <font size="1"> to "7"
_POINTS_IN = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "%": 0.12}
_SIZE = re.compile(r"(\d{1,3}(?:\.\d{1,4})?)(pt|px|r?em|%)")


def default_declarations(tag: str, attributes: dict[str, str]) -> Declarations:
    """Returns the style that a browser gives the element before any stylesheet is applied."""
    found = dict(_BY_TAG.get(tag, {}))
    if tag == "font" and re.fullmatch(r"[+-]?[0-9]", size := attributes.get("size", "")):
        step = int(size) + (3 if size[0] in "+-" else 0)
        found["font-size"] = f"{_FONT_POINTS[min(max(step, 1), 7) - 1]}pt"
    return found


def is_hidden(tag: str, attributes: dict[str, str], declarations: Declarations) -> bool:
    if tag in ("html", "body"):  # some pages hide until their script has run
        return False
    return (
        "hidden" in attributes
        or (tag == "dialog" and "open" not in attributes)
        or declarations.get("display") == "none"
        or declarations.get("visibility") in ("hidden", "collapse")
        or declarations.get("mso-hide") == "all"
    )


def restyled(style: Style, declarations: Declarations) -> Style:
    changes: dict[str, Any] = {}
    if weight := declarations.get("font-weight"):
        changes["bold"] = weight in ("bold", "bolder", "600", "700", "800", "900")
    if slant := declarations.get("font-style"):
        changes["italic"] = slant != "normal"
    if "underline" in declarations.get("text-decoration", ""):
        changes["underlined"] = True
    if "line-through" in declarations.get("text-decoration", ""):
        changes["struck"] = True
    if (shift := declarations.get("vertical-align")) in ("super", "sub"):
        changes["shift"] = shift[:3]
    if size := _SIZE.match(declarations.get("font-size", "")):
        changes["size"] = float(size[1]) * _POINTS_IN[size[2]] or PLAIN.size
    return replace(style, **changes) if changes else style


def link_address(href: str) -> str:
    """Returns where a link really leads, or "" if it would run a script or open a local file."""
    href = "".join(character for character in href.strip() if character >= " ")
    if href.startswith("https://www.google.com/url?"):  # Google Docs sends every link through this
        href = parse_qs(href.partition("?")[2]).get("q", [href])[0]
    if href.startswith("www."):
        return f"https://{href}"
    scheme = re.match(r"([^/?#:]*):", href)
    return href if not scheme or scheme[1].lower() in ("http", "https", "mailto") else ""
