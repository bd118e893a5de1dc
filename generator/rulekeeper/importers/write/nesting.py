"""The quote marks, indentation and list marker that go before each paragraph."""

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.read.details import DETAIL_LABEL


class Nesting:
    def __init__(self) -> None:
        self._items: list[tuple[int, bool]] = []  # the open ones: their indent, and if numbered
        self._among_details = True

    def before(self, paragraph: Paragraph, above: Block | None) -> tuple[str | None, str]:
        """Returns the line that sets a paragraph off, if it needs one, and the start of its own line."""
        last = above if isinstance(above, Paragraph) and not above.fixed else None
        quote = "> " * min(paragraph.quoted, limits.LIST_DEPTH)
        gap = quote.rstrip() if last and last.quoted == paragraph.quoted else ""
        if not (last and last.depth and last.quoted == paragraph.quoted):
            self._items = []
        may_be_detail = paragraph.marker == "-" and (self._among_details or bool(last and last.level))
        self._among_details = may_be_detail or (self._among_details and paragraph.depth > 0)
        if may_be_detail and _reads_as_detail(paragraph.words):
            self._items, self._among_details = [], False
            return gap, f"{quote}• "

        depth = min(paragraph.depth, limits.LIST_DEPTH) - bool(paragraph.marker)
        is_numbered = paragraph.marker.isdecimal()
        # Without a blank line, Markdown only starts a numbered list at 1.
        has_sibling = len(self._items) > depth and self._items[depth][1] == is_numbered
        is_tight = bool(self._items and last and last.marker) and (
            has_sibling or paragraph.marker in ("-", "1")
        )
        del self._items[depth:]
        lead = " " * (self._items[-1][0] if self._items else 0)
        if not paragraph.marker:
            return gap, quote + lead
        lead += f"{paragraph.marker}. " if is_numbered else "- "
        self._items.append((len(lead), is_numbered))
        return None if is_tight else gap, quote + lead


def _reads_as_detail(words: str) -> bool:
    """Returns whether an item under a heading would be mistaken for a detail.

    "Source:" may be read as one, since it means the same.
    """
    label = DETAIL_LABEL.match(words)
    return label is not None and (label["label"] or "").lower() != "source"
