"""The chart of a sweep: how a figure changes as one of Pig's rules does."""

import altair as alt
import pandas as pd

from .common import GREY, Chart, clickable, colours, in_order
from .panels import WHOLE

FIELDS = {  # each column's name in the legend, the title of its axis, and the format of its numbers
    "best_threshold": ("The best threshold", "Hold at", ",d"),
    "threshold_turns": ("At the best threshold", "Expected turns", ",.5~g"),
    "optimal_turns": ("With optimal play", "Expected turns", ",.5~g"),
    "first_player": ("The first player", "Chance of winning", ".4~p"),
    "optimal_against_threshold": ("Optimal play, against the best threshold", "Chance of winning", ".4~p"),
    "game_turns": ("Two optimal players, both together", "Expected turns", ",.5~g"),
}


def sweep(table: pd.DataFrame, across: str, *, here: int | None = None) -> Chart:
    """A line for each column of a `pig.sweep` whose labels are whole numbers. `across` says what those are.

    The columns should share a unit. A dashed line marks the label `here`.
    """
    _, title, form = FIELDS[str(table.columns[0])]
    legend = {column: FIELDS[column][0] for column in table.columns}
    points = table.rename(columns=legend).rename_axis("setting").reset_index()
    points = points.melt("setting", var_name="line", value_name="figure").dropna().astype({"figure": float})
    x = WHOLE.x("setting", across, padding=8)
    tooltip = [alt.Tooltip("setting:Q", title=across), alt.Tooltip("figure:Q", title="exact", format=form)]
    lines = alt.Chart(points).encode(
        x, WHOLE.y("figure", title, form, padding=12), colours("line", in_order(legend.values()))
    )
    dots = lines.mark_circle(size=45, opacity=1, cursor="pointer").encode(tooltip=tooltip)
    layers = [lines.mark_line(), clickable(dots, "point", ["setting"], nearest=True)]
    if here is not None:
        now = alt.Chart(pd.DataFrame({"setting": [here]})).mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=2)
        layers.insert(0, now.encode(x))
    return alt.layer(*layers).properties(height=270)
