"""The charts of one game of Pig: its chances move by move, and its length among all games."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from . import axes, keys
from .common import CHANCE, Chart
from .plot import Plot, Table

_HEIGHT = 210


def game_so_far_plot(table: pd.DataFrame, players: Sequence[str], note: str) -> Plot:
    """`table` has step, what, player, chance, and the cost of any mistake that this player made at that step."""
    return Plot(_game_so_far, steps=table, players=tuple(players), note=note)


def _game_so_far(steps: Table, players: tuple[str, ...], note: str) -> Chart:
    base = alt.Chart(steps).encode(
        alt.X("step:Q", title="Move", axis=axes.counts(), scale=alt.Scale(nice=True, zero=False)),
        alt.Y("chance:Q", title=f"Chance of winning ({note})", axis=axes.chances(), scale=alt.Scale(domain=[0, 1])),
        keys.colours("player", players),
        tooltip=["what:N", "player:N", alt.Tooltip("chance:Q", format=".2%"), alt.Tooltip("cost:Q", format=".2%")],
    )
    lines = base.mark_line(point=alt.OverlayMarkDef(size=12, aria=False))
    mistakes = base.transform_filter("datum.cost > 0").mark_point(shape="diamond", filled=True, size=170, opacity=1)
    return (lines + mistakes).properties(height=_HEIGHT)


def among_all_games_plot(bars: pd.DataFrame, turns: int) -> Plot:
    """The exact `bars` of `pig_lengths.binned`, with a line at the `turns` that one game took."""
    return Plot(_among_all_games, bars=bars, yours=pd.DataFrame({"turns": [turns], "kind": "You"}))


def _among_all_games(bars: Table, yours: Table) -> Chart:
    def across(field: str) -> alt.X:
        return alt.X(f"{field}:Q", title="Turns", axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))

    colour = keys.colours("kind", ["Optimal play", "You"])
    columns = (
        alt.Chart(bars)
        .transform_calculate(kind="'Optimal play'", left="datum.turns - 0.45", right="datum.last + 0.45")
        .mark_rect(opacity=0.7)
        .encode(
            across("left"),
            alt.X2("right"),
            alt.Y("exact:Q", title="Share of games", axis=axes.chances()),
            alt.Y2Datum(0),
            colour,
            tooltip=[alt.Tooltip("turns:Q"), alt.Tooltip("exact:Q", format=CHANCE)],
        )
    )
    line = alt.Chart(yours).mark_rule(strokeWidth=3).encode(across("turns"), colour)
    return (columns + line).properties(height=_HEIGHT)
