"""Charts that set players, strategies or programs side by side."""

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import GREY, Chart
from .plot import Plot, Table

_MOST_SLANTED = 7  # more slanted names than this run together on a phone
_MOST_LABELLED = 14  # with more strategies, a cell is too small for its figure
_SPREADS = (0.02, 0.1, 0.2, 0.5)  # how far from even the shades may reach: few, so that a slider seldom changes it
_ROOM_FOR_LABELS = 1.25
_DOES = {"roll": "Rolls on", "hold": "Holds"}


def chance_bars(table: pd.DataFrame, name: str, *, is_exact: bool = True) -> Chart:
    """`table` has the column `name`, chance, and margin if it was simulated."""
    return chance_bars_plot(table, name, is_exact=is_exact).chart()


def chance_bars_plot(table: pd.DataFrame, name: str, *, is_exact: bool = True) -> Plot:
    source = "exact" if is_exact else "approximate"
    margins = np.zeros(len(table))
    if "margin" in table:
        source = "simulated"
        margins = table.margin.to_numpy()
    chances = table.chance.to_numpy()
    lows, highs = np.clip(chances - margins, 0, 1), np.clip(chances + margins, 0, 1)
    room = min(_ROOM_FOR_LABELS * highs.max(), 1) or 1
    bars = table.assign(low=lows, high=highs, room=room, place=range(len(table)))
    return Plot(_chance_bars, bars=bars, name=name, source=source, height=axes.height_for(table[name], 32))


def _chance_bars(bars: Table, name: str, source: str, height: int) -> Chart:
    def across(field: str) -> alt.X:
        scale = alt.Scale(zero=True, nice=True)
        return alt.X(f"{field}:Q", title="Chance of winning", axis=axes.chances(tickCount=5), scale=scale)

    tooltip = [alt.Tooltip(f"{name}:N"), alt.Tooltip("chance:Q", title=f"chance ({source})", format=".3%")]
    if source == "simulated":
        tooltip.append(alt.Tooltip("margin:Q", title="± (95%)", format=".3%"))
    base = alt.Chart(bars).encode(_rows(name))
    room = base.mark_tick(opacity=0, aria=False).encode(across("room"))  # it sets the axis's range
    lengths = base.mark_bar(opacity=0.55 if source == "simulated" else 1).encode(across("chance"), tooltip=tooltip)
    labels = base.mark_text(align="left", dx=5).encode(across("high"), text=alt.Text("chance:Q", format=".1%"))
    layers = [room, lengths, labels]
    if source == "simulated":
        intervals = base.mark_rule(color=GREY, strokeWidth=3).encode(across("low"), x2="high")
        lengths = lengths.transform_calculate(kind="'Simulated'").encode(keys.colours("kind", ["Simulated"]))
        layers = [room, lengths, intervals, labels]
    return alt.layer(*layers).properties(height=height)


def round_robin(table: pd.DataFrame, column: str, order: list[str]) -> Chart:
    """Each strategy's chance against each opponent, which is in the table's `column`."""
    return round_robin_plot(table, column, order).chart()


def round_robin_plot(table: pd.DataFrame, column: str, order: list[str]) -> Plot:
    places = {name: place for place, name in enumerate(order)}
    cells = table.assign(place=table.strategy.map(places), opponent_place=table.opponent.map(places))
    furthest = (table[column] - 0.5).abs().max()
    spread = next((each for each in _SPREADS if each >= furthest), _SPREADS[-1])
    height = axes.height_for(order, min(34, 560 // len(order)))
    return Plot(_round_robin, cells=cells, column=column, count=len(order), spread=spread, height=height)


def _round_robin(cells: Table, column: str, count: int, spread: float, height: int) -> Chart:
    slanted = axes.columns(labelAngle=-45, labelOverlap=False)
    opponents = slanted if count <= _MOST_SLANTED else axes.columns(labelAngle=-90)
    chances = [
        alt.Tooltip(f"{name}:Q", title=name.replace("_", " "), format=".3%")
        for name in ("as_first", "as_second", "averaged")
    ]
    base = alt.Chart(cells).encode(
        alt.X("opponent:N", title="Opponent", sort=alt.EncodingSortField("opponent_place", op="min"), axis=opponents),
        _rows("strategy"),
        tooltip=[alt.Tooltip("strategy:N"), alt.Tooltip("opponent:N"), *chances],
    )
    fitting = alt.ExprRef("width < 400 ? 3 : 0")  # columns in the key, where 0 is one row
    shades = keys.chance_shades(column, ends=(0.5 - spread, 0.5 + spread), columns=fitting, direction="horizontal")
    picture = base.mark_rect().encode(shades)
    if count <= _MOST_LABELLED:
        size = alt.ExprRef(f"min(13, width / {count} / 2.6)")
        labelled = base.transform_calculate(percent=f"100 * datum.{column}").mark_text(fontSize=size)
        picture += labelled.encode(keys.ink(column), text=alt.Text("percent:Q", format=".1f"))
    return picture.properties(height=height)


def mistakes(table: pd.DataFrame) -> Chart:
    """A bar for each row of an audit's `frame()`, in the colour of the move that was made."""
    return mistakes_plot(table).chart()


def mistakes_plot(table: pd.DataFrame) -> Plot:
    positions = [f"{_DOES[str(row.move)]} {row.turn_total} at {row.score}–{row.opponent}" for row in table.itertuples()]
    bars = table.assign(position=positions, move=table.move.str.title(), place=range(len(table)))
    return Plot(_mistakes, bars=bars, height=axes.height_for(positions, 22))


def _mistakes(bars: Table, height: int) -> Chart:
    tooltip = [
        alt.Tooltip("position:N"),
        alt.Tooltip("cost:Q", title="cost each time", format=".3%"),
        alt.Tooltip("frequency:Q", title="times a game", format=".4f"),
    ]
    lost = alt.X("cost_per_game:Q", title=["Chance of winning", "lost per game"], axis=axes.chances(tickCount=4))
    marks = alt.Chart(bars).mark_bar().encode(lost, _rows("position"), keys.colours("move", ["Roll", "Hold"]))
    return alt.layer(marks.encode(tooltip=tooltip)).properties(height=height)


def _rows(field: str) -> alt.Y:
    """Named rows, in the order of the table's column `place`."""
    return alt.Y(f"{field}:N", title=None, sort=alt.EncodingSortField("place", op="min"), axis=axes.names())
