"""A rule's standing."""

from typing import Literal, get_args

Status = Literal["official", "optional", "house", "proposed", "retired"]
STATUSES: tuple[Status, ...] = get_args(Status)
NOT_PLAYED: tuple[Status, ...] = ("proposed", "retired")
