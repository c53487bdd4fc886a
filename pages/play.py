"""Keep score and get advice for a game of Pig with real dice, or play against a strategy."""

from ui import layout, live
from ui.pig import play, sidebar

rules, panel = sidebar.page("Play", "Play Pig, and see what was luck and what was skill.", opponents=True)
layout.table_style()
live.part(play.show, play.choose_table(rules, panel), panel)
