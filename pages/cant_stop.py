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
layout.table_style()
with st.sidebar:
    rules = inputs.rules()
show = controls.view(VIEWS)
if show is not advisor.show:  # which applies them in its live part
    TABLE.apply_taps()
show(rules)
