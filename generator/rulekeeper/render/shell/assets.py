"""The stylesheet, scripts and pictures that pages load."""

import re
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from rulekeeper.model.site import Site
from rulekeeper.runtime.web_modules import WEB, joined

_SEARCH_ENGINE = "search/engine.js"
_WORKER = "offline/worker/"
STYLESHEET = "rulekeeper.css"

# Only comments that have their lines to themselves, and indentation.
_FOR_PROGRAMMERS = re.compile(rb"^ *(?://.*|/\*(?s:(?!\*/).)*\*/)\n|^ +", re.MULTILINE)


@cache
def _web_files() -> dict[str, bytes]:
    """Returns the files as they are written, with the stylesheets and the search engine each joined."""
    files = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in sorted(WEB.rglob("*.*"))}
    sheets = [files.pop(name) for name in sorted(files) if name.startswith("css/")]
    files = {name: content for name, content in files.items() if not name.startswith(_WORKER)}
    engine = f'{joined(_SEARCH_ENGINE)}\nexport const {{ engine }} = modules["{_SEARCH_ENGINE}"];\n'
    return files | {STYLESHEET: b"\n".join(sheets), _SEARCH_ENGINE: engine.encode()}


def worker_script() -> bytes:
    """Joins the service worker into a classic script, as Firefox takes a module only from version 147."""
    return _lightened(".js", joined(f"{_WORKER}main.js").encode())


def _lightened(name: str, content: bytes) -> bytes:
    return _FOR_PROGRAMMERS.sub(b"", content) if name.endswith((".js", ".css")) else content


@cache
def web_address() -> str:
    """Returns the folder of our scripts and styles.

    It is named by its content, so that a browser never mixes the modules of two releases.
    """
    files = _web_files()
    return f"assets/rulekeeper-{sha256(b''.join(files[name] for name in sorted(files))).hexdigest()[:8]}/"


def files(site: Site) -> dict[str, Callable[[], bytes]]:
    web = {} if site.settings.season else _web_files()  # a season shares the whole site's
    destination = site.settings.destination
    unused = ("editing/", "keeper/") if destination is None else () if destination.is_local else ("keeper/",)
    own: dict[str, Callable[[], bytes]] = {
        web_address() + name: partial(_lightened, name, content)
        for name, content in web.items()
        if not name.startswith(unused)
    }
    return own | {
        address: Path(file).read_bytes for address, file in site.assets.items() if not is_inlined(address)
    }


def is_inlined(address: str) -> bool:
    """Whether the picture goes into its page, and not into a file.

    An SVG file opened by itself could run scripts as part of the site. As a data: address it cannot.
    """
    return address.lower().endswith(".svg")
