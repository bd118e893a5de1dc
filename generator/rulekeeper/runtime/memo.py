"""Results that one compile leaves to the next, since a save in the preview changes few of their inputs."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Holds one result for each key. Comparing inputs is quick, as those that stand are the same objects."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}
        self._present: dict[Hashable, tuple[object, Any]] = {}

    def get(
        self,
        key: Hashable,
        inputs: object,
        make: Callable[[], T],
        is_valid: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """Returns the key's last result if it is valid and its inputs were equal, or else a new one."""
        last = self._last.get(key)
        result: T = last[1] if last and last[0] == inputs and is_valid(last[1]) else make()
        self._present[key] = inputs, result
        return result

    def call(self, key: Hashable, function: Callable[..., T], *arguments: object) -> T:
        """Calls a pure function, unless the key's last call had equal arguments."""
        return self.get((function, key), arguments, lambda: function(*arguments))

    def turn_over(self) -> None:
        """Starts the next compile, and forgets what the last one did not ask for."""
        self._last, self._present = self._present, {}
