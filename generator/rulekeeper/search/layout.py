"""The numbers by which the index is packed. The browser reads them from the manifest."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from rulekeeper.search.names import Kind


class Layout(Struct, frozen=True, rename="camel"):
    cards_a_file: int = 4
    # A stamp for each file would double the manifest. The price: an edit renames a file's neighbours too.
    files_a_stamp: int = 8
    stamp_length: int = 6
    longest_name: int = 8
    name_kinds: tuple[Kind, ...] = get_args(Kind)
    sizes_a_doubling: int = 2  # a record's size is a rough logarithm of its length, so that it compresses
    zero: int = ord("0")

    def packed(self, numbers: Iterable[int]) -> str:
        """Returns a character for each number, which compresses to three quarters of a list."""
        return "".join([chr(self.zero + number) for number in numbers])

    def name_place(self, record: int, kind: Kind, name: str) -> int:
        """Packs the record, the kind of name and its length into one number."""
        length = min(name.count(" "), self.longest_name - 1)
        return (record * len(self.name_kinds) + self.name_kinds.index(kind)) * self.longest_name + length


LAYOUT = Layout()
_MANY_RECORDS = 4000


def layout_for(records: int) -> Layout:
    """Returns a site's layout. A large one's manifest and words leave fewer bytes for its cards."""
    return LAYOUT if records < _MANY_RECORDS else Layout(cards_a_file=2, files_a_stamp=16)
