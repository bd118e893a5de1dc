"""Where the files that readers write in the site's forms are sent."""

from msgspec import Struct


class Destination(Struct, frozen=True, omit_defaults=True):
    """Each address is a URL, or empty where there is no such way."""

    edit: str = ""  # rules_src/ in the repository's editor; a source's path follows it
    create: str = ""  # the repository's form for a new file; a source's path, percent-encoded, follows it
    issues: str = ""  # the repository's form for a new issue
    mail: str = ""
    is_local: bool = False  # `rulekeeper serve` writes the file
