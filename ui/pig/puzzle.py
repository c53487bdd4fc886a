"""The puzzle at 41 to 49, where the best play holds on 26, rolls on 27, and holds again on 28."""

import streamlit as st

from engine import pig
from ui import controls, guess, words

from . import position
from .position import Position

POSITION = Position((41, 49), 27)
_STRETCH = 5  # of scores, which is about what a throw adds


def is_here(rules: pig.Rules, here: Position) -> bool:
    return _holds_under(rules) and here == POSITION


def offer(rules: pig.Rules, here: Position) -> None:
    if _holds_under(rules) and here != POSITION:
        label = "Try a puzzle at {} to {}".format(*POSITION.scores)
        controls.button(label, "puzzle", _pose, type="tertiary", icon=":material/extension:")


def clue(race: pig.RaceSolution) -> str:
    first = race.hold_at(POSITION.scores)
    return f"On {first} to {POSITION.total - 1}, it is best to hold."


def explain(race: pig.RaceSolution) -> None:
    (score, opponent), total = POSITION
    turning_point = score + total

    def holding(turn_total: int) -> float:
        return next(move.value for move in race.advise(POSITION.scores, turn_total) if move.action == "hold")

    before = words.number(100 * (holding(total) - holding(total - _STRETCH)))
    after = words.percentage_points(holding(total + _STRETCH) - holding(total))
    st.markdown(
        f"**Why roll on {total}, but hold on {total - 1} and on {total + 1}?** Points are not all worth the same. "
        f"Holding now brings you to {turning_point}. From {turning_point + 1}, your best plan against {opponent} is to "
        f"go for the target in one turn, and each point makes that dash shorter. So the next {_STRETCH} points add "
        f"{after} to your chance, where the last {_STRETCH} added {before}. On {total}, all of that climb lies ahead, "
        f"and it just outweighs the risk. On {total - 1}, a throw gains less. On {total + 1}, it gains hardly more, "
        "and you have more to lose."
    )


def _holds_under(rules: pig.Rules) -> bool:
    """The pocket is one total wide and the reason for it is delicate, so it is told only for the standard game."""
    return rules == pig.Rules()


def _pose() -> None:
    position.go_to(*POSITION)
    guess.GUESS.clear()
    controls.REVEAL.set(False)
