"""The charts of House Rules and Check My Answer."""

import altair as alt
import numpy as np
import pandas as pd

from ..pig import Die, Outcome
from . import axes, keys, wrapping
from .common import BLUE, GREEN, GREY, HEIGHT, ORANGE, PINK, RED, Chart

_EFFECTS = {"add": BLUE, "force": GREEN, "bust": ORANGE, "halve": PINK, "wipe": RED}


def outcomes(die: Die) -> Chart:
    """The chance of each outcome of one throw."""
    rows = [(outcome_label(outcome), str(outcome.effect), float(outcome.weight)) for outcome in die.outcomes]
    table = pd.DataFrame(rows, columns=["outcome", "effect", "chance"])
    palette = {effect: colour for effect, colour in _EFFECTS.items() if effect in set(table.effect)}
    return (
        alt.Chart(table)
        .mark_bar()
        .encode(
            alt.X("outcome:N", title=None, sort=None, axis=axes.columns(labelOverlap="greedy")),
            alt.Y("chance:Q", title="Chance (exact)", axis=axes.chances(), scale=axes.up_to_chances(table.chance)),
            keys.colours("effect", palette),
            tooltip=["outcome:N", alt.Tooltip("chance:Q", format=".3%")],
        )
        .properties(height=HEIGHT - 100)
    )


def outcome_label(outcome: Outcome) -> str:
    if outcome.effect == "add":
        return f"+{outcome.points}"
    name = outcome.effect.title()
    return f"{name} +{outcome.points}" if outcome.points else name


def two_curves(table: pd.DataFrame) -> Chart:
    """`table` has threshold, expected_turns and rules, with two sets of rules."""
    return (
        alt.Chart(table)
        .mark_line(point=alt.OverlayMarkDef(size=16))
        .encode(
            alt.X("threshold:Q", title="Hold at", axis=axes.counts()),
            alt.Y(
                "expected_turns:Q", title="Expected turns", axis=axes.numbers(), scale=axes.around(table.expected_turns)
            ),
            keys.colours("rules", dict(zip(table.rules.unique(), (BLUE, ORANGE), strict=False))),
            tooltip=["rules:N", "threshold:Q", alt.Tooltip("expected_turns:Q", title="turns (exact)", format=".6~g")],
        )
        .properties(height=HEIGHT)
    )


def head_starts(table: pd.DataFrame, fairest: int, player: str) -> Chart:
    """`table` has head_start and first_player. The `player` who is given the start is "first" or "second"."""
    chances = axes.around_chances(table.first_player, 0.5)
    base = alt.Chart(table).encode(
        alt.X(
            "head_start:Q", title=f"The {player} player's head start", axis=axes.counts(), scale=alt.Scale(nice=False)
        ),
        alt.Y("first_player:Q", title="The first player's chance", axis=axes.chances(), scale=chances),
        tooltip=[
            alt.Tooltip("head_start:Q", title="head start"),
            alt.Tooltip("first_player:Q", title="chance (exact)", format=".3%"),
        ],
    )
    best = base.transform_filter(f"datum.head_start == {fairest}").mark_circle(color=ORANGE, size=160, opacity=1)
    even = alt.Chart(pd.DataFrame({"even": [0.5]})).mark_rule(color=GREY, strokeDash=[5, 4]).encode(y="even:Q")
    return (even + base.mark_line(point=True, color=BLUE) + best).properties(height=HEIGHT - 40)


def programs(table: pd.DataFrame, reported: tuple[float, float], title: str) -> Chart:
    """`table` has program, exact_mean, fits and margin: how far such a program's result usually strays."""
    # A program whose mean is far from the rest, like one that never resets its score, would squash them together.
    distance = (table.exact_mean - table.exact_mean.iloc[0]).abs()
    table = table[table.fits | (distance <= 0.8 * table.exact_mean.iloc[0])]
    is_share = max(table.exact_mean.max(), sum(reported) / 2) <= 1
    possible = (0, 1 if is_share else np.inf)
    table = table.assign(
        low=(table.exact_mean - table.margin).clip(*possible), high=(table.exact_mean + table.margin).clip(*possible)
    )
    least, most = np.clip(reported, *possible)
    table = table.assign(verdict=np.where(table.fits, "Fits", "Does not fit"))
    colour = keys.colours("verdict", {"Your result": ORANGE, "Fits": GREEN, "Does not fit": GREY})
    scale = axes.around(table.low, table.high, least, most, within=possible)
    across = alt.X("low:Q", title=wrapping.lines(title, 24), axis=axes.numbers(), scale=scale)
    base = alt.Chart(table).encode(
        alt.Y("program:N", title=None, sort=None, axis=axes.names()),
        colour,
        tooltip=[
            "program:N",
            alt.Tooltip("exact_mean:Q", title="exact", format=".6~g"),
            alt.Tooltip("p_value:Q", title="p", format=".2~g"),
        ],
    )
    yours = alt.Chart(pd.DataFrame({"low": [least], "high": [most], "verdict": "Your result"})).encode(across, colour)
    band = yours.mark_rect(opacity=0.3).encode(x2="high") + yours.mark_rule(strokeWidth=2).encode(
        x=alt.datum(sum(reported) / 2)
    )
    marks = base.mark_rule(strokeWidth=3).encode(across, x2="high") + base.mark_circle(size=90, opacity=1).encode(
        x="exact_mean:Q"
    )
    return (band + marks).properties(height=axes.height_for(table.program, 34) + 140)
