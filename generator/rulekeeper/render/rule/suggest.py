"""Where "Suggest a ruling" leads: an issue form or an e-mail, with the rule filled in."""

import re
from functools import cache
from urllib.parse import quote

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import encoded, permalink

# Also as people copy them: without the scheme, as a clone address, or from the repository's list of issues.
_REPOSITORY = re.compile(
    r"(?:https?://)?(?:www\.)?github\.com/([a-z0-9_-]+/(?!\.+(?:/|$))[\w.-]+?)(?:\.git|/issues(?:/new)?)?/?",
    re.IGNORECASE | re.ASCII,
)
_MAILBOX = re.compile(r"(?:mailto:)?([\w.!#$%&'*+=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)+)", re.IGNORECASE)
_LONGEST_NAME = 200  # mail programs and GitHub refuse very long addresses

SETTING_HINT = "write it like https://github.com/our-club/rules or keeper@example.org"


def setting_fault(setting: str) -> str | None:
    """What is wrong with the `suggest` setting, if anything."""
    if _destination(setting):
        return None
    return f'"{setting}" is neither a repository on GitHub nor one e-mail address'


def suggest_url(site: Site, rule: Rule) -> str | None:
    """None where the keeper has configured nothing."""
    settings = site.settings
    destination = settings.suggest and _destination(settings.suggest)
    if not destination:
        return None
    title = _text(rule.title[:_LONGEST_NAME])
    # Two editions may each have a rule of this name.
    name = f"{title}%20%28{_game_text(rule.chapter.game.title)}%29" if rule.chapter.game else title
    link = _text((settings.url or "") + encoded(permalink(rule.id)))
    if destination.startswith("mailto:"):
        body = f"Rule%3A%20{name}%0D%0ALink%3A%20{link}%0D%0A%0D%0AQuestion%3A%20"
        return f"{destination}?subject=Ruling%3A%20{title}&body={body}"
    return f"{destination}?template=ruling.yml&title=Ruling%3A%20{title}&rule={name}&link={link}"


@cache
def _destination(setting: str) -> str | None:
    if repository := _REPOSITORY.fullmatch(setting.strip()):
        return f"https://github.com/{repository[1]}/issues/new"
    if mailbox := _MAILBOX.fullmatch(setting.strip()):
        return f"mailto:{quote(mailbox[1], safe='@')}"
    return None


def _text(text: str) -> str:
    return quote(text, safe="")


@cache
def _game_text(title: str) -> str:
    return _text(title[:_LONGEST_NAME])
