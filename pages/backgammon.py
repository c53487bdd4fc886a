"""Backgammon: ranked plays, the cube, bear-offs, hypergammon, and the cycles that hitting makes."""

import streamlit as st

from engine.backgammon import Pasted, Position
from ui import layout, live
from ui.backgammon import cube, places, plays, setup, views
from ui.backgammon.parameters import VIEW

VIEWS = {
    "plays": plays.show,
    "cube": cube.show,
    "rolls": views.rolls,
    "convergence": views.convergence,
    "cycle": views.cycle,
}


def show(view: str, position: Position, checkers: int, pasted: Pasted) -> None:
    plays.apply_taps(pasted)
    VIEWS[view](setup.with_roll_and_cube(position, checkers, pasted), places.lay_out())


layout.page("Backgammon", "Which play is best, and should I double? Set the position in Settings.")
places.style()
view = VIEW.tabs("View", on_change=cube.keep_on_leaving)
with st.sidebar:
    checkers = setup.game()
    position, pasted = setup.position(checkers)
live.part(show, view, position, checkers, pasted)
