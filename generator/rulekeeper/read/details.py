"""The labelled list right under a heading: Id, Status, Source, Replaces, Amends and the rest."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from rulekeeper.markup import Element, Node
from rulekeeper.model.body import Body, Link, Plain, Prose, pieces
from rulekeeper.model.names import clean
from rulekeeper.model.source import Change, Details, RelationDetail
from rulekeeper.model.status import STATUSES
from rulekeeper.read import dates
from rulekeeper.read.amendments import LABEL_ON_A_NEW_LINE
from rulekeeper.read.front_matter import split_names
from rulekeeper.read.inline import InlineWriter
from rulekeeper.read.paragraphs import split_before
from rulekeeper.read.status import read_status

DETAIL_LABEL = re.compile(
    rf"""\s*(?:(?P<label>id|status|source|also|replaces|amends|about)
           | (?P<switch>link|aid)(?=\s?:\s*(?:yes|no)\s*$)
           | changed\s(?:on\s)?
             (?P<date>(?-x:{dates.DATE})|\d[^:\n]{{0,20}}(?=:)|yesterday|today|last\s\w+(?=:))
         )\s?(?:[:：]\s*|(?(date)(?:[-–—]\s*)?|(?!)))""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_LABEL = re.compile(r"\s*[^\W\d][\w /&-]{0,30}[:：]")
_ASIDE = re.compile(r"\b(?:see|but|not|except|unless|apart from|compare|cf)\b", re.IGNORECASE)
_SURELY_OURS = ("id", "replaces", "amends")
_NONE = Details()


def take_details(body: Element, writer: InlineWriter) -> tuple[Details, list[range]]:
    """Removes the details from the body, and returns them with the lines that each stood on.

    They are our labels among the list's leading labelled items: `- Tags: x` above them stays as text.
    """
    items = body.children[0] if body.children else ""
    if isinstance(items, str) or items.tag != "ul":
        return _NONE, []
    labelled = list(_labelled(items))
    surely_ours = any((label["label"] or "").lower() in _SURELY_OURS for _, label in labelled)
    blocks = [*items.elements(), *islice(body.elements(), 1, 2)]
    ends = {id(block): following.line for block, following in pairwise(blocks)}
    details, lines = _NONE, []
    for item, _ in labelled:
        end = ends.get(id(item), item.line + len(item.text()) + 1)  # nothing follows, so too far is safe
        live = item.unstruck()
        label = DETAIL_LABEL.match(live.text())
        if label is None or (live != item and not live.text()[label.end() :].strip()):
            continue  # a struck detail stays on the page, and counts for nothing
        if updated := _with_item(details, live, label, writer, surely_ours=surely_ours):
            details = updated
            lines.append(range(item.line, end))
            items.children = [other for other in items.children if other is not item]
    if not items.children:
        del body.children[0]
    return details, lines


def _labelled(items: Element) -> Iterator[tuple[Element, re.Match[str]]]:
    """Yields the details. An instruction that was typed on the line below one becomes an item of its own."""
    follows_text = False
    for item in list(items.elements()):
        label = DETAIL_LABEL.match(item.text())
        name = (label["label"] or "").lower() if label else ""
        if label is None or (name == "about" and not _has_link(item)):
            if not _OTHER_LABEL.match(item.text()):
                return
            follows_text = True
        elif not follows_text or _is_unmistakable(item, label):
            first, *instructions = split_before(item, LABEL_ON_A_NEW_LINE)
            if instructions:
                at = next(n for n, other in enumerate(items.children) if other is item)
                items.children[at : at + 1] = [first, *instructions]
            yield first, label


def _is_unmistakable(item: Element, label: re.Match[str]) -> bool:
    """Whether the item is a detail even below ordinary items.

    In a stat block, `- Source: Elf` and `- Status: Poisoned` are text like the items above them.
    """
    name = (label["label"] or "").lower()
    if name == "status":
        return any(status in item.text().lower() for status in STATUSES)
    return bool(label["date"]) or name in (*_SURELY_OURS, "about", "also")


def _has_link(item: Element) -> bool:
    return any(
        inner.tag == "wiki" or ".md" in inner.attributes.get("href", "") for inner in item.descendants()
    )


def _with_item(
    details: Details, item: Element, label: re.Match[str], writer: InlineWriter, *, surely_ours: bool
) -> Details | None:
    """Returns the details with this item added, or None if it turns out to be ordinary text."""
    report, line = writer.report, item.line
    name = (label["label"] or label["switch"] or "changed").lower()
    text = clean(item.text()[label.end() :])
    if (name == "id" and details.id) or (name == "status" and details.status):
        report.warn("repeated-key", line, f'"{name.title()}" is given twice; the first is used', "delete one")
        return details
    match name:
        case "id":
            return replace(details, id=text or None, id_line=line)
        case "status":
            status = read_status(text, line, report, surely_ours=surely_ours)
            return replace(details, status=status) if status or surely_ours else None
        case "also":
            return replace(details, also=details.also + split_names(text))
        case "link":
            return replace(details, autolink=text.lower() == "yes")
        case "aid":
            return replace(details, is_aid=text.lower() == "yes")
        case "changed":
            return replace(details, changes=details.changes + _change(label["date"], text, line, writer))
    first = len(writer.references)
    value = writer.label(_value(item, label.end()))
    if name == "source":
        return replace(details, source=(*details.source, "; ", *value) if details.source else value)
    references = tuple(range(first, _first_aside(value) or len(writer.references)))
    if name == "about":
        return replace(details, about=(*details.about, RelationDetail("about", value, references, line)))
    relation = RelationDetail("replaces" if name == "replaces" else "amends", value, references, line)
    return replace(details, displaces=(*details.displaces, relation))


def _first_aside(value: Body) -> int | None:
    """Returns the index of the first reference that is only mentioned, as in "[[A]], but see [[B]]"."""
    has_target = is_aside = False
    for piece in pieces(value):
        if isinstance(piece, Link):
            if is_aside:
                return piece.reference
            has_target = True
        elif has_target and isinstance(piece, (Prose, Plain)):
            is_aside = is_aside or bool(_ASIDE.search(piece.text))
    return None


def _change(typed: str, reason: str, line: int, writer: InlineWriter) -> tuple[Change, ...]:
    try:
        return (Change(dates.iso_date(typed.strip()), reason),)
    except ValueError as cause:
        writer.report.error("bad-date", line, str(cause), dates.HINT)
        return ()


def _value(item: Element, label_length: int) -> list[Node]:
    """Returns what follows the label, on one line, even if it was typed as a list under it."""
    item.drop_text(label_length)
    return _flattened(item)


def _flattened(block: Element) -> list[Node]:
    nodes: list[Node] = []
    for node in block.children:
        if isinstance(node, Element) and node.tag in ("p", "ul", "ol", "li"):
            nodes += ["; ", *_flattened(node)] if nodes else _flattened(node)
        elif isinstance(node, Element) and node.tag in ("table", "pre", "calculator", "blockquote", "div"):
            nodes.append(f" {node.text()}")
        else:
            nodes.append(node)
    return nodes
