"""GitHub's task lists. Its tables, alerts and footnotes are part of our Markdown."""

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite

_ITEM = r"^([ \t>]*(?:[-*+]|\d+[.)]) +)"

GITHUB = Dialect(
    ("[ ] ", "[x] "),
    (Rewrite(rf"{_ITEM}\[ \] ", r"\1☐ "), Rewrite(rf"{_ITEM}\[x\] ", r"\1☑ ")),
)
