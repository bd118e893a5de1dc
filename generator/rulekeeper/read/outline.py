"""Arranges the documents of rules_src as games, books and chapters, and hands down their front matter."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.document import Document, FrontMatter, is_glossary
from rulekeeper.model.names import title_from_name
from rulekeeper.model.outline import Chapter, Credit, Crumb, Folder
from rulekeeper.model.source import INDEX_NAMES
from rulekeeper.model.status import Status
from rulekeeper.problems import Problem, Report
from rulekeeper.read.drafts import held_back
from rulekeeper.read.ordering import CATEGORY_FILES, Ordering, is_contents
from rulekeeper.runtime.memo import Memo

# What a site calls its front page, which is no name for a game or a book.
_FRONT_PAGE = re.compile(
    r"(?i)home(?: ?page)?|index|readme|welcome!?|main(?: page)?|start|intro(?:duction)?|overview"
)


class _Above(Struct, frozen=True):
    """What a folder hands to everything in it."""

    folders: tuple[Crumb, ...] = ()
    status: Status | None = None
    credit: Credit = Credit()

    def overridden(self, front: FrontMatter) -> "_Above":
        above = self.credit
        credit = Credit(
            front.author or above.author,
            front.source or above.source,
            front.terms or above.terms,
            front.notice or above.notice,
        )
        return _Above(self.folders, front.status or self.status, credit)


def arrange(documents: Sequence[Document], source_folder: str, memo: Memo) -> tuple[Folder, list[Problem]]:
    arranger = _Arranger(documents, source_folder, memo)
    return arranger.folder("", "rules/", _Above(), None)[1], arranger.problems


def manual_chapter(document: Document, file: str, address: str) -> Chapter:
    book = Crumb(document.path, document.title, address)
    statuses = (None,) * len(document.sections)
    return Chapter(
        kind="manual",
        path=document.path,
        file=file,
        address=address,
        title=document.title,
        folders=(),
        game=None,
        book=book,
        status=None,
        credit=Credit(),
        sections=document.sections,
        statuses=statuses,
        digest=document.digest,
    )


class _Arranger:
    def __init__(self, documents: Sequence[Document], source_folder: str, memo: Memo) -> None:
        self.source_folder, self._memo = source_folder, memo
        self.problems: list[Problem] = []
        self.files: defaultdict[str, list[Document]] = defaultdict(list)
        self.subfolders: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.taken: dict[str, str] = {}
        is_held_back = held_back(documents)
        self.categories: dict[str, Document] = {}
        contents = []
        for document in documents:
            folder, name = posixpath.split(document.path)
            if is_held_back(document.path):
                continue
            if name in CATEGORY_FILES:
                self.categories[folder] = document
                continue
            if is_contents(document):
                contents.append(document)
                continue
            self.files[folder].append(document)
            while folder and folder not in self.subfolders[parent := posixpath.dirname(folder)]:
                self.subfolders[parent][folder] = None
                folder = parent
        self.ordering = Ordering(contents)

    def folder(
        self, path: str, address: str, above: _Above, index: Document | None
    ) -> tuple[FrontMatter, Folder]:
        index = index or self._take(path, INDEX_NAMES)
        front = index.front if index else FrontMatter()
        category = self.categories.get(path)
        if category and front.order is None:
            front = replace(front, order=category.front.order)
        title = (category and category.title) or _folder_title(path, index)
        crumbs = (*above.folders, Crumb(path, title, address, front.also)) if path else ()
        above = _Above(crumbs, above.status, above.credit).overridden(front)
        children: list[tuple[FrontMatter, Folder | Chapter]] = []
        for inner in self.subfolders[path]:
            name = posixpath.basename(inner)
            # gangs.md beside gangs/ is that folder's page, unless it has an index of its own.
            own = self._take(inner, INDEX_NAMES) or self._take(path, (name.lower(),))
            children.append(self.folder(inner, self._address(address, name, inner), above, own))
        for document in self.files[path]:
            own_address = self._address(address, _stem(document), document.path)
            chapter = self._chapter(document, own_address, above, is_index=False)
            children.append((document.front, chapter))
        keys = self.ordering.keys([(child.path, child.title, own) for own, child in children])
        ordered = sorted(zip(keys, children, strict=True), key=lambda pair: pair[0])
        page = self._chapter(index, address, above, is_index=True) if index else None
        return front, Folder(path, title, address, page, tuple(child for _, (_, child) in ordered))

    def _take(self, folder: str, stems: tuple[str, ...]) -> Document | None:
        for stem in stems:
            for document in self.files[folder]:
                if _stem(document).lower() == stem:
                    self.files[folder] = [other for other in self.files[folder] if other is not document]
                    return document
        return None

    def _address(self, parent: str, name: str, path: str) -> str:
        """Returns an address that no other page has, whatever its capitals.

        Windows and macOS would put Cover/ and cover/ in one folder.
        """
        name = re.sub(r'[<>:"\\|?*]|\.html$', "-", name).rstrip(". ") or "-"
        address, number = f"{parent}{name}/", 1
        rival = self.taken.get(address.casefold())
        while address.casefold() in self.taken:
            number += 1
            address = f"{parent}{name}-{number}/"
        self.taken[address.casefold()] = path
        if rival:
            message = f"{self.source_folder}/{rival} would have the same address, so this one is at {address}"
            report = Report(f"{self.source_folder}/{path}", self.problems)
            report.warn("same-address", 1, message, "rename one of them")
        return address

    def _chapter(self, document: Document, address: str, above: _Above, *, is_index: bool) -> Chapter:
        file = f"{self.source_folder}/{document.path}"
        return self._memo.call(file, _chapter_of, document, file, address, above, is_index)


def _chapter_of(document: Document, file: str, address: str, above: _Above, is_index: bool) -> Chapter:
    own, folders = above.overridden(document.front), above.folders
    statuses: list[Status | None] = []
    for section in document.sections:
        inherited = own.status if section.parent is None else statuses[section.parent]
        statuses.append(section.details.status or inherited)
    if len(folders) > 1 or (folders and is_index):
        book = folders[:2][-1]
    else:
        book = Crumb(document.path, document.title, address, document.front.also)
    return Chapter(
        kind="glossary" if is_glossary(document.path, document.front) else "rules",
        path=document.path,
        file=file,
        address=address,
        title=document.title,
        folders=folders,
        game=folders[0] if folders else None,
        book=book,
        status=own.status,
        credit=own.credit,
        sections=document.sections,
        statuses=tuple(statuses),
        digest=document.digest,
        aliases=document.front.aliases,
        seasons=document.front.seasons,
        seasons_line=document.front.seasons_line,
        permalinks=document.front.permalinks,
    )


def _stem(document: Document) -> str:
    return document.path.rpartition("/")[2].rpartition(".")[0]


def _folder_title(path: str, index: Document | None) -> str:
    name = title_from_name(posixpath.basename(path) or "rules")
    titles = (index.title, index.sections[0].title) if index else ()
    may_rename = path and not _FRONT_PAGE.fullmatch(name)
    return next((title for title in titles if not (may_rename and _FRONT_PAGE.fullmatch(title))), name)
