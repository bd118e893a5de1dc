"""The games that have pages of their own, and which of them a rule was in at any time."""

from collections import Counter, defaultdict
from collections.abc import Collection

from rulekeeper.model.history import History
from rulekeeper.model.outline import Chapter, Folder, game_of
from rulekeeper.model.site import Site


def game_folders(site: Site) -> list[Folder]:
    """Returns the games that have a rule. The root's own page is a welcome, unless it is all there is."""
    root = site.root
    games = [child for child in root.children if isinstance(child, Folder)]
    loose = tuple(child for child in root.children if isinstance(child, Chapter))
    if not games or any(chapter.kind == "rules" for chapter in loose):
        games.append(Folder("", site.settings.name, root.address, root.index, loose))
    return [
        game
        for game in games
        if any(chapter.kind == "rules" and any(site.history.ids[chapter.path]) for chapter in game.chapters())
    ]


def renamed_games(history: History, present: Collection[str]) -> dict[str, str]:
    """Returns, for each game's folder that has gone, the one that most of its rules are in now."""
    moves: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for timeline in history.timelines.values():
        if len(timeline) > 1 and (now := game_of(timeline[-1].entry.path)) in present:
            for old in {game_of(event.entry.path) for event in timeline}:
                if old not in present:
                    moves[old][now] += 1
    return {old: heirs.most_common(1)[0][0] for old, heirs in moves.items()}
