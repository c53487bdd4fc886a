"""Coino's charts."""

from typing import NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from ..estimate import Estimate
from ..numerics.arrays import Bools
from . import axes, keys
from .common import Chart, runs
from .plot import Plot, Table

MAX_NUMBERED = 22  # a map with no more rows and columns than this has a number in each cell
_TITLE = "Coins to flip"
_MOST_IN_KEY = 4
_HEIGHT = 280
_DIGIT_WIDTH = 0.6  # as a share of the font's size
_TINY = 1e-6  # a smaller chance is drawn as a share of the best one


class FlipMap(NamedTuple):
    """How many to flip, for a rectangle of `Solution.frame()`. A large one has a row of `cells` for each run."""

    cells: pd.DataFrame
    points: range
    coins: int

    @classmethod
    def of(cls, positions: pd.DataFrame) -> "FlipMap":
        points = range(int(positions.points.min()), int(positions.points.max()) + 1)
        coins = int(positions.coins.max())
        if _is_numbered(points, coins):
            return cls(positions.assign(points_last=positions.points), points, coins)
        return cls(_merged(positions, points.start), points, coins)


def flip_map(plan: FlipMap, coins: int, points: int) -> Plot:
    """The map, with one position outlined if it lies there."""
    places = [(coins, points, points)] if points in plan.points else []
    here = pd.DataFrame(places, columns=["coins", "points", "points_last"], dtype=int)
    options = {"flips": _some_of(plan.cells.flip), "has_ties": bool(plan.cells.best_choices.max() > 1)}
    return Plot(_flip_map, cells=plan.cells, here=here, points=plan.points, coins=plan.coins, **options)


def _flip_map(cells: Table, here: Table, points: range, coins: int, flips: tuple[int, ...], has_ties: bool) -> Chart:
    is_numbered = _is_numbered(points, coins)
    first, last = points[0], points[-1]
    x = alt.X("left:Q", title="Points", scale=_spanning(first, last), axis=_whole_axis(first, last))
    y = alt.Y("low:Q", title="Coins left", scale=_spanning(1, coins), axis=_whole_axis(1, coins))
    edges = x, y, alt.X2("right:Q"), alt.Y2("high:Q")
    middle = alt.X("points:Q"), alt.Y("coins:Q")
    tooltip = [
        alt.Tooltip("coins:Q", title="Coins left"),
        alt.Tooltip("span:N", title="Points"),
        alt.Tooltip("flip:Q", title="Flip"),
        alt.Tooltip("best_choices:Q", title="Equally good choices"),
    ]
    if is_numbered:
        tooltip.append(alt.Tooltip("win_probability:Q", title="Chance of winning", format=".4~p"))
    boxes = _with_edges(cells).encode(tooltip=tooltip)
    boxes = boxes.transform_calculate(
        span="datum.points + (datum.points_last > datum.points ? ' to ' + datum.points_last : '')",
        label="datum.flip + (datum.best_choices > 1 ? '*' : '')",
    )
    ties = boxes.transform_filter("datum.best_choices > 1").transform_calculate(note="'Tied'")

    shades = keys.shades("flip", alt.Scale(domain=[1, max(flips[-1], 2)]), flips, title=_TITLE)
    layers = [boxes.mark_rect(aria=False).encode(*edges, shades)]
    if has_ties:  # without a number, the shade must show through
        tied = ties.mark_rect(opacity=1 if is_numbered else 0.6, aria=False)
        layers.append(tied.encode(*edges, keys.fills("note", ["Tied"])))
    if is_numbered:
        letters = len(f"{flips[-1]}*" if has_ties else f"{flips[-1]}")
        size = alt.ExprRef(f"min(12, height / {coins}, width / {len(points)} / {_DIGIT_WIDTH * letters:.1f})")
        untied = boxes.transform_filter("datum.best_choices == 1").mark_text(fontSize=size)
        layers.append(untied.encode(*middle, alt.Text("label:N"), keys.ink("flip")))
        layers.append(ties.mark_text(fontSize=size, color="black").encode(*middle, alt.Text("label:N")))
        marker = _with_edges(here).mark_rect(filled=False, strokeWidth=3.5).encode(*edges)
    else:
        marker = alt.Chart(here).mark_point(size=140, strokeWidth=3.5, opacity=1).encode(*middle)
    return alt.layer(*layers, keys.coloured(marker, "You", "stroke")).properties(height=_HEIGHT)


def choice_bars(choices: pd.DataFrame, guess: int | None = None) -> Plot:
    """The chance of winning after each number flipped, as a share of the best one's where it is too small to plot."""
    verdicts = np.select([choices.is_best, choices.flip == guess], ["Best", "Your guess"], "Worse")
    options = {"is_tiny": bool(choices.win_probability.max() < _TINY), "has_guess": "Your guess" in verdicts}
    return Plot(_choice_bars, bars=choices.assign(verdict=verdicts), **options)


def _choice_bars(bars: Table, is_tiny: bool, has_guess: bool) -> Chart:
    field, title = "win_probability", "Chance of winning"
    if is_tiny:
        field, title = "share_of_best", "Share of the best chance"
    names = ["Best", "Worse", "Your guess"] if has_guess else ["Best", "Worse"]
    return (
        alt.Chart(bars, height=_HEIGHT)
        .transform_calculate(left="datum.flip - 0.4", right="datum.flip + 0.4")
        .mark_rect()
        .encode(
            alt.X("left:Q", title=_TITLE, scale=alt.Scale(nice=False, zero=False), axis=axes.counts(grid=False)),
            alt.Y(f"{field}:Q", title=title, axis=axes.chances(), scale=alt.Scale(zero=True, nice=True)),
            keys.colours("verdict", names),
            x2=alt.X2("right:Q"),
            y2=alt.Y2Datum(0),
            tooltip=[
                alt.Tooltip("flip:Q", title="Flip"),
                alt.Tooltip("win_probability:Q", title="Chance of winning", format=".6~g"),
                alt.Tooltip("share_of_best:Q", title="Share of the best", format=".2%"),
            ],
        )
    )


def running_share(won: Bools, seed: int) -> pd.DataFrame:
    """The share won so far, with its 95% interval, at up to 200 points of a simulation."""
    games = np.unique(np.geomspace(min(10, len(won)), len(won), 200).round().astype(int))
    wins = np.cumsum(won, dtype=np.int32)[games - 1]
    margin = np.array(
        [Estimate.of_share(w, g, seed).margin for w, g in zip(wins.tolist(), games.tolist(), strict=True)]
    )
    share = wins / games
    bounds = {"low": np.maximum(share - margin, 0), "high": np.minimum(share + margin, 1)}
    return pd.DataFrame({"games": games, "wins": wins, "share_won": share, **bounds})


def convergence(running: pd.DataFrame, exact: float) -> Plot:
    """The frame from `running_share`, beside the `exact` chance."""
    games = int(running.games.iloc[0]), int(running.games.iloc[-1])
    return Plot(_convergence, running=running.assign(exact=exact), games=games)


def _convergence(running: Table, games: tuple[int, int]) -> Chart:
    colour = keys.colours("line", ["Exact", "Simulated"])
    scale, ticks = axes.logarithmic(games)
    across = alt.X("games:Q", title="Games played", scale=scale, axis=axes.counts(values=ticks))

    def up(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title="Share won", axis=axes.chances(), scale=alt.Scale(zero=False, nice=True))

    tooltip = [
        alt.Tooltip("games:Q", title="Games", format=","),
        alt.Tooltip("wins:Q", title="Won", format=","),
        alt.Tooltip("share_won:Q", title="Share", format=".3%"),
    ]
    simulated = alt.Chart(running).transform_calculate(line="'Simulated'").encode(across, colour, tooltip=tooltip)
    level = alt.Chart(running).transform_filter(f"datum.games == {games[0]}").transform_calculate(line="'Exact'")
    exactly = alt.Tooltip("exact:Q", title="Exact", format=".3%")
    return alt.layer(
        simulated.mark_area(opacity=0.25).encode(up("low"), y2=alt.Y2("high:Q")),
        simulated.mark_line().encode(up("share_won")),
        level.mark_rule(strokeWidth=2).encode(up("exact"), colour, tooltip=exactly),
    ).properties(height=_HEIGHT)


def _is_numbered(points: range, coins: int) -> bool:
    return max(len(points), coins) <= MAX_NUMBERED


def _merged(positions: pd.DataFrame, first: int) -> pd.DataFrame:
    """One rectangle for each run of points with the same advice."""
    most = int(positions.coins.max())
    advice = positions.flip.to_numpy(np.int64) * (most + 1) + positions.best_choices.to_numpy()
    merged = runs(advice.reshape(most, -1), "coins", "points", "advice")
    flip, best_choices = np.divmod(merged.pop("advice"), most + 1)
    return merged.assign(
        coins=merged.coins + 1,
        points=merged.points + first,
        points_last=merged.points_last + first,
        flip=flip,
        best_choices=best_choices,
    )


def _with_edges(cells: Table) -> Chart:
    return alt.Chart(cells).transform_calculate(
        left="datum.points - 0.5", right="datum.points_last + 0.5", low="datum.coins - 0.5", high="datum.coins + 0.5"
    )


def _spanning(first: int, last: int) -> alt.Scale:
    return alt.Scale(domain=[first - 0.5, last + 0.5], nice=False, zero=False)


def _whole_axis(first: int, last: int) -> alt.Axis:
    """Few enough cells have a label each."""
    if last - first < MAX_NUMBERED:
        return axes.counts(values=list(range(first, last + 1)), grid=False)
    return axes.counts(grid=False)


def _some_of(flips: pd.Series) -> tuple[int, ...]:
    """Numbers for the key that are on the map, from the least to the most."""
    drawn = np.unique(flips)
    places = np.linspace(0, len(drawn) - 1, _MOST_IN_KEY).round().astype(int)
    return tuple(np.unique(drawn[places]).tolist())
