"""A table's solution, drawn and listed."""

from fractions import Fraction
from functools import partial

import pandas as pd
import streamlit as st

from ui import layout, words
from ui.share import Heading

from . import graph_charts, wording
from .parameters import FOCUS
from .solved import Solved

METHOD = r"""
Each position's value $V$ holds one payoff for each player, and follows from the positions that it leads to:

$$
V(s) = \begin{cases}
\text{payoffs} & \text{terminal} \\
\text{payoffs} + V(\text{next}) & \text{reward} \\
\sum_i p_i \, V(s_i) & \text{chance} \\
V(s_m), \; m \text{ best for the mover} & \text{choice}
\end{cases}
$$

The solver works back from the ends of the game. Positions that can all lead to one another form a **cycle**, and are
solved together: fix everyone's moves, solve the linear equations, switch to better moves, and repeat until nobody can
gain. Of tied moves it takes the first, unless that would only go round in circles.

Endless play adds nothing to the rewards on the way. A loop with no rewards is worth 0, a loop that costs is avoided,
and a value without a bound is an error. Players with different aims may have several equilibria, of which one is
shown, or none without randomising, which is reported.

A **discount** $d$ multiplies $V(\text{next})$ by $d$ at the end of each step. A step is a move, then a chance event,
then a reward, and any of them may be missing. That is the same as a game that goes on after each step with chance $d$.

The plan is then solved again in fractions and proved best. Where the fractions grow too long, floating point stands in.
"""
_LONGEST_FRACTION = 10**12


def whole(solved: Solved, *, is_revealed: bool) -> None:
    table = solved.scene.table
    scene = solved.scene if is_revealed else solved.scene.knowing(())
    drawn = reached = solved.reached
    if len(reached) > graph_charts.MAX_DRAWN:
        names = {str(place): name for place, name in enumerate(table.nodes, start=1) if name in solved.solution}
        focus = FOCUS.but(options=names).select("Draw from")
        drawn = graph_charts.around(table, names[focus])
    values = partial(_values, solved)
    graph_charts.show(
        graph_charts.drawing(scene, drawn),
        Heading("The game's graph", "", "Exact" if solved.is_exact else "In floating point"),
        table=values if is_revealed else None,
        complete=partial(graph_charts.drawing, scene, reached, most_arrows=None),
        can_be_guessed=True,
    )
    notes = ["Values are exact, and rounded only where marked ≈.", graph_charts.KEY]
    if not solved.is_exact:
        notes[0] = "This game could not be solved in fractions here, so its values are in floating point."
    if drawn is not reached or sum(len(table.arrows(position)) for position in drawn) > graph_charts.MAX_ARROWS:
        notes.append("The game is too large to draw in full, but the DOT file in Share has all of it.")
    st.caption(" ".join(notes))
    _explain_unreached(solved)
    if is_revealed:
        layout.folded_table(values, label="Every position's value")


def _explain_unreached(solved: Solved) -> None:
    table = solved.scene.table
    unreached = [wording.named(name) for name in table.unreached(solved.solution)]
    if len(unreached) > 6:
        unreached = [*unreached[:5], f"{len(unreached) - 5} more"]
    if unreached:
        st.info(f"Play cannot reach {words.listing(unreached, 'or')} from the start, so the solution leaves that out.")


def _values(solved: Solved) -> pd.DataFrame:
    table = solved.scene.table
    frame = table.results(solved.solution)
    for player in range(1, table.players + 1):
        values = frame[f"value_{player}"]
        frame[f"value_{player}"] = values.astype(float)
        fractions = [_fraction(value) for value in values]
        if any(fractions):
            frame[f"fraction_{player}"] = fractions
    return frame


def _fraction(value: object) -> str:
    return str(value) if isinstance(value, Fraction) and 1 < value.denominator < _LONGEST_FRACTION else ""
