"""Yahtzee and its relatives: an advisor and a coach at the table, the final score, playing to win, and two players."""

from ui import controls, layout
from ui.yahtzee import advisor, coach, final_score, two_players, winning

VIEWS = {
    "advisor": ("Advisor", advisor.show),
    "coach": ("Coach", coach.show),
    "score": ("Score", final_score.show),
    "win": ("To win", winning.show),
    "duel": ("Two players", two_players.show),
}

layout.page("Yahtzee", "Which dice should you keep, and where should you score them?")
show = controls.view(VIEWS)
show()
