"""A turn's states and moves in plain text, for a person."""

from collections.abc import Hashable, Iterable

from .nodes import Turn

_LONGEST = 120


def as_text(thing: object) -> str:
    """On one line, and short."""
    text = " ".join(str(thing).split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def described(turn: Turn, state: Hashable, method: str = "describe") -> str:
    """What an optional `method` of the turn says of a state, which may be nothing. Without it, the state itself."""
    describe = getattr(turn, method, None)
    if not callable(describe):
        return as_text(state)
    return as_text(describe(state) or "")


def labels_of(moves: Iterable[object]) -> tuple[str, ...]:
    """A label for each move of a Choice. If their names do not tell them apart, they are numbered.

    >>> labels_of(["hold", (2, "dice")]), labels_of([1, "1"])
    (('hold', "(2, 'dice')"), ('1. 1', '2. 1'))
    """
    labels = tuple(map(as_text, moves))
    if all(labels) and len(set(labels)) == len(labels):
        return labels
    return tuple(f"{number}. {label}".strip() for number, label in enumerate(labels, start=1))
