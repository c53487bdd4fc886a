"""Two-player endgames, and why the rest of the two-player game is out of reach."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from engine import yahtzee
from engine.charts import yahtzee as charts
from ui import chart, layout, words
from ui.hosting import cached
from ui.share import Heading

from . import comparison, moves, solved
from .comparison import Outlook
from .latest import latest
from .scene import OWNERS, Scene, View
from .table_top import TableTop

_METHOD = r"""
Each player sees both cards. A position is the mover's anchor $a$, the other's anchor $b$, and the mover's lead $d$. On
two full cards $W$ is 1, ½ or 0. Elsewhere a turn is solved as for points, but a box is worth

$$1 - W(b,\; a',\; -d - \text{gain})$$

This is expectiminimax. The approximation past the limit takes the other player to ignore you and play for points. It
gives the best chance against their exact distribution of final scores, without watching their later turns.
"""


def show() -> None:
    top = TableTop(View(has_opponent=True))
    now = top.apply_taps(_advise)
    if now.complaint:
        top.draw(now, "")
    elif not _is_in_turn(now):
        behind = words.count(len(now.card.open) - len(now.other_card.open), "turn")
        top.draw(
            now, f"**{OWNERS[now.seat]} card is {behind} behind**, and players take turns. Fill it in to get advice."
        )
    elif not now.card.open:
        top.draw(now, f"The game is over. **{_result(now)}.**")
    else:
        try:
            _show_chances(top, now)
        except comparison.TOO_EARLY as why:
            comparison.show_too_early(top, now, why)
    with top.analysis:
        if inside := layout.folded("Why only endgames?"):
            with inside:
                _show_sizes(now.rules)
        layout.method(_METHOD)


def _result(now: Scene) -> str:
    mine, theirs = now.cards
    lead = mine.score - theirs.score
    if lead > 0:
        return f"You win by {lead}"
    if lead < 0:
        return f"They win by {-lead}"
    return "It is a tie"


def _is_in_turn(now: Scene) -> bool:
    return len(now.card.open) - len(now.other_card.open) <= 1


def _advise(now: Scene) -> Sequence[yahtzee.Move]:
    return comparison.adviser(_outlook)(now) if _is_in_turn(now) else ()


def _outlook(now: Scene) -> Outlook:
    return latest("outlook in a duel", (now.rules, now.card, now.other_card), partial(_find_outlook, now))


def _find_outlook(now: Scene) -> Outlook:
    aim = f"To beat a card with {words.count(now.other_card.score, 'point')}"
    duel = solved.duel(now.rules, now.card, now.other_card)
    if isinstance(duel, str):
        solution = solved.to_win(now.rules, now.card, now.other_card)
        turn = yahtzee.Turn(now.rules, now.card, solution.chance)
        return Outlook(solution.chance(now.card), turn, aim, is_exact=False)
    turn = yahtzee.Turn(now.rules, now.card, partial(duel.chance, opponent=now.other_card, to_move=False))
    return Outlook(duel.win_probability, turn, aim)


def _show_chances(top: TableTop, now: Scene) -> None:
    with top.working:
        outlook = _outlook(now)
    with top.analysis, st.container():
        if not outlook.is_exact:
            st.markdown("**No exact answer here.** The advice takes it that the other player plays only for points.")
    comparison.show(top, now, outlook, partial(_overall, now, outlook))


def _overall(now: Scene, outlook: Outlook) -> str:
    duel = solved.duel(now.rules, now.card, now.other_card)
    who = "You" if now.seat == 0 else "They"
    if isinstance(duel, str):
        return (
            f"**Approximation:** from the start of this turn, {who.lower()} win about "
            f"**{words.percent(outlook.chance)}** of the time. {words.plain(duel)}"
        )
    return (
        f"{who} move, with {now.card.score} points against {now.other_card.score}. From the start of this turn, "
        f"with the best play on both sides, {who.lower()} win with {outlook.worded(outlook.chance)} "
        f"({words.count(duel.positions, 'position')} solved; a tie is half)."
    )


def _show_sizes(rules: yahtzee.Rules) -> None:
    layers = cached.call(yahtzee.count_anchors, rules)
    rows = [(layer.open_boxes, layer.solitaire, layer.two_player) for layer in layers]
    table = pd.DataFrame(rows, columns=["Open boxes", "Solitaire", "Two players"])
    alone = int(table["Solitaire"].sum())
    pairs = int(table["Two players"].sum())
    st.markdown(
        f"Solitaire has exactly **{alone:,}** anchors, or starts of turns. Two players have **{pairs:,}** pairs of "
        f"anchors, {pairs / alone:,.0f} times as many. Each pair must be solved for every lead that can occur."
    )
    chart.show(charts.anchor_counts(table), Heading("Anchors as the card fills", moves.rules_in_words(rules)), table)
    layout.table(table, "yahtzee_anchors", formats={"Solitaire": "%,d", "Two players": "%,d"}, download=False)
