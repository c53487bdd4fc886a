"""The three views of a solved game of Coino."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import coino
from engine.charts import coino as charts
from engine.estimate import Estimate
from ui import chart, controls, guess, layout, words
from ui.hosting import cached
from ui.share import Heading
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
GAMES = Whole("games", 10_000, low=10, high=1_000_000)
_LEFT = Whole("left", COINS.default, low=1, high=COINS.high)
_POINTS = Whole("points", 0, low=0, high=TARGET.high - 1)
_WHOLE_MAP = Flag("whole", False)

SIZES = [*range(1, 30), *range(30, 100, 5), *range(100, 200, 10), *range(200, TARGET.high, 50)]
"""A slider's stops. The steps lengthen as it goes, so that small games are as easy to pick as large ones."""
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_LISTED = 4  # of tied choices


class Position(NamedTuple):
    solution: coino.Solution
    coins: int
    points: int

    def __str__(self) -> str:
        return f"{words.count(self.coins, 'coin')} and {self.points:,} of {words.count(self.solution.target, 'point')}"

    @property
    def chance(self) -> float:
        return self.solution.chance(self.coins, self.points)

    @property
    def chance_in_words(self) -> str:
        """As a percentage, or as long odds when that would be unreadable."""
        digits = self.solution.log10_chance(self.coins, self.points)
        if digits > -6:
            return words.percent(self.chance)
        power = math.floor(round(-digits, 2))
        leading = 10 ** (-digits - power)
        return f"1 in {leading:.1f} × 10{str(power).translate(_SUPERSCRIPTS)}"


View = Callable[[Position, DeltaGenerator], None]
"""Puts its answer in the place that it is given, and then draws its chart."""


def position_in(solution: coino.Solution) -> Position:
    with st.container(horizontal=True, wrap=False, gap="medium"):
        coins = _LEFT.but(default=solution.coins, high=solution.coins).slider("Coins left")
        points = _POINTS.but(high=solution.target - 1).slider("Points so far")
    return Position(solution, coins, points)


def strategy(position: Position, answer: DeltaGenerator) -> None:
    solution, coins, points = position
    with answer:
        if _how_many(position).is_asked():
            return
        _advise(position, solution.advise(coins, points))
    picture = st.container(gap="xxsmall")
    first = _first_points_of_interest(solution)
    if first and _WHOLE_MAP.toggle("Show every score"):
        first = 0
    plan, _ = cached.call(_flip_map, solution, first)
    table = partial(_positions, solution, first)
    heading = Heading("How many coins to flip", f"Coino, to {solution.target:,}")
    with picture:
        chart.show(charts.flip_map(plan, coins, points), heading, table, is_main=True, can_be_guessed=True)
        here = "is outlined" if points >= first else "lies to the left of this map"
        cropped = f" Below {first:,} points the advice is the same as at the left edge." if first else ""
        st.caption(f"Your position {here}, and a tie shows the fewest coins.{cropped}")
    layout.folded_table(table, {"win_probability": "%.6g"})


def choices(position: Position, answer: DeltaGenerator) -> None:
    flips = position.solution.advise(position.coins, position.points)
    with answer:
        if _how_many(position).is_asked():
            return
        guessed = _advise(position, flips)
    frame = coino.flips_frame(flips)
    heading = Heading("The chance after each choice", f"Coino, with {position}")
    chart.show(charts.choice_bars(frame, guessed), heading, frame, is_main=True, can_be_guessed=True)
    st.caption("Your chance if you flip so many now, and play your best afterwards.")
    layout.folded_table(frame, {"win_probability": "%.6g", "share_of_best": "percent", "cost": "%.3g"})


def simulation(position: Position, answer: DeltaGenerator) -> None:
    solution, coins, points = position
    asked = f"With {position}, **how often does best play win?**"
    question = guess.of_a_chance(asked, about=None)
    games, seed = GAMES.get(), controls.SEED.get()
    with answer:
        if question.is_asked():
            return
        estimate, running, _ = cached.solve("Simulating", _simulate, solution, games, seed, coins=coins, points=points)
        sentences = [f"With {position}, your exact chance of winning is **{position.chance_in_words}**."]
        if (guessed := question.made()) is not None:
            sentences.append(guess.beside_a_chance(guessed, position.chance))
        sentences.append(f"Best play won {running.wins.iloc[-1]:,} of {games:,} simulated games (seed {seed}).")
        layout.finding(" ".join(sentences))
    plot = charts.convergence(running, position.chance)
    table = plot.tables["running"]
    note = f"Exact, and {games:,} simulated games, seed {seed}"
    chart.show(
        plot,
        Heading("The share of games won", f"Coino, with {position}", note),
        table,
        is_main=True,
        can_be_guessed=True,
    )
    agrees = abs(estimate.mean - position.chance) <= estimate.margin
    verdict = "inside it" if agrees else "outside it, as happens about one time in twenty"
    st.caption(
        f"The band is the simulation's 95% interval, which ends at {words.with_margin(estimate, as_percent=True)}. "
        f"The exact chance is {verdict}."
    )
    layout.folded_table(table, dict.fromkeys(("share_won", "low", "high", "exact"), "percent"))


def _how_many(position: Position) -> guess.Number:
    asked = f"With {position}, **how many would you flip?**"
    return guess.Number(asked, "Coins to flip", low=1, high=position.coins, about=None)


def _advise(position: Position, flips: tuple[coino.Flip, ...]) -> int | None:
    """Say what to do, beside the visitor's guess or else the next best choice. Returns the guess."""
    guessed = _how_many(position).made()
    best = [flip.coins for flip in flips if flip.is_best]
    advice = words.listing(best, "or")
    if len(best) > _MOST_LISTED:
        advice = f"{best[0]}, or any of {len(best) - 1} tied choices"
    sentence = f"With {position}, **flip {advice}**. Your exact chance of winning is **{position.chance_in_words}**."
    shares = {flip.coins: words.percent(flip.share_of_best, 1) for flip in flips if not flip.is_best}
    if guessed in best:
        sentence += f" You guessed **{guessed}**, which is right."
    elif guessed is not None:
        sentence += f" You guessed **{guessed}**, which keeps {shares[int(guessed)]} of that chance."
    elif shares:
        runner_up = next(iter(shares))
        sentence += f" The next best, flipping {runner_up}, keeps {shares[runner_up]} of that chance."
    layout.finding(sentence)
    return None if guessed is None else int(guessed)


def _positions(solution: coino.Solution, first: int) -> pd.DataFrame:
    """Those from so many points on, with the start of the game first."""
    positions = solution.frame()
    return positions[positions.points >= first].sort_values("coins", ascending=False, kind="stable")


# The cache's key keeps a solution alive. The next two functions return it too, so that the cache counts its bytes.


def _flip_map(solution: coino.Solution, first: int) -> tuple[charts.FlipMap, coino.Solution]:
    positions = solution.frame()
    return charts.FlipMap.of(positions[positions.points >= first]), solution


def _simulate(
    solution: coino.Solution, games: int, seed: int, **options: Any
) -> tuple[Estimate, pd.DataFrame, coino.Solution]:
    played = coino.simulate(solution, games=games, seed=seed, **options)
    return played.estimate, charts.running_share(played.results, seed), solution


def _first_points_of_interest(solution: coino.Solution) -> int:
    """Far from the target the plan stops changing, so a large map can start where it does change."""
    plan = solution.plan
    changes = np.flatnonzero((plan[:, 1:] != plan[:, :-1]).any(axis=0))
    changing = solution.target - int(changes[0]) if len(changes) else 0
    with_a_margin = changing + changing // 5
    first = solution.target - max(with_a_margin, charts.MAX_NUMBERED - 2)
    is_worth_cropping = first > solution.target // 3
    return first if is_worth_cropping else 0
