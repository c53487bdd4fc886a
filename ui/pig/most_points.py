"""The view of the Optimal Strategy page whose aim is to score the most in so many turns."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, live, words
from ui.hosting import cached

from . import hold_guess, maps, scenarios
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
    live.part(_answer, rules)


def _answer(rules: pig.Rules) -> None:
    control, answer = layout.control_and_answer()
    with control:
        turns = TURNS.but(default=_USUAL_TURNS).slider("Turns left")
    current = Scenario(rules, "points", turns)
    left = words.count(turns, "turn")

    question = hold_guess.question(f"To score the most in {left}", current)
    with answer:
        if question.is_asked():
            return
        solution = cached.solve("Solving the game", pig.solve_fixed_turns, rules, turns)
        sentences = [
            f"The most to expect from {left} is **{words.number(solution.expected_score)} points** (exact).",
            f"On the first turn, **{maps.first_hold(solution)}**.",
        ]
        if (guessed := question.made()) is not None:
            sentences.append(hold_guess.judged(solution, int(guessed), hold_guess.points))
        layout.finding(" ".join(sentences))

    maps.main_chart(solution, current, 'print(f"{solution.expected_score:.2f}")')
    layout.folded_table(partial(maps.table, solution, current))
    layout.method(METHOD + scenarios.twists_note(rules))
