"""Gives each rule a lasting id, and keeps every wording that was recorded.

identify (before references are resolved) -> compare (once the rules are consolidated) -> record
"""

from rulekeeper.history.comparison import compare
from rulekeeper.history.identity import identify
from rulekeeper.history.ledger import Ledger
from rulekeeper.history.store import is_recorded, load_ledger, record

__all__ = ["Ledger", "compare", "identify", "is_recorded", "load_ledger", "record"]
