"""What a browser needs in order to keep a copy of the site, and to install it."""

import re
from collections.abc import Mapping
from hashlib import sha256

from msgspec import json

from rulekeeper.model.site import Site
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.shell.assets import web_address
from rulekeeper.render.templating import render

PAGE = "offline-copy/"
WORKER = "offline-worker.js"  # at the root, because a worker serves only what lies below it
MANIFEST = f"{PAGE}app.webmanifest"
SUMMARY = f"{PAGE}summary.json"
LISTING = f"{PAGE}files.json"

UNASKED_MEGABYTES = 10  # the most that a browser downloads without being asked to

# Files for crawlers, scripts and the host itself. Many hosts do not serve names that start with "." or "_".
_NOT_FOR_READERS = re.compile(r"(?:^|/)\.|^(?:_[^/]*|CNAME|rules\.json|sitemap\.xml(?:\.gz)?)$")
_PAPER = "#fbf8f2"


def fingerprint(content: bytes) -> str:
    """The hash that `files` expects. The browser checks each download against it."""
    return sha256(content).hexdigest()[:12]


def pages(site: Site) -> list[ThemedPage]:
    description = "Keep these rules on your phone, for where there is no signal."
    return [ThemedPage(PAGE, "Use offline", _content, description=description)]


def _content(place: Place) -> str:
    return render("offline/offline.html", settings=place.site.settings, megabytes=UNASKED_MEGABYTES)


def files(site: Site, built: Mapping[str, tuple[int, str]]) -> dict[str, bytes]:
    """`built` holds the size and fingerprint of every other file of the site."""
    manifest = _manifest(site)
    every = {**built, MANIFEST: (len(manifest), fingerprint(manifest))}
    kept = {path: every[path] for path in sorted(every) if not _NOT_FOR_READERS.search(path)}
    listing = json.encode(kept)
    summary = {
        "version": fingerprint(listing),
        "bytes": sum(size for size, _ in kept.values()),
        "unasked": UNASKED_MEGABYTES * 1_000_000,
    }
    return {
        WORKER: f'import "./{web_address()}offline/worker.js";\n'.encode(),
        MANIFEST: manifest,
        SUMMARY: json.encode(summary),
        LISTING: listing,
    }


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
            "display": "minimal-ui",
            "background_color": _PAPER,
            "theme_color": _PAPER,
            "icons": icons,
        }
    )
