"""The view of the Optimal Strategy page whose aim is to reach the target in the fewest turns."""

from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, words
from ui.hosting import cached

from . import maps, scenarios, sidebar, takeaway
from .scenarios import Scenario

METHOD = r"""
With $E(s)$ the turns to come from score $s$, and $W(s, t)$ the turns after this one at turn total $t$,

$$
E(s) = 1 + \text{roll}(s, 0), \qquad W(s, t) = \min\big(E(s + t),\ \text{roll}(s, t)\big)
$$

$$
\text{roll}(s, t) = \sum_{\text{adds}} p\, W(s, t + k) + \sum_{\text{busts}} p\, E(s + k) + p_{\text{wipe}}\, E(0)
$$

A bust leads back to $E(s)$ itself. For a fixed plan the equation is linear in it, so Newton's method finds the exact
value in a step or two.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    sidebar.explain_skunk(rules)
    if sidebar.is_guessing(f"At best, **how many turns** does it take to reach {rules.target:,}, on average?"):
        return

    solution = cached.solve("Solving the game", pig.solve_solitaire, rules)
    layout.finding(
        f"At best, reaching {rules.target:,} takes **{words.number(solution.expected_turns, 3)} turns** on average "
        f"(exact). On the first turn, **{maps.first_hold(solution)}**."
    )

    current = Scenario(rules, "fewest")
    comparison = maps.compared(solution, current)
    table, heading = maps.show(solution, current)
    takeaway.folded_table(table.merge(solution.frame()), {"expected_turns": "%.4f"})
    takeaway.in_python(comparison or maps.program(current, heading, "solution.expected_turns:.3f"))
    layout.method(METHOD + scenarios.twists_note(rules))
