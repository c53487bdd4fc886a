"""A turn of Pig to play, and the way into each page."""

import streamlit as st

from ui import home, home_turn, layout, live

heading = layout.page("Roll or Hold", "Should I roll again? Exact answers for dice games.")
heading.caption(home.rules_of_the_turn())
home.style()
first_screen = st.container()
home.ways_in()
with first_screen:
    live.part(home_turn.show)
