"""Play Pig against a strategy or alone, or keep score and get advice for a game with real dice."""

import streamlit as st

from ui import layout, live
from ui.pig import play, sidebar

rules, panel = sidebar.page("Play", "What was luck, and what was skill?", opponents=True)
layout.table_style()
table = play.choose_table(rules, panel)
with panel:
    seed_box = st.container()  # the first throw puts the seed in the link, so the live part draws it
    is_advised = play.wants_advice(table)
live.part(play.show, table, seed_box, is_advised)
