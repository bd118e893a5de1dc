"""What the browser needs in order to quote a rule: the lasting link, and how to credit the words."""

from markupsafe import Markup, escape

from rulekeeper.history.steps import wording_began
from rulekeeper.model.history import Entry, History
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, encoded, permalink


def wording_fragment(entry: Entry) -> str:
    return f"v-{entry.hash}"


def wording_address(rule_id: str, entry: Entry) -> str:
    """From the site's root, and percent-encoded."""
    return f"{encoded(permalink(rule_id))}#{wording_fragment(entry)}"


def wording_date(history: History, rule_id: str) -> str | None:
    """Returns the day from which the rule's wording has stood, or None if that is not recorded."""
    began = wording_began(history.timeline(rule_id))
    return began.date if history.is_recorded(began) else None


def quote_url(site: Site, rule: Rule) -> str:
    """Returns the link that a quote carries, from the site's root. It names a recorded wording."""
    if wording_date(site.history, rule.id):
        return wording_address(rule.id, site.history.timeline(rule.id)[-1].entry)
    return encoded(permalink(rule.id))


def whereabouts(rule: Rule) -> str:
    """Its game and the nearest heading above: enough to tell one "Actions" from another."""
    return " › ".join(dict.fromkeys(rule.trail[:1] + rule.trail[-1:]))


def standing(site: Site, rule: Rule) -> list[str]:
    """Whatever bears on whether the rule settles an argument."""
    facts = [f"{rule.status} rule"] if rule.status else []
    for displaced in rule.displaced:
        verb = "replaced" if displaced.kind == "replaces" else "amended"
        extent = "" if displaced.clause is None else "partly "
        facts.append(f"{extent}{verb} by {site.rules[displaced.by].title}")
    return list(dict.fromkeys(facts))


def quote_attributes(place: Place, rule: Rule) -> Markup:
    """For the element that holds the rule. Empty for a section of the manual, which has no history."""
    if rule.chapter.kind == "manual":
        return Markup()
    site = place.site
    date = wording_date(site.history, rule.id)
    facts = [whereabouts(rule), *standing(site, rule), f"wording of {date}" if date else "Draft wording"]
    return wording_attributes(place, quote_url(site, rule), rule.title, facts, rule.chapter.credit.notice)


def wording_attributes(place: Place, url: str, title: str, facts: list[str], notice: str | None) -> Markup:
    return Markup(
        f' data-quote-url="{place.root}{url}"'
        f' data-quote-title="{escape(title)}"'
        f' data-quote-facts="{escape("; ".join(filter(None, facts)))}"'
        + (f' data-quote-notice="{escape(notice)}"' if notice else "")
    )
