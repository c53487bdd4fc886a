"""The table's rows, as the text of their cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..errors import InvalidInput
from ..reading import doubts
from .cells import BLANKS, kind, name, player, split_payoffs


class Row(NamedTuple):
    """The cells as typed."""

    position: str = ""
    kind: str = ""
    player: str = ""
    move_or_probability: str = ""
    next_position: str = ""
    payoffs: str = ""


COLUMNS = Row._fields


class FileRows(dict[str, Row]):
    """A file's rows, each under its place, such as "Line 4", and what else the file tells."""

    discount: Fraction | None = None
    has_semicolons = False  # between its cells
    has_format = False  # as every file that the Lab saves has
    is_textbook = False


def with_plain_kind(row: Row) -> Row:
    """The row with its kind in the usual spelling, if it has a kind that can be understood."""
    with suppress(InvalidInput):
        return row._replace(kind=kind(name(row.kind)))
    return row


def count_players(rows: Collection[Row]) -> int:
    """As many as most rows have payoffs. Failing that, as many as there are movers."""
    movers = {1}
    for written in {row.player for row in rows}:
        with suppress(InvalidInput):
            movers.add(player(written))
    paid = [row.payoffs for row in rows if row.payoffs.strip().lower() not in BLANKS]
    most = max(movers | {len(split_payoffs(text)) for text in paid})
    counts = Counter(len(split_payoffs(text, most)) for text in paid)

    def support(count: int) -> tuple[int, bool]:
        """Between two counts that are equally common, the movers decide."""
        return counts[count], count == max(movers)

    return max(counts, key=support, default=0) or max(movers)


def has_unclear_points(rows: Collection[Row], *, has_semicolons: bool = False) -> bool:
    """Whether the table leaves it open what the point in a payoff such as 1.500 marks."""
    if not any(re.search(r"[1-9]\d?\d?\.\d{3}(?!\d)", row.payoffs) for row in rows):
        return False
    players = count_players(rows)
    payoffs = [number for row in rows for number in split_payoffs(row.payoffs, players)]
    moves_and_chances = [row.move_or_probability.strip() for row in rows]
    chances = [cell for cell in moves_and_chances if re.fullmatch(r"0[.,]\d+", cell)]
    return doubts.are_points_unclear([*payoffs, *chances], has_semicolons=has_semicolons)


def with_points(rows: Collection[Row], rewrite: Callable[[str], str]) -> tuple[Row, ...]:
    """The rows with each payoff such as 1.500 rewritten, by `doubts.as_decimal` or `doubts.as_thousands`."""
    players = count_players(rows)

    def rewritten(row: Row) -> Row:
        numbers = split_payoffs(row.payoffs, players)
        clear = [rewrite(number) if doubts.may_mark_thousands(number) else number for number in numbers]
        return row if clear == numbers else row._replace(payoffs=" ".join(clear))

    return tuple(map(rewritten, rows))
