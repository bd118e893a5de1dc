"""Keeps old addresses alive: pages that have gone, and fragments that have left a page."""

import posixpath
from collections import Counter
from collections.abc import Callable, Container
from functools import partial

from msgspec import Struct

from rulekeeper.model.site import Site
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.quoting import wording_address
from rulekeeper.render.shell.standalone import top_html
from rulekeeper.render.templating import macro, render


class Signpost(Struct, frozen=True):
    title: str
    url: str
    living: bool
    is_draft: bool
    fragments: list[str]


def files(site: Site, taken: Container[str]) -> dict[str, Callable[[], str]]:
    """Plans a page of signposts at each old address. `taken` holds the addresses that pages have now."""
    successors = {old: _successor(site, old) for old in site.history.former_addresses if old not in taken}
    # A folder's page may hold no rule, so it follows the pages that were in it.
    for old, new in list(successors.items()):
        while (old := _parent(old)) and old not in taken:
            new = new and _parent(new)
            successors.setdefault(old, new if new in taken else "")
    return {f"{old}index.html": partial(_page, Place(site, old), new) for old, new in successors.items()}


def former_ids(place: Place) -> set[str]:
    """Returns the ids of the rules that once stood on this page.

    Links with these fragments were posted for rules that stood here, so no newer heading gets them.
    """
    history = place.site.history
    fragments = history.former_addresses.get(place.address, {}).items()
    return {fragment for fragment, entry in fragments if entry.lineage in history.holders.get(fragment, ())}


def anchors_html(place: Place, address: str, present: set[str]) -> str:
    """Signposts for a living page, each unseen unless a link names its fragment."""
    signposts = _signposts(place, address, present)
    return str(macro("moved/moved.html", "departed")(signposts)) if signposts else ""


def _successor(site: Site, address: str) -> str:
    """Returns the page to which most of this one's rules have gone, if any has."""
    rules = {entry.lineage: entry for entry in site.history.former_addresses[address].values()}
    pages = Counter(entry.address for entry in rules.values() if site.history.is_living(entry))
    return pages.most_common(1)[0][0] if pages else ""


def _parent(address: str) -> str:
    parent = posixpath.dirname(address.rstrip("/"))
    return parent and f"{parent}/"


def _signposts(place: Place, address: str, present: Container[str]) -> list[Signpost]:
    history = place.site.history
    signposts: dict[str, Signpost] = {}
    for fragment, entry in history.former_addresses.get(address, {}).items():
        if fragment in present:
            continue
        if entry.lineage not in signposts:
            if living := history.is_living(entry):
                url = place.url(entry.address, entry.id)
            elif history.lineage(entry.id) == entry.lineage:
                url = place.url(permalink(entry.id))
            else:
                url = place.root + wording_address(entry.id, entry)
            signposts[entry.lineage] = Signpost(entry.name, url, living, history.is_draft(entry), [])
        signposts[entry.lineage].fragments.append(fragment)
    return list(signposts.values())


def _page(place: Place, successor: str) -> str:
    signposts = _signposts(place, place.address, ())
    if any(post.is_draft for post in signposts) and not successor:
        title = "This page is a draft for now"
    else:
        title = "This page has moved" if successor else "This page has been removed"
    top = top_html(place, title)
    return render(
        "moved/moved_page.html", place=place, top=top, title=title, signposts=signposts, successor=successor
    )
