"""The tab "Fairness": the first player's edge, and what would remove it."""

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_house
from ui import layout, words
from ui.hosting import cached
from ui.layout import Figure
from ui.pig import sidebar

_PLAYERS = ("first", "second")
_WITH_TIES = "Exact to 1e-9, with ties shared"
_METHOD = r"""
A head start $h$ for the second player is the position $(0, h)$ of the two-player solution, and one for the first is
$(h, 0)$.

With a last turn, the first player may want to bank more than the target, so the solution covers scores past it. If
$\sum p\, e^{r k} \le 1$ over the outcomes that add, one turn gains $d$ points with a chance of at most $e^{-r d}$. The
table ends where that is under 1e-10, which bounds the error.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    if sidebar.is_guessing("Between optimal players, **how often does the first win?**"):
        return

    report = cached.solve("Solving the game", pig.fairness, rules)
    layout.finding(_finding(report, rules))
    layout.figures(*_figures(report, rules), _other_ending(report, rules))

    seat, points, _ = report.fairest
    chances = report.by_head_start if seat == 1 else report.by_first_head_start
    table = pd.DataFrame({"head_start": range(len(chances)), "first_player": chances})
    last_drawn = max(4 * points, 20)
    layout.chart(pig_house.head_starts(table.head(last_drawn + 1), points, _PLAYERS[seat]))
    layout.table(table, "head_starts", formats={"first_player": "percent"})
    layout.method(_METHOD)


def _finding(report: pig.Fairness, rules: pig.Rules) -> str:
    ending = ", with a last turn to answer" if rules.last_turn else ""
    level = words.percent(report.by_head_start[0])
    edge = f"Between optimal players{ending}, the first wins **{level}** of games (exact)."
    seat, points, _ = report.fairest
    if not points:
        return f"{edge} No head start comes closer to even."
    return f"{edge} A head start of **{words.count(points, 'point')}** for the {_PLAYERS[seat]} comes closest to even."


def _figures(report: pig.Fairness, rules: pig.Rules) -> list[Figure]:
    """The first player's chance from level scores, and after the fairest head start."""
    note = _WITH_TIES if rules.last_turn else "Exact"
    figures = [Figure("The first player wins", words.percent(report.by_head_start[0]), note)]
    seat, points, evened = report.fairest
    if points:
        side = "Against" if seat == 1 else "With"
        figures.append(Figure(f"{side} a head start of {points:,}", words.percent(evened), note))
    return figures


def _other_ending(report: pig.Fairness, rules: pig.Rules) -> Figure:
    if rules.last_turn:
        return Figure("Without the last turn", words.percent(report.without_last_turn))
    if report.with_last_turn is None:
        return Figure("Against a last turn to answer", "No answer", "The die cannot bust, so no lead is safe")
    return Figure("Against a last turn to answer", words.percent(report.with_last_turn), _WITH_TIES)
