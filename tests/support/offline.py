"""A club's site, a connection to it that can fail, and a phone that keeps a copy."""

import json
import re
import threading
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from rulekeeper.render.offline import copy as offline
from support.browser import PHONE, PREFIX, StaticHost

COMBAT = """
    # Combat

    ## Disarm

    Disarm on a {}.

    ```calculator
    id: lost
    inputs:
      needed: {{label: Needed, from: 1, to: 6, start: 4}}
    steps:
      lost: D6 >= needed
    show: [lost]
    ```

    ## Укрытие

    Walls give cover.
"""
STORED_VERSION = """async ([root, version]) => {
  for (let tries = 0; tries < 1200; tries++) {
    const state = await (await caches.match(`${root}?state`))?.json();
    if (state?.published === version && !state.others.length) return true;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""
HOLDS = """async (words) => {
  for (const name of await caches.keys()) {
    for (const response of await (await caches.open(name)).matchAll()) {
      if ((await response.text()).toLowerCase().includes(words)) return true;
    }
  }
  return false;
}"""
STORED_FILES = """async () => {
  const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return keys.flat().map((key) => decodeURIComponent(key.url));
}"""


def listed_files(site):
    parts = json.loads((site / offline.SUMMARY).read_bytes())["parts"]
    listings = (json.loads((site / offline.listing_address(part["version"])).read_bytes()) for part in parts)
    return {path: file for listing in listings for path, file in listing.items()}


@pytest.fixture
def club(project):
    project.write("duel/combat.md", COMBAT.format("4+"))
    return project.write("duel/weather.md", "# Weather\n\n## Fog\n\nNobody sees far.\n").build()


@pytest.fixture
def line():
    """The connection to the host. `faults` maps a pattern of paths to what goes wrong with them."""
    line = SimpleNamespace(faults={}, asked=[], released=threading.Event(), rewrite=b"")

    class Host(StaticHost):
        def do_GET(self):
            path = unquote(self.path.removeprefix(PREFIX))
            line.asked.append(path)
            fault = next((fault for paths, fault in line.faults.items() if re.search(paths, path)), None)
            if fault == "stall":
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 9999\r\n\r\n<h1>Half")
            if fault in ("hang", "stall"):
                line.released.wait()
            elif fault == "missing":
                self.send_error(404)
            elif fault == "error":
                self.send_error(503)
            elif fault is None:
                super().do_GET()

        def send_header(self, name, value):
            if name != "Content-Length":
                super().send_header(name, "max-age=600" if name == "Cache-Control" else value)

        def copyfile(self, source, target):
            target.write(source.read() + (line.rewrite if self.path.endswith("/") else b""))

    line.host = Host
    yield line
    line.released.set()


@pytest.fixture
def url(club, host, line):
    return host(club, line.host)


@pytest.fixture
def phone(browser):
    """Unlike `page`, it runs service workers, and a failed request is no error."""
    context = browser.new_context(viewport=PHONE)
    context.set_default_timeout(30_000)
    phone, errors = context.new_page(), []
    phone.on("pageerror", errors.append)
    yield phone
    context.close()
    assert errors == []


def visit_and_save(phone, url, site, address=""):
    phone.goto(url + address)
    version = json.loads((site / offline.SUMMARY).read_bytes())["version"]
    assert phone.evaluate(STORED_VERSION, [url, version])


def cut(phone, line):
    line.faults = {"": "drop"}
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")


def wording(phone, url, address="r/disarm/"):
    phone.goto(url + address)
    return phone.locator(".rk-wording").first


def panel(phone, url):
    phone.goto(url + offline.PAGE)
    return phone.locator("[data-offline-panel]")
