"""Any push-your-luck game, solved from a description of one turn."""

import streamlit as st

from ui import controls, layout, words
from ui.designer import headline, histogram, paths, play, screen, strategy, sweep, switching, thresholds, two_players
from ui.designer.chosen import choose, source

VIEWS = {
    "paths": ("Paths", paths.show),
    "histogram": ("Turns", histogram.show),
    "thresholds": ("Thresholds", thresholds.show),
    "strategy": ("Strategy", strategy.show),
    "race": ("2 players", two_players.show),
    "sweep": ("Sweep", sweep.show),
    "play": ("Play", play.show),
}

heading = layout.page("Designer", "How does this game play?")
picker, headline_place = screen.picker_and_headline()
with st.container(key="editor"):
    chosen = choose(picker, st.sidebar.container())
switching.notice(chosen.word)
heading.caption(words.plain(chosen.words))
show = controls.view(VIEWS)
view_place = st.container(key="shown")
source(chosen)

if show is play.show:  # it needs the headline's room
    with view_place:
        show(chosen)
else:
    with headline_place, layout.refusals():
        alone = headline.solitaire(chosen.rules)
        with view_place:  # first, since a long race must not keep one player's views waiting
            show(chosen)
        headline.show(alone)
