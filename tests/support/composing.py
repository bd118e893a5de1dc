"""The browser's composer, run on a project's real data."""

import json
from itertools import count

from rulekeeper.render.editing import data
from rulekeeper.runtime.quickjs import Module

AWKWARD = r"""5+ 6" the a D6 . , ) - — * **bold** _x_ `c` ~~no~~ ~ \ [[Cover]] [a](b.md) ![x](y.png) <b>
<!-- %% {#id} {{ {% | ^name &amp; ==a== Change: Add: Q: A: Q： # 1. > https://example.org/a_b
:material-sword: $x$ Укрытие 掩护 ﬁre “so” 🎲 --- !!! ::: [^1] <script> Example: Id: --8<-- +++
import from 'x' [TOC] ``` @ "q" } → -> => ： because (was We"""
AWKWARD = [*AWKWARD.split(), "a\u00a0b"]
_SUFFIXES = count()


class Composer:
    def __init__(self, site):
        self.site, self._files = site, data.files(site)
        self._compose, self._rules = Module("editing/compose.js"), Module("editing/rules.js")
        self._titles = json.loads(self._files[data.FILE]())["titles"]

    def shown(self, id):
        return self._rules.call("shownClauses", self._data(id), id)

    def source(self, form, id, **typed):
        context = {"rules": self._data(id), "id": id, "titles": self._titles, "today": "2026-04-02"}
        return self._compose.call(form, context | {"suffix": f"n{next(_SUFFIXES)}"}, typed)

    def proposal(self, id, edited, added="", reason="", *, is_adopted=True):
        return self.source("proposal", id, edited=edited, added=added, reason=reason, isAdopted=is_adopted)

    def _data(self, id):
        return json.loads(self._files[self.site.rules[id].chapter.address + data.FILE]())
