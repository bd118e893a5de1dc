"""The element around a table, which tells the stylesheet the table's shape."""

import re
from html import escape

from rulekeeper.render.rule.table_shape import Shape

_QUERY_WIDTH = 20  # em; the container queries of 15-tables.css
_UNSAFE_IN_CSS = re.compile(r"['\\\x00-\x1f\x7f]")
_LONGEST_LABEL = 40
_FEW_STATS = 3  # so few look lost when centred

LONG_CELL = " data-long"
BLANK_CELL = " data-blank"
SUB_ROW = " data-sub"
BARE_ROW = " data-bare"  # nothing but a name
HEADER_ROW = " data-head"


def framed(shape: Shape, inside: str) -> str:
    """Returns the table whose rows are `inside`, in its frame."""
    table = f"<table>{inside}</table>"
    if shape.kind == "plain":
        return f'<div class="rk-table" tabindex="0">{table}</div>'
    style = f"--need:{max(1, shape.width / _QUERY_WIDTH):.2f}"
    if shape.kind == "matrix":
        return f'<div class="rk-table rk-matrix" style="{style}"><div tabindex="0">{table}</div></div>'
    style += f";--across:{shape.across}" + (";--side:start" if shape.across <= _FEW_STATS else "")
    labels = "".join(f";--h{at}:{_css_string(label)}" for at, label in enumerate(shape.labels, 1) if label)
    title = (" data-titled" if shape.has_names else "") + (
        " data-numbered" * bool(shape.has_names and shape.labels[0])
    )
    return f'<div class="rk-table rk-stats" style="{style}{labels}"{title} tabindex="0">{table}</div>'


def _css_string(text: str) -> str:
    """Returns a CSS string that may stand in an attribute."""
    shown = text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"
    safe = _UNSAFE_IN_CSS.sub(lambda found: f"\\{ord(found[0]):x} ", shown)
    return f"'{escape(safe)}'"
