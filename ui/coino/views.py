"""The three views of a solved game of Coino."""

import math
from typing import Any

import numpy as np
import streamlit as st

from engine import coino
from engine.charts import coino as charts
from ui import controls, layout, words
from ui.hosting import cached
from ui.state.parameters import Flag, Whole

METHOD = r"""
Let $V(c, n)$ be the chance of winning with $c$ coins left and $n$ points still needed. It is 1 once $n \le 0$, and
otherwise 0 when $c = 0$. Flipping $k$ coins shows $j$ heads, or equally $j$ tails, with chance
$B(k, j) = \binom{k}{j} 2^{-k}$, so

$$
V(c, n) = \max_{1 \le k \le c} \Big[ \sum_{j > k/2} B(k, j)\, V(c, n - j)
+ \sum_{j \ge k/2} B(k, j)\, V(c - j, n) \Big].
$$

Every flip gains points or loses coins, so no position comes back and one pass fills the table. The binomials come
from Pascal's triangle, halved at each row, so they cannot overflow. Each chance carries its own exponent, so even the
remotest keeps all its digits.

Choices within a relative $10^{-12}$ count as tied. That includes all the safe ways to finish a game that is as
good as won. The simulation flips each coin separately and shares only the plan with the solver.
"""

COINS = Whole("coins", 5, low=1, high=200)
TARGET = Whole("target", 10, low=1, high=2_000)
_LEFT = Whole("left", COINS.default, low=1, high=COINS.high)
_POINTS = Whole("points", 0, low=0, high=TARGET.high - 1)
_WHOLE_MAP = Flag("whole", False)
_GAMES = Whole("games", 10_000, low=10, high=1_000_000)

SIZES = [*range(1, 30), *range(30, 100, 5), *range(100, 200, 10), *range(200, TARGET.high, 50)]
"""A slider's stops. The steps lengthen as it goes, so that small games are as easy to pick as large ones."""
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def chance(solution: coino.Solution, coins: int, points: int) -> str:
    """A chance as a percentage, or as long odds when that would be unreadable."""
    digits = solution.log10_chance(coins, points)
    if digits > -6:
        return words.percent(solution.chance(coins, points))
    power = math.floor(round(-digits, 2))
    leading = 10 ** (-digits - power)
    return f"1 in {leading:.1f} × 10{str(power).translate(_SUPERSCRIPTS)}"


def strategy(solution: coino.Solution) -> None:
    coins, points = _position(solution)
    if not _advise(solution, coins, points):
        return
    first = _first_points_of_interest(solution)
    if first and _WHOLE_MAP.toggle("Show every score"):
        first = 0
    positions = solution.frame()
    positions = positions[positions.points >= first]
    layout.chart(charts.flip_map(positions, coins, points))
    here = "is marked in red" if points >= first else "lies to the left of this map"
    cropped = f" Below {first:,} points the advice is the same as at the left edge." if first else ""
    st.caption(f"Exact. Your position {here}, and a tie shows the fewest coins.{cropped}")
    start_first = positions.sort_values("coins", ascending=False, kind="stable")
    layout.table(start_first, "coino-plan", formats={"win_probability": "%.6g"})


def choices(solution: coino.Solution) -> None:
    coins, points = _position(solution)
    if not _advise(solution, coins, points):
        return
    frame = coino.flips_frame(solution.advise(coins, points))
    layout.chart(charts.choice_bars(frame))
    st.caption("Exact: the chance of winning if you flip so many now, and play your best afterwards.")
    layout.table(
        frame, "coino-choices", formats={"win_probability": "%.6g", "share_of_best": "percent", "cost": "%.3g"}
    )


def simulation(solution: coino.Solution) -> None:
    coins, points = _position(solution)
    left, right = st.columns(2)
    with left:
        games = _GAMES.scale("Games")
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        seed = controls.seed()
    played, _ = cached.solve("Simulating", _simulate, solution, coins=coins, points=points, games=games, seed=seed)
    sentence = (
        f"From {_described(solution, coins, points)}, "
        f"best play won **{np.count_nonzero(played.results):,} of {words.count(games, 'game')}**."
    )
    figures = [layout.Figure.simulated("Share won", played.estimate, as_percent=True)]
    exact = solution.chance(coins, points) if controls.is_revealed() else None
    if exact is not None:
        agrees = abs(played.estimate.mean - exact) <= played.estimate.margin
        verdict = "inside" if agrees else "outside, as happens about one time in twenty,"
        sentence += f" The exact chance is {verdict} the simulation's 95% interval."
        figures.insert(0, layout.Figure("Chance of winning", chance(solution, coins, points)))
    layout.finding(sentence)
    layout.figures(*figures)
    running = charts.running_share(played.results, seed)
    layout.chart(charts.convergence(running, exact))
    drawn = running if exact is None else running.assign(exact=exact)
    layout.table(drawn, "coino-simulation", formats=dict.fromkeys(("share_won", "low", "high", "exact"), "percent"))


def _simulate(solution: coino.Solution, **options: Any) -> tuple[coino.Simulation, coino.Solution]:
    """The cache's key keeps the solution alive. Returning it too makes the cache count its bytes."""
    return coino.simulate(solution, **options), solution


def _position(solution: coino.Solution) -> tuple[int, int]:
    left, right = st.columns(2)
    with left:
        coins = _LEFT.but(default=solution.coins, high=solution.coins).slider("Coins left")
    with right:
        points = _POINTS.but(high=solution.target - 1).slider("Points so far")
    return coins, points


def _described(solution: coino.Solution, coins: int, points: int) -> str:
    return f"{words.count(coins, 'coin')} and {points:,} of {words.count(solution.target, 'point')}"


def _advise(solution: coino.Solution, coins: int, points: int) -> bool:
    """Say what to do in a position, unless the visitor is to guess first. Returns whether it did."""
    if not controls.is_revealed():
        layout.finding(f"With {_described(solution, coins, points)}, how many would you flip? What is your chance?")
        return False
    flips = solution.advise(coins, points)
    best = [flip.coins for flip in flips if flip.is_best]
    others = [flip for flip in flips if not flip.is_best]
    advice = words.listing(best, "or") if len(best) <= 4 else f"{best[0]}, or any of {len(best) - 1} tied choices"
    runner_up = ""
    if others:
        share = words.percent(others[0].share_of_best, 1)
        runner_up = f" The next best, flipping {others[0].coins}, keeps {share} of that chance."
    layout.finding(
        f"With {_described(solution, coins, points)}, "
        f"**flip {advice}**. Your exact chance of winning is **{chance(solution, coins, points)}**.{runner_up}"
    )
    return True


def _first_points_of_interest(solution: coino.Solution) -> int:
    """Far from the target the plan stops changing, so a large map can start where it does change."""
    plan = solution.plan
    changes = np.flatnonzero((plan[:, 1:] != plan[:, :-1]).any(axis=0))
    changing = solution.target - int(changes[0]) if len(changes) else 0
    with_a_margin = changing + changing // 5
    first = solution.target - max(with_a_margin, charts.MAX_NUMBERED - 2)
    is_worth_cropping = first > solution.target // 3
    return first if is_worth_cropping else 0
