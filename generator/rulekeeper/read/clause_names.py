"""The `^name` that ends a clause, or that stands on the line after a table."""

import re

from rulekeeper.markup import Element, Node

_NAME = re.compile(r"(?:^|\s)\^([^\W_][\w-]{0,79})\s*$")
_OWN_CLAUSES = ("ul", "ol", "table", "pre", "calculator", "code")


def take_name(clause: Element) -> str | None:
    """Removes the name from the end of the clause's own text."""
    children = clause.children
    for index in range(len(children) - 1, -1, -1):
        last = children[index]
        if isinstance(last, Element):
            if last.tag in _OWN_CLAUSES[:-1] or (last.tag == "td" and not last.children):
                continue
            return None if last.tag == "code" else take_name(last)
        if "^" in last and (name := _NAME.search(last[-100:])):
            children[index] = last[: len(last) - len(name[0])].rstrip()
            return name[1]
        if last.strip():
            break
    return None


def lone_name(block: Node) -> str | None:
    """Returns the name, if the paragraph or table row holds nothing else."""
    first = block
    while isinstance(first, Element) and first.children:
        first = first.children[0]
    if isinstance(block, Element) and isinstance(first, str) and first.startswith("^"):
        name = _NAME.match(block.text())
        return name[1] if name else None
    return None
