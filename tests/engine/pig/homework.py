"""Two-player Pig by value iteration, as students write it: rightly or with a slip, and stopped when they please.

It shares no code with the engine. Arrays are [score, opponent, turn total], as in Neller and Presser (2004).
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

Formula = Callable[..., Any]


@dataclass(frozen=True)
class Recurrence:
    """Each function takes P, which gives any position's chance, and the position."""

    bust: Formula = lambda P, i, j, k: 1 - P(j, i, 0)
    hold: Formula = lambda P, i, j, k: 1 - P(j, i + k, 0)
    choose: Formula = lambda roll, hold, k: np.maximum(roll, hold)
    faces: tuple[int, ...] = (2, 3, 4, 5, 6)
    chance: float = 1 / 6

    def roll(self, P: Formula, i: Any, j: Any, k: Any) -> Any:
        return self.chance * (self.bust(P, i, j, k) + sum(P(i, j, k + face) for face in self.faces))

    def __call__(self, P: Formula, i: Any, j: Any, k: Any) -> Any:
        return self.choose(self.roll(P, i, j, k), self.hold(P, i, j, k), k)


RIGHT = Recurrence()


def positions(target: int) -> tuple[Any, Any, Any]:
    i, j, k = np.indices((target,) * 3).reshape(3, -1)
    return i[i + k < target], j[i + k < target], k[i + k < target]


def _starting(target: int, start: Any) -> Any:
    """The array has room for won positions, which stay at 1."""
    values = np.ones((2 * target + 16,) * 3)
    values[:target, target:] = 0
    i, j, k = positions(target)
    values[i, j, k] = np.random.default_rng(1).random(len(i)) if start == "random" else start
    return values


def all_at_once(
    target: int, recurrence: Recurrence = RIGHT, *, sweeps: float = 2_000, until: float = 1e-13, start: Any = 0
) -> Any:
    """Each sweep reads only the last one's values."""
    values = _starting(target, start)
    where = positions(target)
    for _ in range(int(sweeps)):
        new = recurrence(lambda *position: values[position], *where)
        change = np.abs(new - values[where]).max()
        values[where] = new
        if change < until:
            break
    return values


def in_place(
    target: int,
    recurrence: Recurrence = RIGHT,
    *,
    sweeps: float = 2_000,
    until: float = 1e-13,
    start: Any = 0,
    order: str = "upwards",
) -> Any:
    """The order is upwards, downwards, or "by_sums", which settles each sum of the scores before the next lower."""
    values = _starting(target, start)
    every = [each for each in product(range(target), repeat=3) if each[0] + each[2] < target]
    groups = [every if order == "upwards" else every[::-1]]
    if order == "by_sums":
        groups = [[each for each in every if each[0] + each[1] == total] for total in range(2 * target - 2, -1, -1)]
    for group in groups:
        for _ in range(int(sweeps)):
            change = 0.0
            for where in group:
                new = recurrence(values.item, *where)
                change = max(change, abs(new - values.item(*where)))
                values[where] = new
            if change < until:
                break
    return values


def table_of_values(values: Any, target: int) -> pd.DataFrame:
    i, j, k = positions(target)
    return pd.DataFrame({"i": i, "j": j, "k": k, "P": values[i, j, k]})


def table_of_moves(values: Any, target: int) -> pd.DataFrame:
    i, j, k = positions(target)
    rolls = RIGHT.roll(lambda *position: values[position], i, j, k) > 1 - values[j, i + k, 0]
    return pd.DataFrame({"score": i, "opponent": j, "turn_total": k, "move": np.where(rolls, "roll", "hold")})


SLIPS = {
    "bust without 1 -": Recurrence(bust=lambda P, i, j, k: P(j, i, 0)),
    "bust unswapped": Recurrence(bust=lambda P, i, j, k: 1 - P(i, j, 0)),
    "bust keeps the turn": Recurrence(bust=lambda P, i, j, k: P(i, j, 0)),
    "bust loses": Recurrence(bust=lambda P, i, j, k: 0 * k, hold=lambda P, i, j, k: (1 - P(j, i + k, 0)) * (k > 0)),
    "bust banks": Recurrence(bust=lambda P, i, j, k: 1 - P(j, i + k, 0)),
    "bust scores 1": Recurrence(bust=lambda P, i, j, k: 1 - P(j, i + 1, 0)),
    "bust wipes": Recurrence(bust=lambda P, i, j, k: 1 - P(j, 0 * i, 0)),
    "bust hands over the total": Recurrence(bust=lambda P, i, j, k: 1 - P(j, i, k)),
    "hold without 1 -": Recurrence(hold=lambda P, i, j, k: P(j, i + k, 0)),
    "hold unswapped": Recurrence(hold=lambda P, i, j, k: 1 - P(i + k, j, 0)),
    "hold keeps the turn": Recurrence(hold=lambda P, i, j, k: P(i + k, j, 0)),
    "hold banks nothing": Recurrence(hold=lambda P, i, j, k: 1 - P(j, i, 0)),
    "hold pays the opponent": Recurrence(hold=lambda P, i, j, k: 1 - P(j + k, i, 0)),
    "hold banks one more": Recurrence(hold=lambda P, i, j, k: 1 - P(j, i + k + (k > 0), 0)),
    "both unswapped": Recurrence(bust=lambda P, i, j, k: 1 - P(i, j, 0), hold=lambda P, i, j, k: 1 - P(i + k, j, 0)),
    "the mean of the moves": Recurrence(choose=lambda roll, hold, k: (roll + hold) / 2),
    "holds at 10": Recurrence(choose=lambda roll, hold, k: np.where(k < 10, roll, hold)),
    "holds at 20": Recurrence(choose=lambda roll, hold, k: np.where(k < 20, roll, hold)),
    "discounts by 0.9": Recurrence(choose=lambda roll, hold, k: 0.9 * np.maximum(roll, hold)),
    "discounts by 0.999": Recurrence(choose=lambda roll, hold, k: 0.999 * np.maximum(roll, hold)),
    "a sixth is 0.166": Recurrence(chance=0.166),
    "no 6": Recurrence(faces=(2, 3, 4, 5)),
    "five sides": Recurrence(faces=(2, 3, 4, 5), chance=1 / 5),
    "seven sides": Recurrence(faces=(2, 3, 4, 5, 6, 7), chance=1 / 7),
    "faces one too low": Recurrence(faces=(1, 2, 3, 4, 5)),
    "faces one too high": Recurrence(faces=(3, 4, 5, 6, 7)),
}
