"""Coino's charts."""

import altair as alt
import numpy as np
import pandas as pd

from ..estimate import Estimate
from ..numerics.arrays import Bools
from . import axes, keys
from .common import BLUE, GREY, HEIGHT, ORANGE, RED, Chart, runs

MAX_NUMBERED = 22  # a map with no more rows and columns than this has a number in each cell
_TITLE = "Coins to flip"
_MOST_IN_KEY = 4


def flip_map(positions: pd.DataFrame, coins: int, points: int) -> Chart:
    """How many to flip, for a rectangle of `Solution.frame()`, with one position outlined if it lies there."""
    first, last, most = int(positions.points.min()), int(positions.points.max()), int(positions.coins.max())
    is_numbered = max(last - first + 1, most) <= MAX_NUMBERED
    cells = positions.assign(points_last=positions.points) if is_numbered else _merged(positions, first)
    cells = _with_edges(cells).assign(
        span=[
            f"{low}" if low == high else f"{low} to {high}"
            for low, high in zip(cells.points, cells.points_last, strict=True)
        ],
        label=[
            f"{flip}*" if ties > 1 else f"{flip}" for flip, ties in zip(cells.flip, cells.best_choices, strict=True)
        ],
    )
    x = alt.X("left:Q", title="Points", scale=_spanning(first, last), axis=_whole_axis(first, last))
    y = alt.Y("low:Q", title="Coins left", scale=_spanning(1, most), axis=_whole_axis(1, most))
    tooltip = [
        alt.Tooltip("coins:Q", title="Coins left"),
        alt.Tooltip("span:N", title="Points"),
        alt.Tooltip("flip:Q", title="Flip"),
        alt.Tooltip("best_choices:Q", title="Equally good choices"),
        *([alt.Tooltip("win_probability:Q", title="Chance of winning", format=".4~p")] if is_numbered else []),
    ]
    top = max(int(cells.flip.max()), 2)
    shade = alt.Scale(domain=[1, top], range=["#d9ecf8", "#0b4f7c"], interpolate="lab")
    fill = keys.shades("flip", shade, _some_of(cells.flip), title=_TITLE)
    box = alt.Chart(cells).encode(x, y, x2="right", y2="high", tooltip=tooltip)
    layers = [box.mark_rect().encode(fill)]
    if (is_tied := cells.best_choices > 1).any():
        ties = alt.Chart(cells[is_tied].assign(note="Tied"))
        tied_fill = keys.colours("note", {"Tied": ORANGE})
        layers.append(ties.mark_rect(opacity=0.6).encode(x, y, tied_fill, x2="right", y2="high", tooltip=tooltip))
    if is_numbered:
        ink = alt.when(alt.datum.flip > (top + 1) / 2).then(alt.value("white")).otherwise(alt.value("#1a1a1a"))
        # A digit is about 0.6 as wide as it is high.
        fitting = f"width / {last - first + 1} / {0.6 * cells.label.str.len().max():.1f}"
        numbers = alt.Chart(cells).mark_text(fontSize=alt.ExprRef(f"min(12, {fitting})"))
        layers.append(numbers.encode(x="points:Q", y="coins:Q", text="label:N", color=ink, tooltip=tooltip))
    if points >= first:
        here = alt.Chart(_with_edges(pd.DataFrame({"coins": [coins], "points": [points], "points_last": [points]})))
        outline = here.mark_rect(fill=None, stroke=RED, strokeWidth=3).encode(x, y, x2="right", y2="high")
        ring = here.mark_point(color=RED, size=140, strokeWidth=3, opacity=1).encode(x="points:Q", y="coins:Q")
        layers.append(outline if is_numbered else ring)
    room_for_numbers = 10 * most if is_numbered else 0
    return alt.layer(*layers).resolve_scale(color="independent").properties(height=HEIGHT + 80 + room_for_numbers)


def choice_bars(choices: pd.DataFrame) -> Chart:
    """The chance of winning after each number flipped, as a share of the best one's where it is too small to plot."""
    is_tiny = choices.win_probability.max() < 1e-6
    field, title = (
        ("share_of_best", "Share of the best chance") if is_tiny else ("win_probability", "Chance of winning")
    )
    bars = choices.assign(
        verdict=np.where(choices.is_best, "Best", "Worse"), left=choices.flip - 0.4, right=choices.flip + 0.4, floor=0
    )
    return (
        alt.Chart(bars, height=HEIGHT)
        .mark_rect()
        .encode(
            alt.X("left:Q", title=_TITLE, scale=_spanning(1, len(bars)), axis=_whole_axis(1, len(bars))),
            alt.Y(f"{field}:Q", title=title, axis=axes.chances(), scale=axes.up_to_chances(bars[field])),
            keys.colours("verdict", {"Best": BLUE, "Worse": GREY}),
            x2="right",
            y2="floor",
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


def convergence(running: pd.DataFrame, exact: float | None) -> Chart:
    """The frame from `running_share`, beside the `exact` chance if that is given."""
    lines = {"Simulated, with its 95% interval": ORANGE} | ({} if exact is None else {"Exact": BLUE})
    palette = keys.colours("line", lines)
    games, ticks = axes.logarithmic(running.games)
    shares = axes.around_chances(running.low, running.high, [] if exact is None else exact)
    x = alt.X("games:Q", title="Games played", scale=games, axis=axes.counts(values=ticks))
    y = alt.Y("share_won:Q", title="Share won", axis=axes.chances(), scale=shares)
    tooltip = [
        alt.Tooltip("games:Q", title="Games", format=","),
        alt.Tooltip("wins:Q", title="Won", format=","),
        alt.Tooltip("share_won:Q", title="Share", format=".3%"),
    ]
    simulated = alt.Chart(running.assign(line="Simulated, with its 95% interval")).encode(x, tooltip=tooltip)
    level = alt.Chart(pd.DataFrame({"share_won": [exact], "line": ["Exact"]}).dropna())
    return alt.layer(
        simulated.mark_area(opacity=0.2, color=ORANGE).encode(alt.Y("low:Q", title="Share won"), y2="high"),
        simulated.mark_line().encode(y, palette),
        level.mark_rule(strokeWidth=2).encode(
            y, palette, tooltip=[alt.Tooltip("share_won:Q", title="Exact", format=".3%")]
        ),
    ).properties(height=HEIGHT)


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


def _with_edges(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.assign(
        left=cells.points - 0.5, right=cells.points_last + 0.5, low=cells.coins - 0.5, high=cells.coins + 0.5
    )


def _spanning(first: int, last: int) -> alt.Scale:
    return alt.Scale(domain=[first - 0.5, last + 0.5], nice=False, zero=False)


def _whole_axis(first: int, last: int) -> alt.Axis:
    """Few enough cells or bars have a label each."""
    if last - first < MAX_NUMBERED:
        return axes.counts(values=list(range(first, last + 1)), grid=False)
    return axes.counts(grid=False)


def _some_of(flips: pd.Series) -> list[float]:
    """Numbers for the key that are on the map, from the least to the most."""
    drawn = np.unique(flips)
    places = np.linspace(0, len(drawn) - 1, _MOST_IN_KEY).round().astype(int)
    return list(np.unique(drawn[places]).tolist())
