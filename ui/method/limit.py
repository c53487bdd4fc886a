"""A cycle ended by a limit on turns: the table E[x, y, n] of Piglet to 3 points, for each n."""

from functools import partial
from itertools import product

import pandas as pd

from engine import pig
from engine.charts import method as charts
from ui import chart
from ui.game_lab import stepper
from ui.game_lab.stepper import Slide
from ui.hosting import cached
from ui.share import Heading

_TARGET = 3
_TURNS = (0, 1, 2, 3, 4, 10, 40)


def slides() -> list[Slide]:
    return [partial(_table, turns) for turns in _TURNS]


def _table(turns: int) -> None:
    rules = pig.Rules(_TARGET, pig.PRESETS["piglet"].rules.die)
    limited = cached.solve("Solving", pig.solve_horizon, rules, _TURNS[-1])
    unlimited = cached.solve("Solving", pig.solve_race, rules, 2).chances()[0]
    text, picture = stepper.halves()
    if not turns:
        text.markdown(
            f"In Piglet, heads adds a point and tails loses the turn's points. Two players race to {_TARGET}. If both "
            "throw tails, the same position comes back. That is a **cycle**, and it has no end to work back from.\n\n"
            "One cure is to stop the game after n turns. Let **E[x, y, n]** be the chance that the mover wins, with x "
            "points against y, and n turns left.\n\n"
            "With no turns left, call the game a draw: E[x, y, 0] = 1/2."
        )
    else:
        text.markdown(_arithmetic(limited, turns))
    if turns == _TURNS[-1]:
        gap = abs(limited.value() - unlimited)
        text.markdown(
            f"The tables **converge**: this is within {gap:.5f} of {unlimited:.4f}, the chance with no limit. "
            f"But it took {turns} tables, and no number of them is exact. Cutting the cycle does better."
        )
    cells = [(*scores, limited.value(scores, turns_left=turns)) for scores in product(range(_TARGET), repeat=2)]
    table = pd.DataFrame(cells, columns=["own", "other", "chance"])
    so_far = pd.DataFrame({"turns": range(turns + 1), "chance": limited.values()[: turns + 1]})
    settings = f"Piglet to {_TARGET}, n = {turns}"
    left, right = picture.columns(2)
    with left:
        chart.show(charts.chance_table(table), Heading("The table E[x, y, n]", settings), table)
    with right:
        heading = Heading("The first player's chance", settings)
        chart.show(charts.approach(so_far, unlimited, max(turns, 10)), heading, so_far.assign(no_limit=unlimited))


def _arithmetic(limited: pig.HorizonSolution, turns: int) -> str:
    """Each plan for the first turn is to hold after so many heads."""

    def after_banking(points: int) -> str:
        return "1" if points == _TARGET else f"(1 − {limited.value((0, points), turns_left=turns - 1):.4f})"

    def worth(points: int) -> float:
        return 1 if points == _TARGET else 1 - limited.value((0, points), turns_left=turns - 1)

    lines = []
    for heads in range(1, _TARGET + 1):
        ways = 2**heads
        value = (worth(heads) + (ways - 1) * worth(0)) / ways
        terms = f"1/{ways} × {after_banking(heads)} + {ways - 1}/{ways} × {after_banking(0)}"
        lines.append(f"- hold at {heads}: {terms} ≈ {value:.4f}")
    return "\n".join(
        [
            f"**n = {turns}.** After this turn the other player moves, so banking k points from 0-0 is worth "
            f"1 − E[0, k, {turns - 1}], from the table for one turn fewer. Tails banks nothing.\n",
            *lines,
            f"\nE[0, 0, {turns}] is the best of these: **{limited.value(turns_left=turns):.4f}**.",
        ]
    )
