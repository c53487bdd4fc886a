"""Charts that set players, strategies or programs side by side."""

import altair as alt
import pandas as pd

from .common import BLUE, GREY, ORANGE, RED, Chart, colours


def chance_bars(table: pd.DataFrame, name: str, *, is_exact: bool = True) -> Chart:
    """`table` has the column `name`, chance, and margin if it was simulated."""
    simulated = "margin" in table
    title = "Chance of winning " + (
        "(simulated, 95% interval)" if simulated else "(exact)" if is_exact else "(approximate)"
    )
    tooltip = [
        alt.Tooltip(f"{name}:N"),
        *(alt.Tooltip(f"{column}:Q", format=".3%") for column in ("chance", "margin") if column in table),
    ]
    table = table.assign(low=table.chance - table.get("margin", 0), high=table.chance + table.get("margin", 0))
    base = alt.Chart(table).encode(
        alt.Y(f"{name}:N", title=None, sort=None, axis=alt.Axis(labelLimit=170)), tooltip=tooltip
    )
    scale = alt.Scale(domain=[0, min(1.25 * table.high.max(), 1.2)], nice=False)
    picture = base.mark_bar(color=BLUE).encode(
        alt.X("chance:Q", title=title, axis=alt.Axis(format="~%", tickCount=5), scale=scale)
    )
    picture += base.mark_text(align="left", dx=5, color=GREY).encode(
        x="high:Q", text=alt.Text("chance:Q", format=".1%")
    )
    if simulated:
        picture += base.mark_rule(color=RED, strokeWidth=2).encode(x="low:Q", x2="high")
    return picture.properties(height=32 * len(table) + 70)


def round_robin(table: pd.DataFrame, column: str, order: list[str]) -> Chart:
    reach = max(float((table[column] - 0.5).abs().max()), 0.01)
    chances = [
        alt.Tooltip(f"{name}:Q", title=name.replace("_", " "), format=".3%")
        for name in ("as_first", "as_second", "averaged")
    ]
    base = alt.Chart(table).encode(
        alt.X(
            "opponent:N",
            title="Opponent",
            sort=order,
            axis=alt.Axis(labelAngle=-45, labelLimit=110, labelOverlap=False),
        ),
        alt.Y("strategy:N", title=None, sort=order, axis=alt.Axis(labelLimit=130)),
        tooltip=["strategy:N", "opponent:N", *chances],
    )
    scale = alt.Scale(
        range=["#e69f00", "#f4f4f4", "#4aa3dd"], domain=[0.5 - reach, 0.5, 0.5 + reach], interpolate="rgb"
    )
    picture = base.mark_rect().encode(
        alt.Color(f"{column}:Q", scale=scale, legend=alt.Legend(title=None, orient="top", format="%"))
    )
    if len(order) <= 14:
        size = alt.ExprRef(f"min(13, width / {len(order)} / 2.6)")
        labelled = base.transform_calculate(percent=f"100 * datum.{column}").mark_text(color="#1c1c1c", fontSize=size)
        picture += labelled.encode(text=alt.Text("percent:Q", format=".1f"))
    return picture.properties(height=min(40 * len(order), max(560, 16 * len(order))) + 170)


def mistakes(table: pd.DataFrame) -> Chart:
    places = [f"{row.score}–{row.opponent}, total {row.turn_total}" for row in table.itertuples()]
    return (
        alt.Chart(
            table.assign(
                position=places,
                move=table.move.map({"roll": "Rolls, but should hold", "hold": "Holds, but should roll"}),
            )
        )
        .mark_bar()
        .encode(
            alt.X(
                "cost_per_game:Q", title="Chance of winning lost per game", axis=alt.Axis(format=".4~%", tickCount=4)
            ),
            alt.Y("position:N", title=None, sort=None),
            colours("move", {"Rolls, but should hold": BLUE, "Holds, but should roll": ORANGE}),
            tooltip=[
                "position:N",
                "move:N",
                alt.Tooltip("cost:Q", format=".3%"),
                alt.Tooltip("frequency:Q", format=".4f"),
            ],
        )
        .properties(height=26 * len(table) + 110)
    )
