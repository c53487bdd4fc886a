"""Roll or Hold. Start it with `streamlit run streamlit_app.py`."""

import streamlit as st

import ui  # noqa: F401 (it comes before the modules inside it, as its comment explains)
from ui.hosting.updates import restart_if_changed

restart_if_changed()  # first, since after a push the imports below could fail

from ui import layout, navigation  # noqa: E402
from ui.hosting import tuning, waiting  # noqa: E402

tuning.tune()
st.set_page_config(page_title="Roll or Hold", page_icon=layout.ICON, layout="wide")
with waiting.explained(), layout.refusals():
    navigation.run_page()
layout.finish()
