"""The view of the Optimal Strategy page whose aim is to score the most in so many turns."""

from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, words
from ui.hosting import cached

from . import maps, scenarios, sidebar, takeaway
from .parameters import TURNS
from .scenarios import Scenario

METHOD = r"""
With $V(n, s)$ the best expected final score from score $s$ with $n$ turns left,

$$
V(n, s) = \max_{\text{plans}}\ \mathbb{E}\big[V(n - 1, s')\big], \qquad V(0, s) = s
$$

There is no target. Without wipes the score never matters, and every turn holds at the same total. With them, a higher
score has more to lose. Past the right edge of the map, the plan no longer changes.
"""
_USUAL_TURNS = 5  # as in SKUNK


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        turns = TURNS.but(default=_USUAL_TURNS).slider("Turns left")
    if sidebar.is_guessing(f"At best, **how many points** do {words.count(turns, 'turn')} score, on average?"):
        return

    solution = cached.solve("Solving the game", pig.solve_fixed_turns, rules, turns)
    layout.finding(
        f"The most to expect from {words.count(turns, 'turn')} is **{words.number(solution.expected_score)} points** "
        f"(exact). On the first turn, **{maps.first_hold(solution)}**."
    )

    current = Scenario(rules, "points", turns)
    comparison = maps.compared(solution, current)
    table, heading = maps.show(solution, current)
    takeaway.folded_table(table)
    takeaway.in_python(comparison or maps.program(current, heading, "solution.expected_score:.2f"))
    layout.method(METHOD + scenarios.twists_note(rules))
