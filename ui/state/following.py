"""What follows the visitor: a link to a page holds that page as they left it, under Pig's rules as they are now."""

from collections.abc import Collection

from . import visit
from .visit import Address

NAMES: set[str] = set()
"""Of the parameters that follow the visitor. Each enters its own name where it is declared."""


def address_of(page: str, pig_pages: Collection[str]) -> Address:
    """A setting that the new rules do not allow is left in. The page takes the nearest that they do."""
    seen = visit.current().left_behind
    address = seen.get(page, {})
    if page not in pig_pages:
        return address
    latest = next((seen[other] for other in reversed(seen) if other in pig_pages), {})
    followed = {name: value for name, value in latest.items() if name in NAMES}
    return followed | {name: value for name, value in address.items() if name not in NAMES}
