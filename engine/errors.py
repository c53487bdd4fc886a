"""The three ways in which a call declines to answer, and the checks that most calls share."""

from collections.abc import Collection
from numbers import Integral


class InvalidInput(ValueError):
    """The question makes no sense as asked. The message names the cause."""


class TooLarge(ValueError):
    """The work is past a limit or the budget. The message names a size that fits.

    `plain` says the same to a visitor of the app, who can do nothing about bytes, budgets or commands.
    """

    def __init__(self, *message: object, plain: str | None = None) -> None:
        super().__init__(*message)
        self.plain = plain or str(self)


class NotConverged(ArithmeticError):
    """An iteration failed its own check, so there is no answer to give."""


REFUSALS = (InvalidInput, TooLarge, NotConverged)


def for_visitor(said: object) -> str:
    """A refusal, or anything else, as the app shows it."""
    return said.plain if isinstance(said, TooLarge) else str(said)


def quoted(value: object) -> str:
    """Show a user's value in a message: on one line, and short."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of more than 60 digits"
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # it is nested too deeply, or holds a number with too many digits
        return f"a {type(value).__name__} too large to show"
    return text if len(text) <= 60 else f"{text[:57]}..."


def require_between(name: str, value: object, low: int, high: int) -> int:
    """Return `value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InvalidInput(f"{name} must be a whole number, not {quoted(value)}.")
    if not low <= int(value) <= high:
        raise InvalidInput(f"{name} must be from {low:,} to {high:,}, not {quoted(int(value))}.")
    return int(value)


def require_one_of(name: str, value: object, options: Collection[str]) -> None:
    if not isinstance(value, str) or value not in options:
        raise InvalidInput(f"{name} must be one of {', '.join(options)}, not {quoted(value)}.")
