"""Playing to reach a score, or to beat the optimal solitaire player."""

from functools import partial

import streamlit as st

from engine import yahtzee
from ui import layout, words
from ui.state.parameters import OneOf, Whole

from . import comparison, solved
from .comparison import Outlook
from .latest import latest
from .scene import Scene, View
from .table_top import TableTop

AIM = OneOf("aim", "target", {"target": "Reach a score", "beat": "Beat optimal play"})
TARGET = Whole("target", 250, low=0, high=yahtzee.MAX_SCORE)

_METHOD = r"""
The chance of winning $W(a, s)$ depends on the score $s$ as well as the anchor $a$ (the open boxes, the upper total,
and whether the Yahtzee box holds 50). On a full card it is 1 or 0 for a target. Against the optimal solitaire player,
whose final score $X$ you do not see until the end, it is

$$W(\text{full}, s) = P(X < s) + \tfrac12 P(X = s)$$

A turn is solved as for points, but a box is now worth $W(a', s + \text{gain})$. Every score that can occur is solved,
with nothing truncated. In the tables, a move's chance assumes playing to win from then on, and its expected score
assumes playing for points.
"""


def choose_aim() -> None:
    if AIM.tabs("Aim") == "target":
        with st.container(width=64):
            TARGET.number("Target", step=5)


def show() -> None:
    top = TableTop(View())
    target = TARGET.get("Target") if AIM.get() == "target" else None
    now = top.apply_taps(comparison.adviser(partial(_outlook, target=target)))
    try:
        _show_chances(top, now, target)
    except comparison.TOO_EARLY as why:
        comparison.show_too_early(top, now, why)
    with top.analysis:
        layout.method(_METHOD)


def _outlook(now: Scene, target: int | None) -> Outlook:
    """Without a `target`, the aim is to beat the optimal player, who starts from a new card."""
    aim = now.rules.new_card() if target is None else target

    def find() -> Outlook:
        solution = solved.to_win(now.rules, now.card, aim)
        turn = yahtzee.Turn(now.rules, now.card, solution.chance) if now.card.open else None
        aim_in_words = "To beat the optimal solitaire player" if target is None else f"To reach {target}"
        return Outlook(solution.chance(now.card), turn, aim_in_words)

    return latest("outlook for an aim", (now.rules, now.card, aim), find)


def _show_chances(top: TableTop, now: Scene, target: int | None) -> None:
    if now.complaint:
        top.draw(now, "")
        return
    with top.working:
        outlook = _outlook(now, target)
    wins = "beats the optimal solitaire player" if target is None else f"reaches {target}"
    wins += f" with {outlook.worded(outlook.chance)}"

    def overall() -> str:
        greedy = _chance_when_playing_for_points(now, target)
        return (
            f"From the start of this turn, playing to win {wins}. Playing for points does so with "
            f"{words.percent(greedy)}, so the change gains **{100 * max(outlook.chance - greedy, 0):.2f}** "
            "percentage points."
        )

    if now.card.open:
        comparison.show(top, now, outlook, overall)
    else:
        top.draw(now, f"The game is over. A score of {now.card.score} {wins}.")


def _chance_when_playing_for_points(now: Scene, target: int | None) -> float:
    mine = solved.distribution(now.rules, now.card)
    if target is None:
        return yahtzee.chance_of_beating(mine, solved.distribution(now.rules, now.rules.new_card()))
    return yahtzee.chance_of_reaching(mine, target)
