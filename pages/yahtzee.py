"""Yahtzee and its relatives: an advisor and a coach at the table, the final score, playing to win, and two players."""

from ui import controls, layout, live
from ui.yahtzee import advisor, coach, final_score, table_top, two_players, winning

VIEWS = {
    "advisor": ("Advisor", advisor.show),
    "coach": ("Coach", coach.show),
    "score": ("Score", final_score.show),
    "win": ("To win", winning.show),
    "duel": ("Two players", two_players.show),
}

layout.page("Yahtzee", "What to keep, and where to score?")
show = controls.view(VIEWS)
with table_top.begin():
    if show is winning.show:
        winning.choose_aim()
live.part(show)
