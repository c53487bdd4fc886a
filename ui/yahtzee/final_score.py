"""The distribution of the final score, and how one score compares with it."""

import pandas as pd
import streamlit as st

from engine import yahtzee
from engine.charts import yahtzee as charts
from engine.charts.plot import Plot
from ui import chart, layout, words
from ui.share import Heading

from . import moves, solved
from .latest import latest
from .parameters import SCORE
from .scene import Scene, View
from .table_top import TableTop

_LEVELS = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
_MARKED = (0.05, 0.5, 0.95)  # the percentiles that have a line in the chart
_CHARTED = (0.0001, 0.999)  # the chart runs between these two levels
_METHOD = r"""
Nothing is simulated. The best play for points depends on the anchor $a$ (the open boxes, the upper total, and whether
the Yahtzee box holds 50) and never on the score. So one turn takes $a$ to $a'$ with a gain of $g$ points with a fixed
chance $T(a, a', g)$, and the chance of standing at $a'$ with $s$ points is

$$P(a', s) = \sum_{a,\, g} P(a, s - g)\; T(a, a', g)$$

One pass forwards from this card gives the final scores. The chart leaves out the far tails, and the table has
every score that can occur.
"""


def show() -> None:
    top = TableTop(View(has_dice=False))
    now = top.apply_taps()
    card, new_card = now.card, now.rules.new_card()
    with top.analysis, st.container(key="yahtzee_score"):
        score = SCORE if card.open else SCORE.but(default=card.score)
        mine = score.number("How good is a final score of")
    if now.complaint:
        top.draw(now, "")
        return
    with top.working:
        scores = solved.distribution(now.rules, card if card.open else new_card)
    if card.open:
        start = "a new card" if card == new_card else "this card"
        top.draw(now, f"From {start}, the best play ends on **{words.number(scores.mean)}** on average (exact).")
    else:
        beaten = words.percent(scores.cdf(card.score - 1))
        top.draw(now, f"Your {card.score} is higher than **{beaten}** of games under the best play (exact).")
    with top.analysis:
        _show_scores(now, scores, mine)


def _show_scores(now: Scene, scores: yahtzee.ScoreDistribution, mine: int) -> None:
    st.markdown(
        f"A score of **{mine}** is higher than **{words.percent(scores.cdf(mine - 1))}** of games, and "
        f"{words.percent(yahtzee.chance_of_reaching(scores, mine))} reach it. Half end between "
        f"{scores.quantile(0.25)} and {scores.quantile(0.75)}."
    )
    start = moves.position(now) if now.card.open else f"{moves.rules_in_words(now.rules)}, a new card"
    heading = Heading("Final scores under the best play", f"{start}, beside your {mine}")
    plot = latest("final scores", (now.rules, now.card, mine), lambda: _plot(scores, mine))
    chart.show(plot, heading, lambda: _table(scores), is_main=True)
    if inside := layout.folded("More figures, and the table"):
        with inside:
            _show_figures(now, scores)
    layout.method(_METHOD)


def _table(scores: yahtzee.ScoreDistribution) -> pd.DataFrame:
    return scores.frame().set_axis(["Score", "Chance", "At most"], axis="columns")


def _plot(scores: yahtzee.ScoreDistribution, mine: int) -> Plot:
    labels: dict[int, list[str]] = {}  # one line for one score
    for level in _MARKED:
        labels.setdefault(scores.quantile(level), []).append(f"{level:.0%}")
    marked = pd.DataFrame({"Score": list(labels), "Percentile": [", ".join(each) for each in labels.values()]})
    table = _table(scores)
    low, high = map(scores.quantile, _CHARTED)
    return charts.final_scores_plot(table[table.Score.between(low, high)], marked, mine)


def _show_figures(now: Scene, scores: yahtzee.ScoreDistribution) -> None:
    sheet = yahtzee.sheet_of(now.rules)
    figures = {"Median": str(scores.quantile(0.5)), "Standard deviation": words.number(scores.sd)}
    if sheet.upper_bonus:
        figures["Upper bonus"] = words.percent(scores.upper_bonus_probability)
    figures[f"50 for a {sheet.title}"] = words.percent(scores.yahtzee_probability)
    layout.figures(*(layout.Figure(label, figure) for label, figure in figures.items()))
    st.markdown("Percentiles: " + " · ".join(f"{level:.0%} at **{scores.quantile(level)}**" for level in _LEVELS))
    layout.table(_table(scores), "yahtzee_final_scores", formats={"Chance": "%.4g", "At most": "%.6g"}, download=False)
