"""rules.json: every rule as data, for scripts and bots."""

from msgspec import json

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import encoded, permalink
from rulekeeper.render.rule_page import quote_address

FORMAT = 1


def rules_json(site: Site) -> bytes:
    def listed(kind: str) -> list[dict[str, object]]:
        return [_entry(site, rule) for rule in site.rules.values() if rule.chapter.kind == kind]

    return json.encode({"format": FORMAT, "rules": listed("rules"), "terms": listed("glossary")})


def _entry(site: Site, rule: Rule) -> dict[str, object]:
    game = rule.chapter.game
    return {
        "id": rule.id,
        "title": rule.title,
        "trail": rule.trail,
        "game": game.title if game else None,
        "status": rule.status,
        "text": rule.text,
        "url": encoded(rule.chapter.address, rule.id),
        "permalink": encoded(permalink(rule.id)),
        "quote_url": quote_address(site, rule),
    }
