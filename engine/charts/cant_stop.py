"""The options, the odds, the fixed point and the lengths of games."""

from collections.abc import Mapping

import altair as alt
import pandas as pd

from ..cant_stop import Iterations
from . import axes, keys
from .common import BLUE, GREEN, GREY, HEIGHT, ORANGE, Chart

_METHODS = {"Newton's method": ORANGE, "Plain iteration": GREEN}
_METHOD_NAMES = {"newton": "Newton's method", "plain": "Plain iteration"}
_SMALLEST_ERROR = 1e-12


def options(table: pd.DataFrame, *, is_exact: bool) -> Chart:
    """Each option's expected turns, and its simulated interval if there is one."""
    is_simulated = "simulated" in table
    palette = {"Exact" if is_exact else "Heuristic estimate": BLUE}
    if is_simulated:
        palette["Simulated, 95%"] = ORANGE
    names = list(palette)
    marks = table.assign(kind=names[0], turns=table.expected_turns, margin=0.0)
    if is_simulated:
        marks = pd.concat([marks, table.assign(kind=names[1], turns=table.simulated)])
    marks = marks.assign(low=marks.turns - marks.margin, high=marks.turns + marks.margin)
    height = 140 + axes.height_for(table.option, 42)
    base = alt.Chart(marks[["option", "kind", "turns", "low", "high"]], height=height).encode(
        alt.Y("option:N", sort=list(table.option), title=None, axis=axes.names()),
        alt.YOffset("kind:N"),
        keys.colours("kind", palette),
        tooltip=[alt.Tooltip("option:N", title="Option"), alt.Tooltip("turns:Q", title="Turns", format=".4f")],
    )
    title = ["Turns to finish", "(fewer is better)"]
    scale = axes.around(marks.low, marks.high)
    intervals = base.mark_rule(strokeWidth=3).encode(
        alt.X("low:Q", title=title, scale=scale, axis=axes.numbers(tickCount=6)), alt.X2("high:Q")
    )
    return intervals + base.mark_circle(size=130, opacity=1).encode(alt.X("turns:Q", title=title))


def odds(table: pd.DataFrame, chosen: list[int]) -> Chart:
    sets = [set(map(int, columns.split())) for columns in table["columns"]]
    yours, others = "Includes your columns", "Other sets"
    palette = {yours: ORANGE, others: BLUE}
    marks = table.assign(kind=[yours if chosen and columns.issuperset(chosen) else others for columns in sets])
    axis = axes.columns(labelOverlap="greedy", labelAngle=-90)
    return (
        alt.Chart(marks, height=HEIGHT + 40)
        .mark_bar()
        .encode(
            alt.X("columns:N", sort=None, title="Three columns, safest first", axis=axis),
            alt.Y(
                "advance:Q", title="Chance of advancing", axis=axes.chances(), scale=axes.up_to_chances(table.advance)
            ),
            keys.colours("kind", palette),
            tooltip=[
                alt.Tooltip("columns:N", title="Columns"),
                alt.Tooltip("advance:Q", title="Advance", format=".2%"),
                alt.Tooltip("throws:Q", title="Throws"),
            ],
        )
    )


def fixed_point(search: Iterations, method: str) -> Chart:
    """The curve, the diagonal, and one method's path: up to the curve, then on to the diagonal at the next guess."""
    name = _METHOD_NAMES[method]
    steps = search.newton if method == "newton" else search.plain
    low, _ = search.curve[0]
    high, _ = search.curve[-1]
    lines = {
        "f(x)": search.curve,
        "Diagonal": [(low, low), (high, high)],
        name: [point for guess, value in steps for point in ((guess, guess), (guess, value))],
    }
    paths = pd.DataFrame(
        [(line, order, *point) for line, points in lines.items() for order, point in enumerate(points)],
        columns=["line", "order", "guess", "value"],
    )
    scale = alt.Scale(domain=[low, high], nice=False)
    x = alt.X("guess:Q", title="Guess x for the copy", axis=axes.numbers(), scale=scale)
    y = alt.Y("value:Q", title="Value of the anchor", axis=axes.numbers(), scale=scale)
    colour = keys.colours("line", {"f(x)": BLUE, "Diagonal": GREY, name: _METHODS[name]})
    drawn = alt.Chart(paths, height=HEIGHT + 40).mark_line(clip=True).encode(x, y, colour, order="order:Q")
    guesses = search.frame().query("method == @method")
    tooltip = [
        alt.Tooltip("step:Q", title="Step"),
        *(alt.Tooltip(f"{field}:Q", format=".10f") for field in ("guess", "value")),
    ]
    dots = alt.Chart(guesses).mark_circle(size=70, color=_METHODS[name], opacity=1, clip=True)
    return drawn + dots.encode(x, y, tooltip=tooltip)


def errors(search: Iterations) -> Chart:
    steps = search.frame()
    steps = steps.assign(method=steps.method.map(_METHOD_NAMES), shown=steps.error.clip(lower=_SMALLEST_ERROR))
    scale, ticks = axes.logarithmic(steps.shown)
    return (
        alt.Chart(steps, height=HEIGHT - 60)
        .mark_line(point=True)
        .encode(
            alt.X("step:Q", title="Step", axis=axes.counts()),
            alt.Y("shown:Q", title="Error of the guess", scale=scale, axis=axes.numbers(values=ticks, format=".0e")),
            keys.colours("method", _METHODS),
            tooltip=[alt.Tooltip("step:Q", title="Step"), alt.Tooltip("error:Q", title="Error", format=".2e")],
        )
    )


def game_lengths(shares: pd.DataFrame, palette: Mapping[str, str]) -> Chart:
    return (
        alt.Chart(shares, height=HEIGHT)
        .mark_line(point=True)
        .encode(
            alt.X("turns:Q", title="Turns", axis=axes.counts()),
            alt.Y(
                "share:Q", title="Share of games finished by then", axis=axes.chances(), scale=alt.Scale(domain=[0, 1])
            ),
            keys.colours("strategy", palette),
            tooltip=[
                alt.Tooltip("strategy:N", title="Strategy"),
                alt.Tooltip("turns:Q", title="Turns"),
                alt.Tooltip("share:Q", title="Finished (simulated)", format=".1%"),
            ],
        )
    )
