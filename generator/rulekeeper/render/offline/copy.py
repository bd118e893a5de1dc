"""What a browser needs in order to keep a copy of the site, and to install it."""

import re
from collections.abc import Mapping
from hashlib import sha256

from msgspec import json
from msgspec.structs import asdict

from rulekeeper.model.history import History
from rulekeeper.model.site import Site
from rulekeeper.render.offline.parts import divide
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.assets import web_address, worker_script
from rulekeeper.render.shell.frame import stylesheet_html
from rulekeeper.render.templating import render

PAGE = "offline-copy/"
WORKER = "offline-worker.js"  # at the root, because a worker serves only what lies below it
MANIFEST = f"{PAGE}app.webmanifest"
SUMMARY = f"{PAGE}summary.json"

UNASKED_MEGABYTES = 10  # the most that a browser downloads without being asked to

# Files for crawlers, scripts and the host itself. Many hosts do not serve names that start with "." or "_".
_NOT_FOR_READERS = re.compile(
    r"(?:^|/)\.|^(?:_[^/]*|CNAME|(?:seasons/.+/)?rules\.json|sitemap\.xml(?:\.gz)?)$"
)
_PAPER = "#fbf8f2"


def fingerprint(content: bytes) -> str:
    """Returns the hash that `files` expects. The browser checks each download against it."""
    return sha256(content).hexdigest()[:12]


def pages(site: Site) -> list[ThemedPage]:
    description = "Keep these rules on your phone, for where there is no signal."
    return [ThemedPage(PAGE, "Use offline", _content, description=description)]


def _content(place: Place) -> str:
    styles = stylesheet_html(place, "offline/panel.css")
    return styles + render("offline/offline.html", settings=place.site.settings, megabytes=UNASKED_MEGABYTES)


def files(site: Site, built: Mapping[str, tuple[int, str]]) -> dict[str, bytes]:
    """Returns the files that the offline copy needs.

    `built` holds the size and fingerprint of every other file of the site.
    """
    manifest = _manifest(site)
    every = {**built, MANIFEST: (len(manifest), fingerprint(manifest))}
    for_readers = (path for path in sorted(every) if not _NOT_FOR_READERS.search(path))
    listings, offers = {}, []
    for part, paths in divide(site, for_readers, built).items():
        listing = json.encode({path: every[path] for path in paths})
        version = fingerprint(listing)
        listings[listing_address(version)] = listing
        size = sum(every[path][0] for path in paths)
        offers.append(
            asdict(part.section) | {"pictures": part.is_pictures, "version": version, "bytes": size}
        )
    summary = {
        "version": fingerprint(json.encode(offers)),
        "withdrawals": _withdrawals(site.history),
        "unasked": UNASKED_MEGABYTES * 1_000_000,
        "parts": offers,
    }
    return listings | {WORKER: worker_script(), MANIFEST: manifest, SUMMARY: json.encode(summary)}


def listing_address(version: str) -> str:
    """Returns the address of the file that lists one part's files, with their sizes and fingerprints."""
    return f"{PAGE}files-{version}.json"


def _withdrawals(history: History) -> str:
    """Returns a hash that changes when published words are redacted, or held back as a draft."""
    entries = (event.entry for timeline in history.timelines.values() for event in timeline)
    redacted = {f"{entry.id} {entry.hash}" for entry in entries if entry.redacted}
    return fingerprint(json.encode(sorted(redacted | history.drafted)))


def _manifest(site: Site) -> bytes:
    root, pictures = "../", f"../{web_address()}offline/"
    icons = [
        {"src": f"{pictures}icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
        for side, use in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    # With no "id", the front page's address tells two sites on one host apart.
    return json.encode(
        {
            "name": site.settings.name,
            "lang": site.settings.language,
            "start_url": root,
            "scope": root,
            "display": "standalone",
            "background_color": _PAPER,
            "theme_color": _PAPER,
            "icons": icons,
        }
    )
