"""Find the mean in what a program printed, such as "Average over 1000 games: 12.64 turns"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ....errors import InvalidInput, quoted
from ....reading.text import decode
from .blocks import Column
from .choosing import stated_games
from .columns import tables_of
from .scanning import Scan, scan
from .vocabulary import MEAN, RANKS, Label, Role

_LONGEST = 2_000
_MEAN = re.compile(rf"\b(?:{MEAN}|rate|probability|chance|percentage|proportion)\b")
_NOT_A_MEAN = (Role.GAMES, Role.GAME, Role.SETTING, Role.OTHER, Role.SUMMARY)


class Mean(NamedTuple):
    """The mean with its digits as they were printed, and the number of games if that was printed too."""

    digits: str
    games: int | None


def read_mean(text: str, statistic: str = "turns") -> Mean:
    """
    >>> read_mean("Mean turns: 12.6390"), read_mean("Player 1 won 535 of 1,000 games", "win_rate")
    (Mean(digits='12.6390', games=None), Mean(digits='535/1000', games=1000))
    """
    if len(text) > _LONGEST:
        raise InvalidInput("This is too long to be a mean. Give only the line that has it.")
    plain = re.sub(r"(?i)(?:±|\+/?-) ?[\d.,]+%?|\d+% (?:ci|confidence)\b[^a-z]*(?:interval[^a-z]*)?", " ", decode(text))
    if not re.search(r"[^\d\s.,%/eE+'’_\u2212-]", plain):
        return Mean(plain.strip(), None)
    plain = re.sub(
        r"(?i)\b(?:player|p) ?(?:(1)|2)\b|second player", lambda player: "first" if player[1] else "rival", plain
    )
    found = scan(plain)
    tables = tables_of(found)
    stated = stated_games(tables, statistic)
    games = int(stated.values[0]) if stated else None
    columns = [column for table in tables for column in table]
    if statistic == "win_rate" and (wins := _wins_out_of(columns, found)):
        return wins
    means = _likeliest(columns, found, statistic, stated)
    if len(means) != 1 or len(means[0].values) != 1:
        amount = "several numbers that could be" if means else "no number that is"
        raise InvalidInput(f"{quoted(text.strip())} has {amount} the mean. Give only the mean.")
    position, value = means[0].positions[0], means[0].values[0]
    if value.is_integer() and value >= 1_000 and f"{value:,.0f}" in text:
        return Mean(f"{value:,.0f}", games)  # whether its comma marks decimals is asked later
    return Mean(f"{value:.{max(found.decimals[position], 0)}f}" + "%" * bool(found.is_percent[position]), games)


def _wins_out_of(columns: list[Column], found: Scan) -> Mean | None:
    for column in columns:
        if column.label.words == "out of" and "rival" not in found.skeleton.partition("#")[0]:
            wins, games = found.values[column.positions[0] - 1], column.values[0]
            if wins.is_integer() and games.is_integer() and not found.is_percent[column.positions[0] - 1]:
                return Mean(f"{wins:.0f}/{games:.0f}", int(games))
    return None


def _likeliest(columns: list[Column], found: Scan, statistic: str, stated: Column | None) -> list[Column]:
    """Narrow the numbers down, by each test that leaves some: called a mean, of this statistic, not whole."""

    def is_called_a_mean(column: Column) -> bool:
        return bool(_MEAN.search(column.label.words))

    def role(column: Column) -> Role:
        return Label(_MEAN.sub("", column.label.words).strip(), column.label.unit).role

    possible = [column for column in columns if column is not stated and "rival" not in column.label.words.split()]
    possible = [
        each for each in possible if role(each) not in _NOT_A_MEAN or (is_called_a_mean(each) and not each.is_whole)
    ]
    tests: list[Callable[[Column], object]] = [
        lambda column: is_called_a_mean(column) and not column.is_whole,
        lambda column: not column.is_whole or found.is_percent[column.positions[0]] or is_called_a_mean(column),
        lambda column: role(column) not in _NOT_A_MEAN,
        lambda column: RANKS[statistic].get(role(column), 0) > 1,
    ]
    for passes in tests:
        possible = [column for column in possible if passes(column)] or possible
    return possible
