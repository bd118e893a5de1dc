"""What may be published of a page that MkDocs renders."""

from rulekeeper.markup import public_text
from rulekeeper.problems import Report
from rulekeeper.read.front_matter import split_front_matter
from rulekeeper.read.spaces import as_it_looks


def public_markdown(text: str, report: Report) -> str | None:
    """Returns a whole file without its comments and hidden HTML, or None for a draft."""
    if split_front_matter(as_it_looks(text), Report(report.file))[0].draft:
        return None
    return public_text(text, 1, report).text
