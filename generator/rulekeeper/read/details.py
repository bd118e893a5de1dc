"""The labelled list right under a heading: Id, Status, Source, Also, Replaces, Amends and Changed."""

import re

from msgspec.structs import replace

from rulekeeper.markup import Element, Node
from rulekeeper.model.names import clean
from rulekeeper.model.source import Change, Details, Displacement
from rulekeeper.read import dates
from rulekeeper.read.front_matter import split_names
from rulekeeper.read.inline import InlineWriter
from rulekeeper.read.status import read_status

_LABEL = re.compile(
    rf"""\s*(?:(?P<label>id|status|source|also|replaces|amends)
           | (?P<link>link)(?=\s?:\s*(?:yes|no)\s*$)
           | changed\s(?:on\s)?
             (?P<date>(?-x:{dates.DATE})|\d[^:\n]{{0,20}}(?=:)|yesterday|today|last\s\w+(?=:))
         )\s?(?:[:：]\s*|(?(date)(?:[-–—]\s*)?|(?!)))""",
    re.IGNORECASE | re.VERBOSE,
)
_NONE = Details()


def take_details(body: Element, writer: InlineWriter) -> tuple[Details, range]:
    """Removes the leading labelled items from the body. Also returns the lines that they stood on."""
    items = body.children[0] if body.children else ""
    if isinstance(items, str) or items.tag != "ul":
        return _NONE, range(0)
    labelled = []
    for item in items.elements():
        label = _LABEL.match(item.text())
        if not label:
            break
        labelled.append((item, label))
    details, taken = _NONE, 0
    surely_ours = any((label["label"] or "").lower() in ("id", "replaces", "amends") for _, label in labelled)
    for item, label in labelled:
        updated = _with_item(details, item, label, writer, surely_ours=surely_ours)
        if updated is None:
            break
        details, taken = updated, taken + 1
    del items.children[:taken]
    if not items.children:
        del body.children[0]
    rest = next((block for block in (*items.elements(), *body.elements())), None)
    return details, range(items.line, rest.line if rest else 10**9)


def _with_item(
    details: Details, item: Element, label: re.Match[str], writer: InlineWriter, *, surely_ours: bool
) -> Details | None:
    """None if the item turns out to be ordinary text."""
    report, line = writer.report, item.line
    name = (label["label"] or label["link"] or "changed").lower()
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
        case "changed":
            return replace(details, changes=details.changes + _change(label["date"], text, line, writer))
    first = len(writer.references)
    value = writer.separately(_value(item, label.end()))
    if name == "source":
        return replace(details, source=(*details.source, "; ", *value) if details.source else value)
    references = tuple(range(first, len(writer.references)))
    displacement = Displacement("replaces" if name == "replaces" else "amends", value, references, line)
    return replace(details, displaces=(*details.displaces, displacement))


def _change(typed: str, reason: str, line: int, writer: InlineWriter) -> tuple[Change, ...]:
    try:
        return (Change(dates.iso_date(typed.strip()), reason),)
    except ValueError as cause:
        writer.report.error("bad-date", line, str(cause), dates.HINT)
        return ()


def _value(item: Element, label_length: int) -> list[Node]:
    """What follows the label, on one line, even if it was typed as a list under it."""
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
