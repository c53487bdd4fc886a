"""Charts that explain the method: Newton's steps at a cycle, and values that converge as a limit on turns grows."""

from typing import Any

import altair as alt
import pandas as pd

from . import axes, keys
from .common import GREY, WIDTH, Chart
from .plot import Plot, Table

_HEIGHT, _SMALL_HEIGHT = 380, 240
_LINES: dict[str, dict[str, Any]] = {  # each line's name in the key, and its look
    "f(x)": {"strokeWidth": 5, "opacity": 0.7},
    "f(x) = x": {"strokeWidth": 1.5},
    "Newton's step": {"strokeWidth": 2.5},
    "One plan's line": {"strokeDash": [5, 4]},
}


def newton_lines(pieces: pd.DataFrame, path: pd.DataFrame) -> pd.DataFrame:
    """The straight lines of `newton`, each from (x, y) to (x2, y2).

    `pieces` has the `low`, `high`, `base`, `slope` and `formula` of each straight piece of f, from the left. `path` has
    each `guess`, its `result` and the `next_guess`.
    """
    low, high = pieces.low.min(), pieces.high.max()
    segments = [("f(x) = x", "x", low, low, high, high)]
    for start, end, base, slope, formula in pieces[["low", "high", "base", "slope", "formula"]].to_numpy():
        segments.append(("One plan's line", formula, low, base + slope * low, high, base + slope * high))
        segments.append(("f(x)", formula, start, base + slope * start, end, base + slope * end))
    for guess, result, better in path[["guess", "result", "next_guess"]].to_numpy():
        segments.append(("Newton's step", "", guess, guess, guess, result))
        segments.append(("Newton's step", "", guess, result, better, better))
    return pd.DataFrame(segments, columns=["line", "formula", "x", "y", "x2", "y2"])


def newton(pieces: pd.DataFrame, path: pd.DataFrame) -> Plot:
    """An anchor's value f(x) against its copy's value x, with the guesses so far."""
    lines = newton_lines(pieces, path)
    curve = lines[lines.line == "f(x)"]
    heights = [*curve.y, *curve.y2, *path.next_guess]
    guesses = pd.DataFrame({"line": "Newton's step", "x": path.guess, "y": path.result, "label": ""})
    guesses.loc[guesses.index[-1], "label"] = f"guess {len(path)}"
    kinks = curve.iloc[1:][["line", "x", "y"]].assign(label="kink")
    ends = {"across": (float(pieces.low.min()), float(pieces.high.max())), "up": (min(heights), max(heights))}
    return Plot(_newton, lines=lines, spots=pd.concat([kinks, guesses], ignore_index=True), **ends)


def _newton(lines: Table, spots: Table, across: tuple[float, float], up: tuple[float, float]) -> Chart:
    guessed = alt.Scale(domain=list(across), nice=False)
    x = alt.X("x:Q", title="The guess x: what the copy is worth", axis=axes.numbers(), scale=guessed)
    y = alt.Y("y:Q", title="What the anchor is worth", axis=axes.numbers(), scale=axes.around(up, padding=16))
    colour = keys.colours("line", _LINES)
    tooltip = [alt.Tooltip("line:N"), alt.Tooltip("formula:N")]
    rules: Chart = alt.Chart(lines).encode(x, y, colour, alt.X2("x2:Q"), alt.Y2("y2:Q"), tooltip=tooltip)
    kinks = alt.Chart(spots).transform_filter("datum.label == 'kink'").encode(x, y)
    guesses = alt.Chart(spots).transform_filter("datum.label != 'kink'").encode(x, y)
    inwards = alt.ExprRef(f"datum.x < {across[0] + (across[1] - across[0]) / 5} ? 'left' : 'right'")
    return alt.layer(
        *(rules.transform_filter(alt.datum.line == name).mark_rule(clip=True, **_LINES[name]) for name in _LINES),
        kinks.mark_point(shape="diamond", size=150, filled=True, opacity=1).encode(colour),
        kinks.mark_text(dy=18, fontSize=13).encode(alt.Text("label:N")),
        guesses.mark_point(size=80, filled=True, opacity=1).encode(colour),
        guesses.mark_text(dy=-16, fontSize=13, align=inwards).encode(alt.Text("label:N")),
    ).properties(height=_HEIGHT)


def chance_table(cells: pd.DataFrame) -> Plot:
    """The mover's `chance` for each pair of scores, `own` and `other`, with the first pair outlined."""
    return Plot(_chance_table, cells=cells)


def _chance_table(cells: Table) -> Chart:
    grid = alt.Chart(cells).encode(
        alt.X("other:O", title="y: the other player's score", axis=axes.columns()),
        alt.Y("own:O", title="x: the mover's score", axis=axes.columns()),
        tooltip=[alt.Tooltip("chance:Q", format=".6f")],
    )
    first = grid.transform_filter("datum.own + datum.other == 0")
    return alt.layer(
        grid.mark_rect().encode(alt.Color("chance:Q", scale=alt.Scale(domain=[0, 1]), legend=None)),
        grid.mark_text(fontSize=16).encode(alt.Text("chance:Q", format=".4f"), keys.ink("chance")),
        keys.coloured(first.mark_rect(filled=False, strokeWidth=3.5), "Chosen", "stroke"),
    ).properties(width=WIDTH // 2, height=_SMALL_HEIGHT)


def approach(chances: pd.DataFrame, limit: float, most_turns: int) -> Plot:
    """The first player's `chance` for each number of `turns`, beside the `limit` that it tends to."""
    ends = min(chances.chance.min(), limit), max(chances.chance.max(), limit)
    return Plot(_approach, chances=chances, limit=limit, ends=ends, most_turns=most_turns)


def _approach(chances: Table, limit: float, ends: tuple[float, float], most_turns: int) -> Chart:
    x = alt.X("turns:Q", title="n: turns left", scale=alt.Scale(domain=[0, most_turns]), axis=axes.counts())
    y = alt.Y("chance:Q", title="E[0, 0, n]", scale=axes.around_chances(ends), axis=axes.numbers(tickCount=4))
    level = alt.Chart(pd.DataFrame({"chance": [limit], "label": ["with no limit"], "turns": [most_turns]})).encode(y)
    tooltip = [alt.Tooltip("turns:Q"), alt.Tooltip("chance:Q", format=".6f")]
    return alt.layer(
        level.mark_rule(color=GREY, strokeDash=[5, 4]),
        level.mark_text(align="right", dy=12).encode(x, text=alt.Text("label:N")),
        keys.coloured(alt.Chart(chances).mark_line(point=True).encode(x, y, tooltip=tooltip), "Chosen"),
    ).properties(height=_SMALL_HEIGHT)


def stored_and_forgotten(counts: pd.DataFrame) -> Plot:
    """For each number of `open_boxes`, the `anchors` and the positions `inside` their components."""
    names = {"anchors": "Anchors, which are stored", "inside": "Positions inside turns"}
    long = counts.rename(columns=names).melt("open_boxes", var_name="kind", value_name="positions")
    ends = long.positions.min(), long.positions.max()
    return Plot(_stored_and_forgotten, counts=long, names=tuple(names.values()), ends=ends)


def _stored_and_forgotten(counts: Table, names: tuple[str, ...], ends: tuple[float, float]) -> Chart:
    scale, ticks = axes.logarithmic(ends)
    return (
        alt.Chart(counts, height=_HEIGHT)
        .mark_line(point=True)
        .encode(
            alt.X("open_boxes:O", title="Open boxes", axis=axes.columns()),
            alt.Y("positions:Q", title="Positions", scale=scale, axis=axes.counts(values=ticks)),
            keys.colours("kind", names),
            tooltip=[alt.Tooltip("open_boxes:O"), alt.Tooltip("positions:Q", format=",d")],
        )
    )
