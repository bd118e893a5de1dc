"""The title and description that forums and chats show for a link to a rule."""

from msgspec import Struct

from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.rule.quoting import standing
from rulekeeper.render.rule_page.past_wording import past_clauses

# As much as Discord shows, in bytes.
_TITLE = 70
_DESCRIPTION = 350


class LinkCard(Struct, frozen=True):
    title: str
    description: str


def rule_card(site: Site, rule: Rule) -> LinkCard:
    """Makes a rule's card. The caveats come first, because the end may be cut off."""
    facts = "; ".join(standing(site, rule))
    caveats = [
        f"{text[0].upper()}{text[1:].rstrip('.')}." for text in (facts, rule.chapter.credit.notice) if text
    ]
    words = [clause.text for clause in rule.clauses if clause.text][:40] or [" › ".join(rule.trail)]
    return _card(rule.title, " ".join(filter(None, (*caveats, *words))))


def removed_card(history: History, last: Entry) -> LinkCard:
    words = " ".join(clause.text for clause in past_clauses(history, last) if clause.text)
    said = words and f" It said: {words}"
    return _card(last.name, f"This rule has been removed.{said}")


def _card(title: str, description: str) -> LinkCard:
    return LinkCard(_cut(title, _TITLE), _cut(description, _DESCRIPTION))


def _cut(text: str, size: int) -> str:
    content = text.encode()
    if len(content) <= size:
        return text
    start = content[: size - len("…".encode())].decode(errors="ignore")
    space = start.rfind(" ", len(start) // 2)
    return f"{start[:space] if space > 0 else start}…"
