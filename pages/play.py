"""Keep score and get advice for a game of Pig with real dice, or play against a strategy."""

import ui  # noqa: F401 (it comes before the modules inside it, as its comment explains)
from ui.pig import play, sidebar

rules, panel = sidebar.page("Play", "Play Pig, and see what was luck and what was skill.", opponents=True)
play.show(play.choose_table(rules, panel), panel)
