"""The tab "Fairness": the first player's edge, and what would remove it."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts.pig_sweeps import sweep_plot
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.pig import programs, scenarios
from ui.share import Heading

_PLAYERS = ("first", "second")
_FEWEST_DRAWN = 20
_METHOD = r"""
A head start $h$ for the second player is the position $(0, h)$ of the two-player solution, and one for the first is
$(h, 0)$.

With a last turn, the first player may want to bank more than the target, so the solution covers scores past it. If
$\sum p\, e^{r k} \le 1$ over the outcomes that add, one turn gains $d$ points with a chance of at most $e^{-r d}$. The
table ends where that is under 1e-10, which bounds the error. A tie is shared.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    question = guess.of_a_chance("Between optimal players, **how often does the first win?**", about=rules)
    if question.is_asked():
        return
    report = cached.solve("Solving the game", pig.fairness, rules)
    layout.finding(_finding(report, rules, question.made()))

    seat, points, _ = report.fairest
    series = "by_head_start" if seat == 1 else "by_first_head_start"
    table = pd.DataFrame({"first_player": getattr(report, series)}).rename_axis("head_start")
    drawn = table.head(max(4 * points, _FEWEST_DRAWN) + 1)
    across = f"The {_PLAYERS[seat]} player's head start"
    heading = Heading("The first player's chance, by head start", scenarios.described(rules))
    code = f"""
        report = pig.fairness(rules)
        print(report)
        table = pandas.DataFrame({{"first_player": report.{series}[:{len(drawn)}]}})
        chart = charts.sweep(table, "{across}", here={points})
    """
    chart.show(
        sweep_plot(drawn, across, here=points, is_clickable=False),
        heading,
        table.reset_index,
        is_main=True,
        python=lambda: "import pandas\n" + programs.whole(rules, code, heading),
        can_be_guessed=True,
    )
    st.markdown(_other_ending(report, rules))
    layout.folded_table(table.reset_index, {"first_player": "percent"})
    layout.method(_METHOD)


def _finding(report: pig.Fairness, rules: pig.Rules, guessed: float | None) -> str:
    ending = ", with a last turn to answer" if rules.last_turn else ""
    level = report.by_head_start[0]
    sentences = [f"Between optimal players{ending}, the first wins **{words.percent(level)}** of games (exact)."]
    if guessed is not None:
        sentences.append(guess.beside_a_chance(guessed, level))
    seat, points, evened = report.fairest
    if points:
        remedy = f"A head start of **{words.count(points, 'point')}** for the {_PLAYERS[seat]}"
        sentences.append(f"{remedy} comes closest to even, at {words.percent(evened)}.")
    else:
        sentences.append("No head start comes closer to even.")
    return " ".join(sentences)


def _other_ending(report: pig.Fairness, rules: pig.Rules) -> str:
    if rules.last_turn:
        return f"Without the last turn, the first would win {words.percent(report.without_last_turn)}."
    if report.with_last_turn is None:
        return "A last turn to answer cannot be solved: the die cannot bust, so no lead is safe."
    return f"If the second had a last turn to answer, the first would win {words.percent(report.with_last_turn)}."
