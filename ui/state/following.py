"""What follows the visitor: a link to a page holds that page as they left it, under Pig's rules as they are now."""

from collections.abc import Collection

from . import visit
from .visit import Address

PIG_RULES = ("die", "target", "sides", "bust", "last_turn", "minimum_bank", "safe_first_throw")
_GUESSING = ("reveal",)  # a class that is to guess first is not shown the answer on the next page either
_SCORES = tuple(f"score{seat}" for seat in range(1, 11))
_WITHIN_THE_RULES = ("threshold", "second", "highest", "race", "total", "moves", "made", "points", "upto", *_SCORES)


def address_of(page: str, pig_pages: Collection[str]) -> Address:
    """Under other rules than before, a page starts afresh with the settings that those rules may not allow."""
    seen = visit.current().left_behind
    address = seen.get(page, {})
    if page not in pig_pages:
        return address
    latest = next((seen[other] for other in reversed(seen) if other in pig_pages), {})
    if _only(latest, PIG_RULES) != _only(address, PIG_RULES):
        address = _only(latest, PIG_RULES) | _without(address, (*PIG_RULES, *_WITHIN_THE_RULES))
    return _without(address, _GUESSING) | _only(latest, _GUESSING)


def _only(address: Address, names: Collection[str]) -> Address:
    return {name: value for name, value in address.items() if name in names}


def _without(address: Address, names: Collection[str]) -> Address:
    return {name: value for name, value in address.items() if name not in names}
