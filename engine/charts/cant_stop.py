"""The options, the odds, the fixed point and the lengths of games."""

from collections.abc import Iterable

import altair as alt
import pandas as pd

from ..cant_stop import Iterations
from . import axes, keys
from .common import Chart
from .plot import Plot, Table

_METHOD_NAMES = {"newton": "Newton's method", "plain": "Plain iteration"}
_SMALLEST_ERROR, _LARGEST_ERROR = 1e-12, 100
_HEIGHT = 210


def options(table: pd.DataFrame, *, is_exact: bool) -> Chart:
    """Each option's expected turns, and its simulated interval if there is one."""
    return options_plot(table, is_exact=is_exact).chart()


def options_plot(table: pd.DataFrame, *, is_exact: bool) -> Plot:
    kinds = ["Exact" if is_exact else "Heuristic estimate"]
    marks = pd.DataFrame({"option": table.option, "kind": kinds[0], "turns": table.expected_turns, "margin": 0.0})
    if "simulated" in table:
        kinds.append("Simulated")
        marks = pd.concat([marks, marks.assign(kind="Simulated", turns=table.simulated, margin=table.margin)])
    return Plot(_options, marks=marks, kinds=tuple(kinds), height=axes.height_for(table.option, 36))


def _options(marks: Table, kinds: tuple[str, ...], height: int) -> Chart:
    with_ends = alt.Chart(marks, height=height).transform_calculate(
        low="datum.turns - datum.margin", high="datum.turns + datum.margin"
    )
    base = with_ends.encode(
        alt.Y("option:N", sort=None, title=None, axis=axes.names()),
        alt.YOffset("kind:N"),
        keys.colours("kind", kinds),
        tooltip=[alt.Tooltip("option:N", title="Option"), alt.Tooltip("turns:Q", title="Turns", format=".4f")],
    )
    title = ["Turns to finish", "(fewer is better)"]
    scale = alt.Scale(zero=False, padding=12)
    intervals = base.mark_rule(strokeWidth=3).encode(
        alt.X("low:Q", title=title, scale=scale, axis=axes.numbers(tickCount=6)), alt.X2("high:Q")
    )
    return intervals + base.mark_circle(size=130, opacity=1).encode(alt.X("turns:Q", title=title))


def odds(table: pd.DataFrame, chosen: list[int]) -> Chart:
    """Each set of three columns. Those that include all the `chosen` ones are picked out."""
    sets = [set(map(int, columns.split())) for columns in table["columns"]]
    yours, others = "Chosen", "Other sets"
    marks = table.assign(kind=[yours if chosen and columns.issuperset(chosen) else others for columns in sets])
    axis = axes.columns(labelOverlap="greedy", labelAngle=-90)
    return (
        alt.Chart(marks, height=_HEIGHT)
        .mark_bar()
        .encode(
            alt.X("columns:N", sort=None, title="Three columns, safest first", axis=axis),
            alt.Y(
                "advance:Q", title="Chance of advancing", axis=axes.chances(), scale=axes.up_to_chances(table.advance)
            ),
            keys.colours("kind", [yours, others]),
            tooltip=[
                alt.Tooltip("columns:N", title="Columns"),
                alt.Tooltip("advance:Q", title="Advance", format=".2%"),
                alt.Tooltip("throws:Q", title="Throws"),
            ],
        )
    )


def fixed_point(search: Iterations, method: str) -> Chart:
    """The curve, the diagonal, and one method's path: up to the curve, then on to the diagonal at the next guess."""
    return fixed_point_plot(search, method).chart()


def fixed_point_plot(search: Iterations, method: str) -> Plot:
    paths = fixed_point_paths(search, method)
    guesses = search.frame().query("method == @method")
    return Plot(_fixed_point, paths=paths, guesses=guesses)


def fixed_point_paths(search: Iterations, method: str) -> pd.DataFrame:
    """The corners of each `line`, in their `order`. The diagonal spans all the others."""
    steps = search.newton if method == "newton" else search.plain
    low, _ = search.curve[0]
    high, _ = search.curve[-1]
    lines = {
        "f(x)": search.curve,
        "Diagonal": [(low, low), (high, high)],
        "Steps": [point for guess, value in steps for point in ((guess, guess), (guess, value))],
    }
    return pd.DataFrame(
        [(line, order, *point) for line, points in lines.items() for order, point in enumerate(points)],
        columns=["line", "order", "guess", "value"],
    )


def _fixed_point(paths: Table, guesses: Table) -> Chart:
    scale = alt.Scale(zero=False, nice=False)
    x = alt.X("guess:Q", title="Guess x for the copy", axis=axes.numbers(), scale=scale)
    y = alt.Y("value:Q", title="Value of the anchor", axis=axes.numbers(), scale=scale)
    colour = keys.colours("line", ["f(x)", "Diagonal", "Steps"])
    drawn = alt.Chart(paths, height=_HEIGHT).mark_line().encode(x, y, colour, order="order:Q")
    tooltip = [
        alt.Tooltip("step:Q", title="Step"),
        *(alt.Tooltip(f"{field}:Q", format=".10f") for field in ("guess", "value")),
    ]
    dots = alt.Chart(guesses).transform_calculate(line="'Steps'").mark_circle(size=70, opacity=1)
    return drawn + dots.encode(x, y, colour, tooltip=tooltip)


def errors(search: Iterations) -> Chart:
    return errors_plot(search).chart()


def errors_plot(search: Iterations) -> Plot:
    steps = search.frame()
    shown = steps.error.clip(_SMALLEST_ERROR, _LARGEST_ERROR)
    return Plot(_errors, steps=steps.assign(method=steps.method.map(_METHOD_NAMES), shown=shown))


def _errors(steps: Table) -> Chart:
    scale, ticks = axes.logarithmic(_SMALLEST_ERROR, _LARGEST_ERROR)
    return (
        alt.Chart(steps, height=_HEIGHT)
        .mark_line(point=True)
        .encode(
            alt.X("step:Q", title="Step", axis=axes.counts()),
            alt.Y("shown:Q", title="Error of the guess", scale=scale, axis=axes.numbers(values=ticks, format=".0e")),
            keys.colours("method", _METHOD_NAMES.values()),
            tooltip=[alt.Tooltip("step:Q", title="Step"), alt.Tooltip("error:Q", title="Error", format=".2e")],
        )
    )


def game_lengths(shares: pd.DataFrame, strategies: Iterable[str]) -> Chart:
    return game_lengths_plot(shares, strategies).chart()


def game_lengths_plot(shares: pd.DataFrame, strategies: Iterable[str]) -> Plot:
    return Plot(_game_lengths, shares=shares, strategies=tuple(strategies))


def _game_lengths(shares: Table, strategies: tuple[str, ...]) -> Chart:
    return (
        alt.Chart(shares, height=_HEIGHT)
        .mark_line(point=True)
        .encode(
            alt.X("turns:Q", title="Turns", axis=axes.counts()),
            alt.Y(
                "share:Q", title="Share of games finished by then", axis=axes.chances(), scale=alt.Scale(domain=[0, 1])
            ),
            keys.colours("strategy", strategies),
            tooltip=[
                alt.Tooltip("strategy:N", title="Strategy"),
                alt.Tooltip("turns:Q", title="Turns"),
                alt.Tooltip("share:Q", title="Finished (simulated)", format=".1%"),
            ],
        )
    )
