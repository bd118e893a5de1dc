"""A game as it was frozen under a name."""

from msgspec import Struct

from rulekeeper.model.status import Status


class Season(Struct, frozen=True):
    name: str
    date: str  # of the recording that froze it
    address: str  # of its front page, from the whole site's root
    game: str  # the path of its game's folder now
    game_title: str  # as it was then
    game_address: str  # of the game's page now


class Pin(Struct, frozen=True, gc=False):
    """One rule as a season has it. The ledger holds its words."""

    id: str
    lineage: str
    hash: str
    title: str  # empty if it has been withdrawn
    status: Status | None
