"""All that the build knows of MkDocs and Material: the plan goes in, docs/ and a page shell come out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from rulekeeper.model.site import Site
from rulekeeper.problems import Problem
from rulekeeper.render.outputs import Files
from rulekeeper.render.page import ThemedPage

if TYPE_CHECKING:
    from rulekeeper.publish.plan import Plan


class Shell(Protocol):
    @property
    def cache_key(self) -> str:
        """A hash of all that it adds to a page. Empty where a template or plugin may add anything."""

    def __call__(self, site: Site, page: ThemedPage, /) -> str:
        """Returns the whole page, with the menu around its content. Raises Refusal for a faulty template."""


class Themed(Struct, frozen=True):
    shell: Shell
    files: Files  # docs/, the theme's assets, the 404 page and the sitemap
    sources: Mapping[str, str]  # path in the site -> the file of docs/ that it is made from
    problems: list[Problem]


class Theme(Protocol):
    def render(self, plan: "Plan", docs: frozenset[str]) -> Themed:
        """Renders these files of docs/, and no others. Raises Refusal if it cannot finish."""
