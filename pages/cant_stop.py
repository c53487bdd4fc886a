"""Solitaire Can't Stop: which split to play, when to stop, and how the solver finds out."""

import streamlit as st

from ui import controls, layout
from ui.cant_stop import advisor, inputs, newton, odds, strategies
from ui.cant_stop.table import TABLE

VIEWS = {
    "advisor": ("Advisor", advisor.show),
    "odds": ("Odds", odds.show),
    "newton": ("Newton", newton.show),
    "strategies": ("Strategies", strategies.show),
}

layout.page("Can't Stop", "Solitaire: finish three columns in the fewest turns.")
TABLE.apply_taps()
with st.sidebar:
    rules = inputs.rules()
controls.view(VIEWS)(rules)
