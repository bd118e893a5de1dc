"""What the browser needs in order to quote a rule: the lasting link, and how to credit the words."""

from markupsafe import Markup, escape

from rulekeeper.history.steps import in_force_since
from rulekeeper.model.history import Entry
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, encoded, permalink


def wording_fragment(entry: Entry) -> str:
    return f"v-{entry.hash}"


def wording_address(rule_id: str, entry: Entry) -> str:
    """From the site's root, and percent-encoded."""
    return f"{encoded(permalink(rule_id))}#{wording_fragment(entry)}"


def whereabouts(rule: Rule) -> str:
    """Its game and the nearest heading above: enough to tell one "Actions" from another."""
    return " › ".join(dict.fromkeys(rule.trail[:1] + rule.trail[-1:]))


def standing(site: Site, rule: Rule) -> list[str]:
    """Whatever bears on whether the rule settles an argument."""
    facts = [f"{rule.status} rule"] if rule.status else []
    for displaced in site.displaced.get(rule.id, ()):
        verb = "replaced" if displaced.kind == "replaces" else "amended"
        extent = "" if displaced.clause is None else "partly "
        facts.append(f"{extent}{verb} by {site.rules[displaced.by].title}")
    return list(dict.fromkeys(facts))


def quote_attributes(place: Place, rule: Rule) -> Markup:
    """For the element that holds the rule. Empty for a section of the manual, which has no history."""
    if rule.chapter.kind == "manual":
        return Markup()
    timeline = place.site.history.timeline(rule.id)
    facts = [whereabouts(rule), *standing(place.site, rule), f"wording of {in_force_since(timeline)}"]
    return wording_attributes(place, rule.id, timeline[-1].entry, facts, rule.chapter.credit.notice)


def wording_attributes(
    place: Place, rule_id: str, entry: Entry, facts: list[str], notice: str | None
) -> Markup:
    return Markup(
        f' data-quote-url="{place.root}{wording_address(rule_id, entry)}"'
        f' data-quote-title="{escape(entry.name)}"'
        f' data-quote-facts="{escape("; ".join(filter(None, facts)))}"'
        + (f' data-quote-notice="{escape(notice)}"' if notice else "")
    )
