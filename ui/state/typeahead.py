"""A place for a table editor in which it keeps every key, however fast they come. typeahead.js says how."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import taps


def container() -> DeltaGenerator:
    """Draw one `st.data_editor` in this. A page can have one such place."""
    place = st.container(key="typed_grid", gap=None)
    with place:
        taps.component("typeahead")(key="_typeahead")
    return place
