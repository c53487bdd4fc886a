"""The charts of House Rules and Check My Answer."""

import altair as alt
import numpy as np
import pandas as pd

from ..pig import Die, Effect, Outcome
from . import axes, keys, wrapping
from .common import Chart
from .plot import Plot, Table

_VERDICTS = ("Yours", "Does not fit", "Fits")


def outcome_chances(die: Die) -> pd.DataFrame:
    """A row for each `outcome` of one throw, with its `effect` and its `chance`."""
    rows = [(outcome_label(outcome), outcome.effect.title(), float(outcome.weight)) for outcome in die.outcomes]
    return pd.DataFrame(rows, columns=["outcome", "effect", "chance"])


def outcomes(die: Die) -> Chart:
    """The chance of each outcome of one throw."""
    table = outcome_chances(die)
    effects = [effect.title() for effect in Effect if die.chance(effect)]
    bars = (
        alt.Chart(table)
        .mark_bar()
        .encode(
            alt.X("outcome:N", title=None, sort=None, axis=axes.columns(labelOverlap="greedy")),
            alt.Y("chance:Q", title="Chance", axis=axes.chances(), scale=axes.up_to_chances(table.chance)),
            keys.colours("effect", effects),
            tooltip=["outcome:N", alt.Tooltip("chance:Q", format=".3%")],
        )
    )
    return alt.layer(bars).properties(height=200)


def outcome_label(outcome: Outcome) -> str:
    if outcome.effect == "add":
        return f"+{outcome.points}"
    name = outcome.effect.title()
    return f"{name} +{outcome.points}" if outcome.points else name


def programs(table: pd.DataFrame, reported: tuple[float, float], title: str) -> Chart:
    """`table` has program, exact_mean, fits and margin: how far such a program's result usually strays."""
    return programs_plot(table, reported, title).chart()


def programs_plot(table: pd.DataFrame, reported: tuple[float, float], title: str) -> Plot:
    # A program whose mean is far from the rest, like one that never resets its score, would squash them together.
    correct = table.exact_mean.iloc[0]
    table = table[table.fits | ((table.exact_mean - correct).abs() <= 0.8 * correct)]
    is_share = max(table.exact_mean.max(), sum(reported) / 2) <= 1
    possible = (0, 1 if is_share else np.inf)
    means, margins = table.exact_mean.to_numpy(), table.margin.to_numpy()
    lows, highs = np.clip(means - margins, *possible), np.clip(means + margins, *possible)
    rows = table.assign(low=lows, high=highs, place=range(len(table)))

    least, most = np.clip(reported, *possible)
    left, right = axes.around(lows, highs, least, most, within=possible).domain
    yours = pd.DataFrame({"low": [least], "high": most, "left": left, "right": right})
    return Plot(_programs, rows=rows, yours=yours, title=title, height=axes.height_for(table.program, 30))


def _programs(rows: Table, yours: Table, title: str, height: int) -> Chart:
    def across(field: str) -> alt.X:
        scale = alt.Scale(zero=False, nice=True)
        return alt.X(f"{field}:Q", title=wrapping.lines(title, 24), axis=axes.numbers(), scale=scale)

    colour = keys.colours("verdict", _VERDICTS)
    result = alt.Chart(yours).transform_calculate(verdict="'Yours'", middle="(datum.low + datum.high) / 2")
    room = result.mark_rule(opacity=0, aria=False).encode(across("left"), x2="right")  # it sets the axis's range
    digits = result.mark_rect(opacity=0.3).encode(across("low"), colour, x2="high")
    middle = result.mark_rule(strokeWidth=2).encode(across("middle"), colour)

    each = alt.Chart(rows).transform_calculate(verdict="datum.fits ? 'Fits' : 'Does not fit'")
    each = each.encode(
        alt.Y("program:N", title=None, sort=alt.EncodingSortField("place", op="min"), axis=axes.names()),
        colour,
        tooltip=[
            alt.Tooltip("program:N"),
            alt.Tooltip("exact_mean:Q", title="exact", format=".6~g"),
            alt.Tooltip("p_value:Q", title="p", format=".2~g"),
        ],
    )
    bars = each.mark_rule(strokeWidth=3).encode(across("low"), x2="high")
    dots = each.mark_circle(size=90, opacity=1).encode(across("exact_mean"))
    return alt.layer(room, digits, middle, bars, dots).properties(height=height)
