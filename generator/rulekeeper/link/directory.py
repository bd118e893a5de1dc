"""Resolves one reference: a Markdown link, a [[name]] or an image."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.link.fragments import Fragments, named_clause, numbered_clause
from rulekeeper.link.namesakes import Namesakes, file_name
from rulekeeper.link.paths import Paths
from rulekeeper.link.places import Heading, Miss
from rulekeeper.link.suggestions import Suggestions
from rulekeeper.model.body import Reference
from rulekeeper.model.history import Names
from rulekeeper.model.names import name_key
from rulekeeper.model.outline import Folder
from rulekeeper.model.rule import Target

# Nothing that a browser would run when it is opened by itself.
_PUBLISHED = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|bmp|svg|pdf|txt|csv|docx?|xlsx?|od[st]|zip|mp[34]|ogg|webm)$",
    re.IGNORECASE,
)


class Resolved(Struct, frozen=True, gc=False):
    target: Target
    asset: str | None = None  # the file to publish, inside rules_src
    former: bool = False  # the reference uses a name that its rule no longer has


@lru_cache(maxsize=65536)
def _read_address(address: str) -> tuple[str, str, bool]:
    """Returns a link's path and fragment, and whether it leads to a file that is no page."""
    name, _, fragment = address.partition("#")
    path = unquote(name.partition("?")[0]).replace("\\", "/").removeprefix("@site")
    return path, unquote(fragment), bool(_PUBLISHED.search(path))


def names_on(page: list[Heading]) -> object:
    """Returns all that decides whether a reference leads to this page, whatever it finds there."""
    headings = [(h.id, h.section.title, h.section.parent, h.section.details.id) for h in page]
    return replace(page[0].chapter, sections=(), statuses=(), digest=b""), headings


class Directory:
    """Finds what references lead to. Each index is made on first use, as many sites never need some."""

    def __init__(
        self,
        pages: Sequence[list[Heading]],
        root: Folder,
        assets: Sequence[str],
        history: Names,
        source: str,
    ) -> None:
        self._pages, self._root, self._history, self._source = pages, root, history, source
        self._assets = Paths((f"{source}/{path}", path) for path in assets if _PUBLISHED.search(path))
        self._by_id = {heading.id: heading for page in pages for heading in page if heading.id}
        self._fragments: dict[str, Fragments] = {}
        self._namesakes: dict[str, Namesakes] = {}

    def find(self, reference: Reference, origin: Heading, *, not_itself: bool = False) -> Resolved:
        """Resolves a reference. Raises Miss."""
        if reference.kind == "wiki":
            name, _, fragment = reference.target.partition("#")
            return self._find_name(name.strip(), fragment.strip(), origin, not_itself)
        path, fragment, is_asset = _read_address(reference.target)
        if is_asset or reference.kind == "image":
            return self._find_asset(path, origin)
        return self._find_path(path, fragment, origin)

    @cached_property
    def _paths(self) -> Paths[list[Heading] | Folder]:
        pages: list[tuple[str, list[Heading] | Folder]] = [
            (page[0].chapter.file, page) for page in self._pages
        ]
        pages += [(f"{self._source}/{f.path}".rstrip("/"), f) for f in self._root.folders() if not f.index]
        return Paths(pages)

    @cached_property
    def _permalinks(self) -> Paths[list[Heading]]:
        """The pages by their permalinks.

        A path that does not start at the site's root, such as Docusaurus' `id`, is beside its file.
        """
        return Paths(
            (f"{self._source}{path}" if path[0] == "/" else f"{posixpath.dirname(chapter.file)}/{path}", page)
            for page in self._pages
            for chapter in [page[0].chapter]
            for path in chapter.permalinks
        )

    @cached_property
    def _by_alias(self) -> dict[str, list[Heading]]:
        names = defaultdict(list)
        for page in self._pages:
            for alias in set(map(name_key, page[0].chapter.aliases)):
                names[alias].append(page[0])
        return names

    @cached_property
    def _page_of(self) -> dict[str, list[Heading]]:
        return {page[0].chapter.file: page for page in self._pages}

    @cached_property
    def _by_name(self) -> dict[str, list[Heading]]:
        names = defaultdict(list)
        for page in self._pages:
            if page[0].chapter.kind == "manual":
                continue
            keys = [name_key(heading.section.title) for heading in page]
            for key, heading in zip(keys, page, strict=True):
                names[key].append(heading)
            for key in {file_name(page[0]), name_key(page[0].chapter.title)} - {*keys}:
                names[key].append(page[0])
        return names

    @cached_property
    def _suggestions(self) -> Suggestions:
        titles = (heading.section.title for page in self._pages for heading in page)
        return Suggestions([*self._by_id, *titles])

    def _find_asset(self, path: str, origin: Heading) -> Resolved:
        asset = self._assets.find(path, origin.chapter.file)
        if asset is None and path.startswith((".", "/")):  # a site's pictures are often copied in elsewhere
            asset = self._assets.find(re.sub(r"^[./]+", "/", path), origin.chapter.file)
        if asset is None:
            raise self._assets.miss(path, origin.chapter.file)
        return Resolved(Target(f"rules/{asset}", "", posixpath.basename(asset)), asset)

    def _find_path(self, path: str, fragment: str, origin: Heading) -> Resolved:
        file = origin.chapter.file
        page = (
            (self._paths.find(path, file) or self._permalinks.find(path, file))
            if path
            else self._page_of[file]
        )
        if isinstance(page, Folder):
            return Resolved(Target(page.address, "", page.title))
        if page:
            return self._find_fragment(page, fragment, origin)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.chapter.path), path))
        moved = self._by_id.get(self._history.former_places.get((beside, fragment), ""))
        if moved:
            return Resolved(moved.target(), former=True)
        raise self._paths.miss(path, file)

    def _find_fragment(self, page: list[Heading], fragment: str, origin: Heading) -> Resolved:
        if not fragment:
            first = page[0]
            return Resolved(Target(first.chapter.address, "", first.chapter.title, first.id))
        if fragment.startswith("~"):
            return Resolved(
                numbered_clause(origin if origin.chapter is page[0].chapter else page[0], fragment)
            )
        if fragment.startswith("^"):
            return Resolved(
                named_clause([origin, *page] if origin.chapter is page[0].chapter else page, fragment)
            )
        file = page[0].chapter.file
        fragments = self._fragments.get(file) or self._fragments.setdefault(file, Fragments(page))
        if target := fragments.find(fragment):
            return Resolved(target)
        moved = self._by_id.get(self._history.former_places.get((page[0].chapter.path, fragment), ""))
        if moved:
            return Resolved(moved.target(), former=True)
        raise Miss(f'{file} has no heading "#{fragment}"', fragments.hint(fragment))

    def _find_name(self, name: str, fragment: str, origin: Heading, not_itself: bool) -> Resolved:
        if not name:
            return self._find_fragment(self._page_of[origin.chapter.file], fragment, origin)
        # A title may hold a # of its own.
        if fragment and (
            whole := self._named(f"{name}#{fragment}", origin, not_itself)
            or self._named(f"{name} #{fragment}", origin, not_itself)
        ):
            return Resolved(whole.target())
        heading = self._named(name, origin, not_itself)
        once_so_called = self._history.former_titles.get(name_key(name), ())
        # A rule of this game that had the name is likelier meant than another game's that has it.
        if once_so_called and (heading is None or heading.chapter.game != origin.chapter.game):
            formers = [self._by_id[id] for id in once_so_called if id in self._by_id]
            near = [rule for rule in formers if heading is None or rule.chapter.game == origin.chapter.game]
            heading = Namesakes(near).nearest(name, origin) or heading
        if heading is None:
            return self._find_file(name, fragment, origin)
        former = (
            heading.id in once_so_called
            and name_key(heading.section.title) != name_key(name)
            and name != heading.id
        )
        page = self._page_of[heading.chapter.file]
        if fragment:
            # Obsidian's [[File#Heading#Subheading]] means the last.
            found = self._find_fragment(page, fragment.rpartition("#")[2], heading)
            return Resolved(found.target, former=found.former or former)
        return Resolved(heading.target(), former=former)

    def _find_file(self, name: str, fragment: str, origin: Heading) -> Resolved:
        if _PUBLISHED.search(name):
            return self._find_asset(name, origin)
        if self._paths.find(name, origin.chapter.file):
            return self._find_path(name, fragment, origin)
        hint = self._suggestions.hint(
            name, "write a rule's title or id, or a file's name; a draft cannot be named"
        )
        raise Miss(f'there is no rule "{name}"', hint)

    def _named(self, name: str, origin: Heading, not_itself: bool) -> Heading | None:
        if name.startswith("r/") and (addressed := self._by_id.get(name[2:])):
            return addressed
        by_id = self._by_id.get(name)
        # A minted id is only a title in lower case, so it must not beat a nearer rule of that title.
        is_meant = by_id and by_id.section.details.id and by_id.chapter.game == origin.chapter.game
        if is_meant and not (not_itself and name == origin.id):
            return by_id
        key = name_key(name)
        if key not in self._namesakes:
            titled = self._by_name.get(key) or self._by_alias.get(key, [])
            also = self._by_id.get(key)
            self._namesakes[key] = Namesakes([*titled, also] if also and also not in titled else titled)
        return self._namesakes[key].nearest(name, origin, not_itself=not_itself)
