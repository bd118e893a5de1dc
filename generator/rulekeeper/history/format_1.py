"""What format 1 left out of its clauses, and the rest of the ledger can tell."""

from rulekeeper.history.matching import game_of
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.names import name_key


def title_then(history: History, entry: Entry, typed: str) -> str:
    """Returns what a bare [[reference]] in the entry read as when its words were recorded."""
    name, _, fragment = (part.strip() for part in typed.partition("#"))
    if fragment and not fragment.startswith("^"):
        return fragment
    if not name:
        return entry.name
    order, key = history.first_order(entry), name_key(name)
    for id in (name, key, *history.former_titles.get(key, ())):
        for lineage in reversed(history.holders.get(id, ())):
            then = history.entry_at(lineage, order)
            if then and id == name:
                return then.name
            if then and then.title and game_of(then) == game_of(entry):
                return name if name_key(then.title) == key else then.title
    return name
