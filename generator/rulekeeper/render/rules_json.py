"""rules.json: every rule as data, for scripts and bots."""

from functools import partial

from msgspec import json

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import encoded, permalink
from rulekeeper.render.rule.quoting import quote_url

FORMAT = 1


def rules_json(site: Site) -> bytes:
    def listed(kind: str) -> list[object]:
        return [partial(_entry, site, rule) for rule in site.rules.values() if rule.chapter.kind == kind]

    # Each entry is made as it is written, so that a large site's text is not held in memory once more.
    data = {"format": FORMAT, "rules": listed("rules"), "terms": listed("glossary")}
    return json.encode(data, enc_hook=lambda make: make())


def _entry(site: Site, rule: Rule) -> dict[str, object]:
    game = rule.chapter.game
    text, original = rule.text, rule.original_text
    return {
        "id": rule.id,
        "title": rule.title,
        "trail": rule.trail,
        "game": game.title if game else None,
        "status": rule.status,
        "text": text,
        **({"original_text": original} if original != text else {}),
        **({"headings": headings} if (headings := rule.headings) else {}),
        "in_force": rule.in_force,
        "replaced_by": rule.replaced_by,
        "amended_by": rule.amended_by,
        "url": encoded(rule.chapter.address, rule.id),
        "permalink": encoded(permalink(rule.id)),
        "quote_url": quote_url(site, rule),
    }
