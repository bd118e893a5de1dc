"""Gives each rule a lasting id, and keeps every wording that was published."""

from rulekeeper.history.identity import identify
from rulekeeper.history.ledger import Ledger
from rulekeeper.history.store import is_recorded, load_ledger, record

__all__ = ["Ledger", "identify", "is_recorded", "load_ledger", "record"]
