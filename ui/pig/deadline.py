"""The view of the Optimal Strategy page whose aim is to reach the target within so many turns."""

from streamlit.delta_generator import DeltaGenerator

from engine import charts, pig
from ui import layout, words
from ui.hosting import cached

from . import maps, scenarios, sidebar, takeaway
from .parameters import TURNS
from .scenarios import Scenario
from .takeaway import Heading

METHOD = r"""
With $P(n, s)$ the best chance from score $s$ with $n$ turns left,

$$
P(n, s) = \max_{\text{plans}}\ \mathbb{E}\big[P(n - 1, s')\big], \qquad P(n, \text{target}) = 1, \quad P(0, s) = 0
$$

where $s'$ is the score after the turn. The best plan comes from one pass down the turn totals. Move the slider to see
the map for a later turn.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    sidebar.explain_skunk(rules)
    with panel:
        turns = TURNS.slider("Turns left")
    aim = f"reaching {rules.target:,} within {words.count(turns, 'turn')}"
    if sidebar.is_guessing(f"**What is the best chance** of {aim}?"):
        return

    solution = cached.solve("Solving the game", pig.solve_deadline, rules, turns)
    advice = f"On the first turn, **{maps.first_hold(solution)}**." if solution.win_probability else "No play helps."
    layout.finding(f"The best chance of {aim} is **{words.percent(solution.win_probability)}** (exact). {advice}")

    current = Scenario(rules, "deadline", turns)
    comparison = maps.compared(solution, current)
    table, heading = maps.show(solution, current)
    chances = [solution.value(score) for score in table.score]
    takeaway.folded_table(table.assign(chance=chances), {"chance": "percent"})

    by_turns = solution.frame()
    fewer_turns = Heading("The best chance with fewer turns", scenarios.described(rules))
    takeaway.chart(charts.by_turns(by_turns), fewer_turns, by_turns)
    takeaway.in_python(comparison or maps.program(current, heading, "solution.win_probability:.2%"))
    layout.method(METHOD + scenarios.twists_note(rules))
