"""The stages in order: sources and history in, a Site and all its problems out."""

from datetime import date
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper import dice, history
from rulekeeper.consolidate import consolidate
from rulekeeper.link.linker import Linker
from rulekeeper.link.terms import glossaries
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem, Report, fails
from rulekeeper.project import HISTORY, HOME_PAGE_HINT, RULES, Project
from rulekeeper.read.cache import ReadCache
from rulekeeper.read.drafts import held_back
from rulekeeper.read.outline import arrange, manual_chapter
from rulekeeper.read.scan import SourceFile, scan
from rulekeeper.read.sources import gather
from rulekeeper.runtime.memo import Memo


class Compiled(Struct, frozen=True):
    site: Site
    problems: list[Problem]  # in the order of files and lines
    docs: frozenset[str]  # the files of docs/ that may be published


class Compiler:
    """Keep one to compile again: it remembers what it has read, and what it has worked out from that."""

    def __init__(self, read_cache: ReadCache | None = None) -> None:
        self._read_cache, self._memo = read_cache, Memo()

    def compile(self, project: Project) -> Compiled:
        memo = self._memo
        memo.turn_over()
        files, left_out = scan(project.root, project.rules, skip=HISTORY)
        docs, problems = scan(project.root, project.docs)
        if not project.rules.is_dir():
            hint = f"make a folder {RULES} beside mkdocs.yml, and put the rules in it"
            Report(RULES, left_out).error("no-project", 1, "there is no such folder", hint)
        sources = [file for file in files if file.is_markdown]
        pages = {file: address for file in docs if (address := project.manual_address(file.path)) is not None}
        if "" not in pages.values():
            Report(project.docs.name, problems).warn("no-project", 1, "there is no home page", HOME_PAGE_HINT)
        self._read_cache = self._read_cache or ReadCache(project.root)
        readings = self._read_cache.read([*sources, *pages])

        unsaved = self._read_cache.unsaved
        read = gather(files, readings, project.settings.former_urls, project.cache("includes"), unsaved)
        documents, is_held_back, unread = read.documents, read.is_held_back, left_out + read.problems
        root, found = arrange(documents, RULES, memo)
        problems += unread + found

        manual = []
        is_private = held_back([page for file in pages if (page := readings[file].document)])
        for file, address in pages.items():
            page = readings[file].document
            if page is None or page.front.draft:  # its other problems are MkDocs' to find
                problems += readings[file].problems
            elif not is_private(file.path):
                manual.append(manual_chapter(page, file.file, address))

        ledger, found = self._ledger(project)
        problems += found
        complete = not left_out and not fails(unread)
        identified, found = history.identify(list(root.chapters()), documents, ledger, complete=complete)
        problems += found

        others = {file.path: file for file in files if not (file.is_markdown or is_held_back(file.path))}
        linker = Linker(root, manual, list(others), identified.names, RULES, memo)
        rules, found = consolidate(linker.rules, linker.rules_under, memo)
        problems += linker.problems + found
        terms, found = glossaries(rules.values())
        problems += found + _unimported([file for path, file in others.items() if path not in linker.assets])
        odds, found = dice.compile_odds(
            [*rules.values(), *linker.manual], linker.resolve, project.cache("calculators")
        )
        problems += found
        past, found = history.compare(identified, root, rules, project, date.today())
        problems += found

        site = Site(
            settings=project.settings,
            root=root,
            rules=rules,
            manual=linker.manual,
            backlinks=linker.backlinks,
            glossaries=terms,
            assets={f"rules/{path}": others[path].location for path in linker.assets},
            history=past,
            odds=odds,
        )
        problems.sort(key=lambda problem: (problem.file, problem.line))
        return Compiled(site, problems, frozenset(file.path for file in docs if not is_private(file.path)))

    def _ledger(self, project: Project) -> tuple[history.Ledger, list[Problem]]:
        """A history that is partly left out would start afresh, so that stops the build."""
        files, left_out = scan(project.root, project.history)
        if left_out:
            return history.Ledger(), [replace(problem, severity="error") for problem in left_out]
        return self._memo.get("ledger", files, partial(history.load_ledger, project.history))


def _unimported(unused: list[SourceFile]) -> list[Problem]:
    """A document dropped into rules_src, or saved by Notepad as rules.md.txt, must not vanish silently."""
    problems: list[Problem] = []
    for file in unused:
        if file.path.lower().endswith((".md.txt", ".docx")):
            hint = "rename it to end in .md, or convert it with: rulekeeper import"
            Report(file.file, problems).warn("not-markdown", 1, "this file is not on the site", hint)
    return problems
