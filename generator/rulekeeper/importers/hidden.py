"""Lists what a document hides from its readers. None of it is written to the rule source."""

from rulekeeper.importers.phrases import excerpt
from rulekeeper.problems import Report


def warn_of_hidden(report: Report, line: int, what: str, words: str) -> None:
    """Lists hidden words that were left out. `what` names the hidden thing, as in "the hidden row 4"."""
    if words.strip():
        message = f"{what} was left out: {excerpt(words)}"
        report.warn("import-hidden-text", line, message, "if players should read it, type it in")
