"""The sentences, tables and lesser charts of pages/sample_paths.py."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from engine import TooLarge, charts, pig
from engine.charts.pig_solo import MAX_THROWS
from engine.estimate import Estimate
from engine.numerics.arrays import Ints
from ui import layout, words
from ui.hosting import cached

from . import chart_tables, compare, lengths, scenarios, sidebar, takeaway
from .scenarios import Scenario
from .takeaway import Heading, Program

METHOD = r"""
Each game has its own random stream, made from the seed and the game's number. So it stays the same however many games
you ask for, and it is the same game on the Histogram page.

The bands are not simulated. With $q_n(s)$ the chance of score $s$ after $n$ turns,

$$
q_{n + 1}(s') = \sum_s q_n(s)\, P(\text{a turn from } s \text{ ends on } s')
$$

and a finished game stays at the target.
"""
_SAME_LUCK = (
    "The bold lines are game {}. Every scenario has the same luck in it: each turn draws the same random number, so "
    "under the same rules, a turn that busts on its way to one total busts on its way to any higher one."
)
_GAMES_NAMED = 3


class Games(NamedTuple):
    """Which games are played, and which of them is `followed`, counting from 1."""

    number: int
    seed: int
    followed: int


@contextmanager
def keeping_the_secret(is_revealed: bool) -> Iterator[None]:
    """Until the answer is revealed, a refusal to simulate must not name the mean."""
    try:
        yield
    except TooLarge:
        if is_revealed:
            raise
        raise TooLarge(sidebar.TOO_LONG_TO_SIMULATE) from None


def summary(paths: list[Ints]) -> pd.DataFrame:
    """A row for each game. A path has the score at the start, and after each turn."""
    rows = []
    for game, path in enumerate(paths, start=1):
        gains = np.diff(path)
        rows.append((game, len(gains), path[-1], np.count_nonzero(gains <= 0), gains.max()))
    return pd.DataFrame(rows, columns=["game", "turns", "final_score", "scoreless_turns", "best_turn"])


def finding(current: Scenario, turns: "pd.Series[int]", seed: int, exact_mean: float | None) -> str:
    """A class that is to guess has no `exact_mean` yet, and is not told the simulated one either."""
    played = f"Holding at {current.number:,}, {_took(turns, seed, has_mean=exact_mean is not None)}."
    if exact_mean is None:
        return f"{played} **What is the exact mean?**"
    return f"{played} The exact mean is **{words.number(exact_mean)}**."


def heading(shown: Collection[Scenario], games: Games) -> Heading:
    simulated = f"Simulated: {words.count(games.number, 'game')}, seed {games.seed}"
    return Heading("Sample paths", scenarios.in_common(shown), simulated)


def caption(turns: "pd.Series[int]", *, has_bands: bool) -> str:
    sentences = []
    if has_bands:
        sentences.append("The bands hold the middle 50% and 90% of all games (exact).")
    fewest, most = int(turns.min()), int(turns.max())
    if fewest < most:
        sentences.append(f"Fastest: {_games_of(turns, fewest)}. Slowest: {_games_of(turns, most)}.")
    return " ".join(sentences)


def program(current: Scenario, games: Games, heading: Heading) -> Program:
    code = f"""
        strategy = {current.python}
        paths = pig.score_paths(strategy, rules, games={games.number}, seed={games.seed})
        turns = [len(path) - 1 for path in paths]
        print(min(turns), max(turns), f"{{pig.turns_to_target(strategy, rules).mean:.2f}}")
        bands = pig.score_quantiles(strategy, rules, max(turns), charts.LEVELS)
        chart = charts.sample_paths(paths, rules.target, bands=bands, chosen={games.followed})
    """
    return Program(current.rules, code, heading)


def compared(shown: Mapping[str, Scenario], games: Games, *, is_revealed: bool) -> tuple[Heading, Program]:
    """Draw several scenarios' games. Returns the chart's heading, and the same in Python."""
    number, seed, followed = games

    def play(scenario: Scenario) -> list[Ints]:
        strategy = compare.strategy(scenario)
        with keeping_the_secret(is_revealed):
            return cached.solve("Playing the games", pig.score_paths, strategy, scenario.rules, games=number, seed=seed)

    played = compare.each(shown, play)
    shown = {name: shown[name] for name in played}
    turns = [summary(paths).turns for paths in played.values()]
    table = pd.DataFrame({"scenario": list(shown)})
    table[f"turns_in_game_{followed}"] = [each[followed - 1] for each in turns]
    if is_revealed:
        table["simulated_mean"] = [words.with_margin(Estimate.of(each, seed)) for each in turns]
        table["exact_mean"] = list(compare.each(shown, lengths.mean).values())

    targets = [scenario.rules.target for scenario in shown.values()]
    title = heading(shown.values(), games)
    picture = charts.paths_compared(played, targets, chosen=followed)
    takeaway.chart(picture, title, partial(chart_tables.paths_compared, played, targets))
    st.caption(_SAME_LUCK.format(followed))
    layout.table(table, "compared", formats={"exact_mean": "%.4f"}, download=False)
    code = f"""
        games = {{name: pig.score_paths(*each, games={number}, seed={seed}) for name, each in scenarios.items()}}
        for name, each in scenarios.items():
            print(name, f"{{pig.turns_to_target(*each).mean:.4f}}")
        chart = charts.paths_compared(games, {targets}, chosen={followed})
    """
    return title, Program(shown, code, title)


def throw_by_throw(current: Scenario, games: Games) -> None:
    """Draw the game that is followed."""
    throws = cached.call(pig.replay, compare.strategy(current), current.rules, game=games.followed - 1, seed=games.seed)
    settings = f"{scenarios.in_common([current])}, game {games.followed}"
    title = Heading("One game, throw by throw", settings, f"Simulated: seed {games.seed}")
    takeaway.chart(charts.throws(throws), title, throws.assign(throw_of_the_game=throws.index + 1))
    if len(throws) > MAX_THROWS:
        st.caption(f"The last {MAX_THROWS:,} of {len(throws):,} throws.")
    takeaway.folded_table(throws, label="Its throws, as a table")


def _took(turns: "pd.Series[int]", seed: int, *, has_mean: bool) -> str:
    games = len(turns)
    if turns.min() == turns.max():
        which = "every" if games > 1 else "this"
        return f"{which} game took **{words.count(turns[0], 'turn')}** (simulated, seed {seed})"
    spread = f"these {games} games took from **{turns.min():,} to {turns.max():,} turns**"
    if not has_mean:
        return f"{spread} (simulated, seed {seed})"
    mean = words.with_margin(Estimate.of(turns, seed))
    return f"{spread}, or {mean} on average (simulated, seed {seed}, 95% interval)"


def _games_of(turns: "pd.Series[int]", length: int) -> str:
    """The games that took so many turns, by number."""
    numbers = (np.flatnonzero(turns == length) + 1).tolist()
    if len(numbers) == 1:
        return f"game {numbers[0]}"
    if len(numbers) > _GAMES_NAMED:
        return f"game {numbers[0]} and {len(numbers) - 1} others"
    return f"games {words.listing(numbers)}"
