"""Which of the ledger's files and rules are drafts now."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from rulekeeper.history.ledger import Ledger
from rulekeeper.model.document import Document
from rulekeeper.model.source import INDEX_NAMES
from rulekeeper.read.drafts import held_back


def drafted_paths(documents: Sequence[Document], ledger: Ledger) -> set[str]:
    """Returns the recorded paths that are held back, or whose file has moved to where it is held back."""
    is_held_back = held_back(documents)
    recorded = {event.entry.path for timeline in ledger.timelines.values() for event in timeline}
    drafts = [doc for doc in documents if is_held_back(doc.path) and doc.path not in recorded]
    paths = set(filter(is_held_back, recorded))
    if drafts:
        present = {document.path for document in documents}
        names = {_name(draft.path) for draft in drafts}
        rules = {(section.title, section.wording) for draft in drafts for section in draft.sections}
        for *_, last in ledger.timelines.values():
            entry = last.entry
            has_left = not last.removed and entry.path not in present
            if has_left and (_name(entry.path) in names or (entry.title, entry.wording) in rules):
                paths.add(entry.path)
    return paths


def _name(path: str) -> str:
    file = PurePosixPath(path.casefold())
    return file.parent.name if file.stem in INDEX_NAMES else file.stem
