"""The view of the Optimal Strategy page whose aim is to reach the target within so many turns."""

from functools import partial

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts.pig_turns import by_turns_plot
from ui import chart, layout, live, words
from ui.hosting import cached
from ui.share import Heading

from . import hold_guess, maps, programs, scenarios
from .parameters import TURNS
from .scenarios import Scenario

METHOD = r"""
With $P(n, s)$ the best chance from score $s$ with $n$ turns left,

$$
P(n, s) = \max_{\text{plans}}\ \mathbb{E}\big[P(n - 1, s')\big], \qquad P(n, \text{target}) = 1, \quad P(0, s) = 0
$$

where $s'$ is the score after the turn. The best plan comes from one pass down the turn totals. Move the slider to see
the map for a later turn.
"""
_PRINTING = 'print(f"{solution.win_probability:.2%}")'


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    live.part(_answer, rules)


def _answer(rules: pig.Rules) -> None:
    control, answer = layout.control_and_answer()
    with control:
        turns = TURNS.slider("Turns left")
    current = Scenario(rules, "deadline", turns)
    aim = f"reaching {rules.target:,} within {words.count(turns, 'turn')}"

    question = hold_guess.question(f"For the best chance of {aim}", current)
    with answer:
        if question.is_asked():
            return
        solution = cached.solve("Solving the game", pig.solve_deadline, rules, turns)
        sentences = [
            f"The best chance of {aim} is **{words.percent(solution.win_probability)}** (exact).",
            f"On the first turn, **{maps.first_hold(solution)}**." if solution.win_probability else "No play helps.",
        ]
        if (guessed := question.made()) is not None:
            sentences.append(hold_guess.judged(solution, int(guessed), words.percentage_points))
        layout.finding(" ".join(sentences))

    maps.main_chart(solution, current, _PRINTING)
    layout.folded_table(partial(_table, solution, current), {"chance": "percent"})
    _with_fewer_turns(solution, current)
    layout.method(METHOD + scenarios.twists_note(rules))


def _table(solution: pig.DeadlineSolution, current: Scenario) -> pd.DataFrame:
    table = maps.table(solution, current)
    return table.assign(chance=[solution.value(score) for score in table.score])


def _with_fewer_turns(solution: pig.DeadlineSolution, current: Scenario) -> None:
    inside = layout.folded("With fewer turns")
    if not inside:
        return
    by_turns = solution.frame()
    heading = Heading("The best chance of reaching the target", scenarios.described(current.rules))
    code = f"solution = {current.python}\n{_PRINTING}\nchart = charts.by_turns(solution.frame())"
    program = partial(programs.whole, current.rules, code, heading)
    with inside:
        chart.show(by_turns_plot(by_turns), heading, by_turns, python=program)
