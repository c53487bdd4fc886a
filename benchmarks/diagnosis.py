"""How often marking tells an iteration that stopped early from a wrong recurrence.

The rule was fitted to dice of 2, 4, 6, 8 and 10 sides. These games are others, or have another target.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from engine import pig
from tests.engine.pig import homework

from .harness import Row

_GAMES = [(3, 13), (5, 28), (6, 44), (7, 33), (12, 35)]  # the die's sides, and the target
_STARTS = (0, 0.5, "random")
_STOPS: list[dict[str, float]] = [{"sweeps": 4}, {"sweeps": 8}, {"sweeps": 25}, {"until": 3e-3}, {"until": 3e-5}]
_ORDERS = ("upwards", "downwards", "by_sums")
_IN_PLACE_TO = 14  # it is slow


def run() -> Iterator[Row]:
    for expected, programs in (("stopped early", _early()), ("wrong recurrence", _miswritten())):
        verdicts: dict[int, list[str]] = {15: [], 6: [], 4: []}
        for values, rules in programs:
            table = homework.table_of_values(values, rules.target)
            for decimals, found in verdicts.items():
                found.append(pig.mark(table.round(decimals), rules).verdict)
        for decimals, found in verdicts.items():
            wrong_tables = len(found) - found.count("right")
            yield Row(f"Called {expected}, with {decimals} decimals", f"{found.count(expected)} of {wrong_tables}")


def _with_sides(recurrence: homework.Recurrence, sides: int) -> homework.Recurrence:
    return replace(recurrence, faces=tuple(range(2, sides + 1)), chance=1 / sides)


def _early() -> Iterator[tuple[Any, pig.Rules]]:
    for (sides, target), start, stop in product(_GAMES, _STARTS, _STOPS):
        right = _with_sides(homework.RIGHT, sides)
        yield homework.all_at_once(target, right, start=start, **stop), pig.Rules(target, pig.Die.fair(sides))
        target = min(target, _IN_PLACE_TO)
        for order in _ORDERS:
            values = homework.in_place(target, right, start=start, order=order, **stop)
            yield values, pig.Rules(target, pig.Die.fair(sides))


def _miswritten() -> Iterator[tuple[Any, pig.Rules]]:
    for (sides, target), slip in product(_GAMES, homework.SLIPS.values()):
        is_about_the_die = (slip.faces, slip.chance) != (homework.RIGHT.faces, homework.RIGHT.chance)
        if sides == 6 or not is_about_the_die:
            recurrence = slip if sides == 6 else _with_sides(slip, sides)
            yield homework.all_at_once(target, recurrence, until=1e-9), pig.Rules(target, pig.Die.fair(sides))
