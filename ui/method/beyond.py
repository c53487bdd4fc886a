"""Where the method stops, and where to read more."""

import streamlit as st

from engine import backgammon
from ui import navigation
from ui.backgammon.parameters import POSITION, VIEW
from ui.game_lab import graph_charts, stepper
from ui.game_lab.graph_charts import plain_node, quoted
from ui.hosting import cached

_SOURCES = """
**Sources**

- James Glenn's lecture notes and papers, for anchors, components and cutting cycles.
- Glenn, Fang and Kruskal, *A Retrograde Approximation Algorithm for One-Player Can't Stop* (2006), for Newton's
  method at an anchor.
- Todd W. Neller and Clifton G. M. Presser, *Optimal Play of the Dice Game Pig*, The UMAP Journal 25(1), 2004, for
  optimal Pig, and for Piglet's 4/7.
"""
_MANUAL = """
**The manual** is in the `docs` folder of Roll or Hold's source.

- `method.md` has these lessons in writing, with a link for each.
- `your-own-game.md` solves any game that you can describe in Python.
- `architecture.md` says in which order to read the code.

Each game's page also ends with its own recurrence, under “How this is computed”.
"""


def backgammon_cycle() -> None:
    position = backgammon.Position({20: 1}, {8: 1})
    found = cached.solve("Searching for a cycle", backgammon.find_cycle, position)
    text, picture = stepper.halves()
    text.markdown(
        "In Pig and Can't Stop, a failed turn leads straight back to an anchor, so one cut opens every loop.\n\n"
        "In backgammon a hit sends a checker back to the start, and play can return by many different roads. With "
        f"just one checker each, this position comes back after **{len(found.turns)} turns**, by these rolls once in "
        f"{1 / found.probability:,.0f} tries.\n\n"
        "The loops overlap, and **no single anchor** lies on them all. So the solver sweeps over every position again "
        "and again, until the values stop changing."
    )
    address = VIEW.entry("cycle") | POSITION.entry(position.id)
    page = navigation.ENTRIES["backgammon"]
    text.page_link(
        page.file, label="Step through this cycle on a board", icon=f":material/{page.icon}:", query_params=address
    )
    statements = ["layout=circo; mindist=1.3"]
    for place, (turn, row) in enumerate(zip(found.turns, found.frame().itertuples(), strict=True)):
        is_your_turn = place % 2 == 0
        from_your_side = turn.position if is_your_turn else turn.position.swapped()
        lines = (
            "Your roll" if is_your_turn else "Their roll",
            f"You: {_place(from_your_side.mover)}",
            f"Opponent: {_place(from_your_side.opponent)}",
        )
        following = (place + 1) % len(found.turns)
        statements.append(plain_node(f"n{place}", *lines, is_current=place == 0))
        statements.append(f"n{place} -> n{following} [label={quoted(f' {row.roll}: {row.play} ')}]")
    with picture:
        graph_charts.show(graph_charts.digraph(statements))


def sources() -> None:
    left, right = st.columns(2, gap="large")
    left.markdown(_SOURCES)
    with right:
        st.markdown(_MANUAL)
        navigation.page_link(navigation.ENTRIES["game_lab"], "Try the method on a game of your own")


def _place(side: tuple[int, ...]) -> str:
    """Where a side's only checker is, in its own numbering."""
    point = side.index(1) + 1
    return "on the bar" if point == len(side) else f"point {point}"
