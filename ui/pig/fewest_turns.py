"""The view of the Optimal Strategy page whose aim is to reach the target in the fewest turns."""

from functools import partial

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, live, words
from ui.hosting import cached
from ui.state.parameters import Whole

from . import hold_guess, maps, scenarios
from .scenarios import Scenario

SCORE = Whole("score", 0, low=0, high=pig.MAX_TARGET - 1)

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
    live.part(_answer, rules)


def _answer(rules: pig.Rules) -> None:
    control, answer = layout.control_and_answer()
    with control:
        score = SCORE.but(high=rules.target - 1).slider("Your score")
    current = Scenario(rules, "fewest")
    journey = f"{rules.target:,} from {score:,}" if score else f"{rules.target:,}"

    question = hold_guess.question(f"To reach {journey} in the fewest turns", current, score)
    with answer:
        if question.is_asked():
            return
        solution = cached.solve("Solving the game", pig.solve_solitaire, rules)
        total = solution.hold_at(score)
        sentences = [_finding(solution, score, total)]
        if (guessed := question.made()) is not None:
            sentences.append(hold_guess.judged(solution, int(guessed), hold_guess.turns, score))
        layout.finding(" ".join(sentences))

    maps.main_chart(solution, current, f'print(f"{{solution.turns_from({score}):.3f}}")', here=(score, total))
    layout.folded_table(partial(_table, solution, current), {"expected_turns": "%.4f"})
    layout.method(METHOD + scenarios.twists_note(rules))


def _finding(solution: pig.SolitaireSolution, score: int, holds_at: int) -> str:
    target = solution.rules.target
    takes = f"takes **{words.number(solution.turns_from(score), 3)} turns** on average (exact)"
    if score == 0:
        return f"At best, reaching {target:,} {takes}. On the first turn, **{maps.first_hold(solution)}**."
    if not solution.rules.die.chance(pig.Effect.ADD):
        plan = "there is no choice to make"
    elif score + holds_at == target:
        plan = "go for the target"
    else:
        plan = f"hold at {holds_at:,}"
    return f"At best, reaching {target:,} from {score:,} {takes}. On this turn, **{plan}**."


def _table(solution: pig.SolitaireSolution, current: Scenario) -> pd.DataFrame:
    return maps.table(solution, current).merge(solution.frame())
