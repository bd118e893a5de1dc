"""Where a game's page of changes is. Chapters and seasons lead to it."""

from urllib.parse import quote

from rulekeeper.model.outline import Chapter
from rulekeeper.model.season import Season
from rulekeeper.render.place import Place, encoded, guides_address


def since_address(game: str, page: str) -> str:
    """Takes the game's folder ("" for none) and the address of any page in it."""
    return f"{guides_address(game, page)}since/"


def since_url(place: Place, chapter: Chapter) -> str | None:
    """Returns the page whose changes the chapter's rules are marked with. A season's rules never change."""
    site = place.site
    is_welcome = chapter.game is None and chapter.address == "rules/"
    if (
        site.settings.season
        or chapter.kind != "rules"
        or is_welcome
        or not any(site.history.ids[chapter.path])
    ):
        return None
    return place.url(since_address(chapter.game.path if chapter.game else "", chapter.address))


def since_season(season: Season) -> str:
    """Returns the address of what has changed since the season: from the whole site's root, and encoded."""
    return (
        encoded(since_address(season.game, season.game_address)) + f"#since={quote(season_key(season), ':')}"
    )


def season_key(season: Season) -> str:
    """Names the season in a link. The prefix keeps a season called "Visit" or "2026-03-01" apart."""
    return f"season:{season.address.split('/')[-2]}"
