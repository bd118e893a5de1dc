"""Completes the reading of a source folder with what no file can know alone: drafts, includes, names."""

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct, msgpack

from rulekeeper.model.document import Document, FrontMatter
from rulekeeper.problems import Problem, Report
from rulekeeper.read.bare_names import BareNames
from rulekeeper.read.cache import Reading
from rulekeeper.read.drafts import held_back
from rulekeeper.read.ordering import CATEGORY_FILES, read_category
from rulekeeper.read.parts import needing_no_page, unused_parts
from rulekeeper.read.scan import SourceFile
from rulekeeper.read.text import read_text
from rulekeeper.runtime.cache import Cache, cache_key

# What other tools keep beside their pages. A file in one of these may be included, but is no page.
_NO_PAGES = re.compile(r"(?:^|/)(?:_includes|_layouts|_site|_partials|node_modules)/")


class Sources(Struct, frozen=True):
    documents: list[Document]  # with those that are held back
    problems: list[Problem]
    is_held_back: Callable[[str], bool]


def gather(
    files: Sequence[SourceFile],
    readings: Mapping[SourceFile, Reading],
    former_urls: Sequence[str],
    cache: Cache,
    unsaved: Mapping[str, str],
) -> Sources:
    """Turns a folder's readings into its documents.

    `files` are all those of the folder, and `readings` holds each Markdown file as read alone.
    `unsaved` holds the texts that stand in for the files of those names.
    """
    own = {file: readings[file] for file in files if file.is_markdown}
    is_held_back = held_back([reading.document for reading in own.values() if reading.document])
    own = {file: reading for file, reading in own.items() if not _NO_PAGES.search(file.path)}
    public = {file: reading for file, reading in own.items() if not is_held_back(file.path)}
    problems, included = _read_again(public, files, is_held_back, former_urls, cache, unsaved)
    pages = {file.path: reading.document for file, reading in public.items() if reading.document}
    parts = needing_no_page(pages, [path for path, is_whole in included.items() if is_whole])
    unused = unused_parts(pages, included, lambda: (_text(f, unsaved) for f in own if f not in public))
    public |= {file: _as_unused_part(file) for file in public if file.path in unused}
    bare_names = BareNames([page for path, page in pages.items() if path not in parts and path not in unused])
    documents = []
    for file, reading in (own | public).items():
        if file.path in parts:
            continue
        if file in public or (reading.document and reading.document.front.draft):
            problems += reading.problems
        if reading.document:
            report = Report(file.file, problems if file in public else [])
            documents.append(bare_names.linked(reading.document, report))
    for file in files:
        if posixpath.basename(file.path) in CATEGORY_FILES and not is_held_back(file.path):
            documents.append(read_category(file, Report(file.file, problems)))
    return Sources(documents, list(dict.fromkeys(problems)), is_held_back)


def _as_unused_part(file: SourceFile) -> Reading:
    """Returns a reading that holds the file back as a draft, and says why."""
    report = Report(file.file)
    message = "this file is held back: by its name it is a part for others to include, but no page does"
    hint = 'to publish it, take the "_" off its name; to keep it back, give it "draft: true"'
    report.warn("doubtful-draft", 1, message, hint)
    return Reading(Document(file.path, "", FrontMatter(draft=True), ()), report.problems)


def _text(file: SourceFile, unsaved: Mapping[str, str]) -> str:
    return unsaved.get(file.file) or read_text(Path(file.location), Report(file.file)) or ""


def _read_again(
    readings: dict[SourceFile, Reading],
    files: Sequence[SourceFile],
    is_held_back: Callable[[str], bool],
    former_urls: Sequence[str],
    cache: Cache,
    unsaved: Mapping[str, str],
) -> tuple[list[Problem], dict[str, bool]]:
    """Replaces the readings that depend on more than their file. Also returns `Includes.used`.

    The cache's key holds the included texts themselves, so that none can be stale.
    """
    again = [
        file
        for file, read in readings.items()
        if read.document and (former_urls or read.document.has_includes)
    ]
    if not again:
        cache.keep_only(())
        return [], {}
    from rulekeeper.read.includes import Includes  # most sites need no parser once all is in the cache

    includes, keys = Includes(files, is_held_back), []
    for file in again:
        typed = _text(file, unsaved)
        text, document = _with_local_links(typed, former_urls), readings[file].document
        texts = includes.texts_for(file, text) if document and document.has_includes else {}
        if texts or text != typed:
            texts = {name: _with_local_links(words, former_urls) for name, words in texts.items()}
            keys.append(cache_key(file.file, text, texts))
            readings[file] = msgpack.decode(
                cache.cached(keys[-1], partial(_parse, file, text, texts)), type=Reading
            )
    cache.keep_only(keys)
    return includes.problems, includes.used


def _parse(file: SourceFile, text: str, included: dict[str, str]) -> Reading:
    from rulekeeper.read.document import read_document

    return Reading(*read_document(file.path, file.file, text, included))


def _with_local_links(text: str, former_urls: Sequence[str]) -> str:
    """Makes each link to a former address a path from the site's root."""
    for url in former_urls:
        host = re.escape(re.sub(r"^https?://(?:www\.)?", "", url).rstrip("/"))
        address = rf"(?i:https?://(?:www\.)?{host})(?:/|(?![\w.-]))"
        text = re.sub(rf"""(\]\(<?|\]: <?|(?:href|src)=["']){address}""", r"\1/", text)
        bare = rf"(?<![^\s(])<?({address}((?:[^\s<>()]*[^\s<>().,;:!?*])?))>?"
        text = re.sub(bare, r"[\1](/\2)", text)
    return text
