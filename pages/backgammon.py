"""Backgammon: ranked plays, the cube, bear-offs, hypergammon, and the cycles that hitting makes."""

import streamlit as st

from ui import layout
from ui.backgammon import board, cube, plays, setup, views
from ui.backgammon.parameters import VIEW

layout.page("Backgammon", "Which play is best, and should I double? Exact answers for bear-offs and hypergammon.")
checkers = setup.game_and_id()
left, right = st.columns(2, gap="medium")
with right:
    view = VIEW.tabs("View", on_change=cube.keep_on_leaving)

with left:
    picture, under_picture = st.empty(), st.container()
    asked = setup.position(checkers)
    picture.image(board.picture(asked.position, checkers), width="stretch")
    description = st.empty()
    setup.describe(description, asked, asked.roll or (plays.DEFAULT_ROLL if view == "plays" else None))

with right:
    if view == "plays":
        plays.show(asked, picture)
    elif view == "cube":
        cube.show(asked)
    elif view == "rolls":
        views.rolls(asked)
    elif view == "convergence":
        views.convergence(asked)
    else:
        views.cycle(asked, picture, under_picture, description)
