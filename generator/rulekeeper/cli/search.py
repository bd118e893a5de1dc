"""`rulekeeper search`: the site's own search, at the command line."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import fill

from msgspec import json

from rulekeeper.cli.loading import load_site
from rulekeeper.model.names import name_key
from rulekeeper.model.site import Site
from rulekeeper.model.status import STATUSES
from rulekeeper.problems import did_you_mean
from rulekeeper.render.outputs import themed_pages
from rulekeeper.runtime.cache import Cache
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Results, Searcher


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", help='what a player would type; "-" reads a query a line')
    parser.add_argument("--game", help="search one game only, by its title or its folder's name")
    parser.add_argument("--standing", choices=("in-force", *STATUSES, "manual"), help="search only these")
    parser.add_argument("--season", metavar="NAME", help="search a frozen season, and not today's rules")
    parser.add_argument("--json", action="store_true", help="write a JSON list for each query")


def run(options: Namespace) -> int:
    site = load_site(options.season, options.game)
    game = _game_folder(site, options) if options.game and not options.season else None
    searcher = Searcher(
        index_files(
            site,
            Cache.of_project(Path.cwd(), "search-season" if options.season else "search"),
            themed_pages(site),
        )
    )
    piped = options.query == ["-"]
    queries = (
        (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        if piped
        else [" ".join(options.query)]
    )
    for query in queries:
        found = searcher.find(query.rstrip("\r\n"), game=game, standing=options.standing)
        print(json.encode(found.results).decode() if options.json or piped else _as_text(found), flush=True)
    return 0


def _game_folder(site: Site, options: Namespace) -> str:
    games = dict.fromkeys(chapter.game for chapter in site.root.chapters() if chapter.game)
    folders = {name: game.path for game in games for name in (*game.also, game.title, game.path)}
    folder = {name_key(name): path for name, path in folders.items()}.get(name_key(options.game))
    if folder is None:
        known = ", ".join(game.title for game in games) or "none"
        hint = did_you_mean(options.game, folders, f"the games are: {known}")
        options.usage_error(f'no game is called "{options.game}"; {hint}')
    return str(folder)


def _as_text(found: Results) -> str:
    if not found.results:
        return "Nothing matches." + (f" Try: {', '.join(found.nearest_words)}" if found.nearest_words else "")
    entries = []
    for result in found.results:
        standing = ", ".join(filter(None, (result.standing, "amended" if result.amended else None)))
        heading = f"{result.title} [{standing}]" if standing else result.title
        excerpts = (fill(line, 96) for line in result.excerpt.split("\n"))
        details = filter(None, (" > ".join(result.trail), *excerpts, result.url))
        entries.append("\n".join([heading, *details]).replace("\n", "\n  "))
    return "\n\n".join(entries)
