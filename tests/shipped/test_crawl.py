from functools import cache
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

SITE = "https://example.org/club/rules/"


def crawl(project):
    """Follows every address from the front page and the 404 page. Gives the files reached, and the faults."""
    files = project.built_files()

    @cache
    def parsed(path):
        return BeautifulSoup(files[path], "html.parser")

    @cache
    def ids(path):
        return [element["id"] for element in parsed(path).find_all(id=True)]

    waiting, reached, faults = ["index.html", "404.html"], {"index.html", "404.html"}, []
    while waiting:
        page = waiting.pop()
        if len(ids(page)) != len(set(ids(page))):
            faults.append(f"{page} repeats an id")
        for address in addresses(parsed(page)):
            url, fragment = urldefrag(urljoin(SITE + page, address))
            path = unquote(urlsplit(url).path).removeprefix(urlsplit(SITE).path)
            path += "index.html" if url.partition("?")[0].endswith("/") else ""
            if path not in files or (fragment and unquote(fragment) not in ids(path)):
                faults.append(f"{page} -> {address}")
            elif path.endswith(".html") and path not in reached:
                reached.add(path)
                waiting.append(path)
    return reached, faults


def addresses(document):
    for element in document.find_all():
        for name in ("href", "src", "data-quote-url", "data-address"):
            address = element.get(name)
            is_outward_link = (
                element.name == "a" and urlsplit(address or "").scheme and not address.startswith(SITE)
            )
            if address and not is_outward_link:
                yield address
        if rule := element.get("data-preview"):
            yield f"{SITE}r/{rule}/"


@pytest.mark.parametrize("name", ["shipped", "showcase"])
def test_no_link_or_anchor_is_dead_and_every_rule_is_reached(request, name):
    project = request.getfixturevalue(name)
    reached, faults = crawl(project)
    assert faults == []
    assert {f"r/{id}/index.html" for id in project.rules()} <= reached


def test_the_crawl_finds_what_is_dead(project):
    project.put(
        "docs/index.md", '<a href="rules/a/#gone">a</a> <a href="/rules/a/">b</a> <img src="gone.png">'
    )
    project.write("a.md", "# Cover\n\nLie low.\n").build()
    assert len(crawl(project)[1]) == 3
