"""The distribution of the final score, and how one score compares with it."""

import pandas as pd
import streamlit as st

from engine import yahtzee
from engine.charts import yahtzee as charts
from ui import layout, words

from . import solved
from .parameters import SCORE
from .scene import Scene, View
from .table_top import TableTop

_LEVELS = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
_MARKED = ("5%", "50%", "95%")  # the percentiles that have a line in the chart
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
    with top.analysis, st.container(width=260):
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
    layout.finding(
        f"Under the best play from {'here' if now.card.open else 'a new card'}, half of all games end between "
        f"{scores.quantile(0.25)} and {scores.quantile(0.75)}. A score of **{mine}** is higher than "
        f"**{words.percent(scores.cdf(mine - 1))}** of games, and "
        f"{words.percent(yahtzee.chance_of_reaching(scores, mine))} reach it. These figures are exact."
    )
    sheet = yahtzee.sheet_of(now.rules)
    figures = {"Median": str(scores.quantile(0.5)), "Standard deviation": words.number(scores.sd)}
    if sheet.upper_bonus:
        figures["Upper bonus"] = words.percent(scores.upper_bonus_probability)
    figures[f"50 for a {sheet.title}"] = words.percent(scores.yahtzee_probability)
    layout.figures(*(layout.Figure(label, figure) for label, figure in figures.items()))
    table = scores.frame().set_axis(["Score", "Chance", "At most"], axis="columns")
    percentiles = pd.DataFrame(
        {"Percentile": [f"{level:.0%}" for level in _LEVELS], "Score": [scores.quantile(level) for level in _LEVELS]}
    )
    marked = percentiles[percentiles.Percentile.isin(_MARKED)]
    marked = marked.groupby("Score", as_index=False).agg({"Percentile": ", ".join})  # one label for one score
    low, high = map(scores.quantile, _CHARTED)
    layout.chart(charts.final_scores(table[table.Score.between(low, high)], marked, mine))
    st.caption("Percentiles: " + " · ".join(f"{level} at **{score}**" for level, score in percentiles.to_numpy()))
    layout.table(table, "yahtzee_final_scores", formats={"Chance": "%.4g", "At most": "%.6g"})
    layout.method(_METHOD)
