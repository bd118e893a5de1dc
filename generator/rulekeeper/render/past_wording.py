"""A wording that only the ledger still holds, ready to show."""

from html import escape

from markupsafe import Markup

from rulekeeper.model.body import Body, ClauseMark, Image, Link, Prose
from rulekeeper.model.history import Entry
from rulekeeper.model.source import Section
from rulekeeper.read import read_wording
from rulekeeper.render.quoting import wording_fragment


def past_html(entry: Entry) -> Markup:
    """Formatted as it was, but with no links, pictures or calculators: their targets may have changed."""
    section = read_wording(entry.wording)
    if tuple(clause.text for clause in section.clauses) == entry.clauses:
        return Markup(_html(section.body, section, entry))
    # The source no longer reads as it did. Posted links count the stored clauses, so those are shown.
    clauses = enumerate(entry.clauses, 1)
    return Markup("".join(f"<p{_mark(entry, number)}>{escape(text)}</p>" for number, text in clauses))


def _html(body: Body, section: Section, entry: Entry) -> str:
    html = []
    for piece in body:
        match piece:
            case str():
                html.append(piece)
            case Prose(text):
                html.append(escape(text))
            case Link(reference, label):
                html.append(_html(label, section, entry) or escape(section.references[reference].target))
            case Image(_, attributes):
                html.append(f"<img{attributes}>")  # which shows its description
            case ClauseMark(number):
                html.append(_mark(entry, number))
    return "".join(html)


def _mark(entry: Entry, number: int) -> str:
    return f' id="{wording_fragment(entry)}-{number}" data-clause="{number}"'
