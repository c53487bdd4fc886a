"""Where a table that has been marked is wrong."""

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import Chart, every_few, runs
from .pig_maps import MAX_HEATMAP_SIDE, RollMap, roll_map_plot
from .plot import Plot, Table

MAX_CELLS = 5_000
_HEIGHT = 300
_SHADES_IN_KEY = (0, 0.5, 1)  # as shares of the largest


def wrong_moves_plot(best: RollMap, wrong: pd.DataFrame) -> Plot:
    """The map of optimal play, with the `wrong` cells of a mark's `frame()` over it and a ring on the worst."""
    wrong = wrong.nlargest(MAX_CELLS, "error")
    scores, totals = wrong.score.to_numpy(dtype=int), wrong.turn_total.to_numpy(dtype=int)
    is_wrong = np.zeros((scores.max(initial=0) + 1, totals.max(initial=0) + 1), dtype=bool)
    is_wrong[scores, totals] = True
    stretches = runs(is_wrong, "score", "turn_total", "move")
    worst = (int(scores[0]), int(totals[0])) if len(wrong) else None
    return roll_map_plot(best, worst, wrong=stretches[stretches.move])


def largest_errors(wrong: pd.DataFrame, target: int) -> pd.DataFrame:
    """The size of the largest `error` in each block of scores that has one."""
    step = every_few(target, MAX_HEATMAP_SIDE)
    corners = [wrong[name].astype(int) // step * step for name in ("score", "opponent")]
    blocks = wrong.error.abs().groupby(corners).max().reset_index()
    lasts = {f"{name}_last": np.minimum(blocks[name] + step, target) - 1 for name in ("score", "opponent")}
    return blocks.assign(**lasts)[["score", "score_last", "opponent", "opponent_last", "error"]]


def wrong_values_plot(blocks: pd.DataFrame, target: int) -> Plot:
    """A heatmap of the `largest_errors`."""
    return Plot(_wrong_values, blocks=blocks, target=target, largest=float(f"{blocks.error.max():.2g}"))


def _wrong_values(blocks: Table, target: int, largest: float) -> Chart:
    scale = alt.Scale(domain=[-0.5, target - 0.5], nice=False)
    edges = alt.Chart(blocks).transform_calculate(
        left="datum.score - 0.5",
        right="datum.score_last + 0.5",
        bottom="datum.opponent - 0.5",
        top="datum.opponent_last + 0.5",
    )
    samples = [float(f"{share * largest:.3g}") for share in _SHADES_IN_KEY]
    cells = edges.mark_rect(aria=False).encode(
        alt.X("left:Q", title="Your score", axis=axes.counts(grid=False), scale=scale),
        alt.Y("bottom:Q", title="Opponent's score", axis=axes.counts(grid=False, tickCount=6), scale=scale),
        keys.shades("error", alt.Scale(domain=[0, largest], clamp=True), samples),
        x2=alt.X2("right:Q"),
        y2=alt.Y2("top:Q"),
        tooltip=[
            alt.Tooltip("score:Q", title="from score"),
            alt.Tooltip("opponent:Q", title="from opponent"),
            alt.Tooltip("error:Q", title="largest error", format=".2~g"),
        ],
    )
    return alt.layer(cells).properties(height=_HEIGHT)
