"""The view of a race between two players: the chances at any scores, and the head start that makes it fair."""

from functools import partial
from typing import Any

import streamlit as st

from engine import push_luck
from engine.charts.common import every_few
from engine.charts.races import CELL, HEATMAP_SIDE, chance_map_plot
from ui import chart, layout, live, words
from ui.share import Heading
from ui.state.parameters import OneOf, Whole
from ui.views import clicks

from . import headline, method, programs, screen
from .chosen import Chosen

OWN = Whole("score1", 0, low=0, high=push_luck.MAX_TARGET)
OPPONENT = Whole("score2", 0, low=0, high=push_luck.MAX_TARGET)
SEAT = OneOf("seat", "first", options={"first": "First", "second": "Second"})

_MOST_STOPS = 200  # on a slider
_METHOD = """
The starts of turns $(x, y)$ and $(y, x)$ lead to each other, so each such pair is solved together. Where the other
player has a last turn, banking the target is worth the chance that their best try falls short.
"""


def show(chosen: Chosen) -> None:
    live.part(_draw, chosen)


def _draw(chosen: Chosen) -> None:
    rules = chosen.rules
    control, answer, picture = screen.places()
    with picture:
        race = headline.race(rules)
    with control:
        scores, seat = ask_position(race)
    own, opponent = scores
    with answer:
        layout.finding(f"{_chance(race, scores, seat)} {_head_start(race)}")

    seated = f"{SEAT.options[SEAT.get()].lower()} seat" if _seats_differ(rules) else ""
    heading = Heading("Your chance of winning, as your turn starts", programs.settings(chosen, seated))
    code = f"""
        race = push_luck.solve_race(rules)
        print(f"{{race.chances({scores}, seat={seat})[0]:.2%}}")
        table = race.frame(most_scores={HEATMAP_SIDE}, seat={seat})
        chart = charts.chance_map(table, rules.target, here={scores})
    """
    table = race.frame(most_scores=HEATMAP_SIDE, seat=seat)
    with picture:
        chart.show(
            chance_map_plot(table, rules.target, here=scores, is_clickable=True),
            heading,
            table,
            is_main=True,
            click=clicks.beside_controls(CELL, {"score": own, "opponent": opponent}, _go_to),
            python=partial(programs.whole, chosen, code, heading),
        )
    st.caption("The shade is your chance of winning as your turn starts, if both play best. Click a cell to go there.")
    layout.folded_table(table, {"win_probability": "percent"})
    method.show(_METHOD)


def ask_position(race: push_luck.RaceSolution) -> tuple[tuple[int, int], int]:
    """A row of controls for the scores, the mover's first, and for the mover's seat."""
    rules = race.rules
    with screen.row_of_controls():
        seat = _ask_seat(rules)
        own = _ask_score(OWN, "Your score", rules.target, race.unit)
        can_answer = rules.is_answered(1 - seat)  # then the opponent may be past the target already
        opponent = _ask_score(OPPONENT, "Opponent", 2 * rules.target if can_answer else rules.target, race.unit)
    return (own, opponent), seat


def _seats_differ(rules: push_luck.Rules) -> bool:
    return rules.ending == "equal_turns" or rules.second_turn is not None


def _ask_seat(rules: push_luck.Rules) -> int:
    """0 for the first player, and 1 for the second."""
    if _seats_differ(rules) and SEAT.select("You play") == "second":
        return 1
    return 0


def _ask_score(parameter: Whole, label: str, below: int, unit: int) -> int:
    """Only a multiple of the `unit` can be scored."""
    possible = range(0, below, unit)
    parameter = parameter.but(high=possible[-1])
    wanted = parameter.get(label)
    score = wanted - wanted % unit
    if score != wanted:
        parameter.repair(score, f"Scores go up in {unit:,}s here, so {score:,} is used instead of {wanted:,}.")
    stops = sorted({*possible[:: every_few(len(possible), _MOST_STOPS)], score, possible[-1]})
    if len(stops) > 1:  # a slider cannot show a single value
        st.select_slider(label, stops, score, "{:,}".format, key=parameter.key(score, options=stops))
    return score


def _go_to(cell: dict[str, Any]) -> None:
    OWN.set(int(cell["score"]))
    OPPONENT.set(int(cell["opponent"]))


def _chance(race: push_luck.RaceSolution, scores: tuple[int, int], seat: int) -> str:
    own, opponent = scores
    turn = "your last turn" if opponent >= race.rules.target else "your turn"
    ties = "" if race.rules.ending == "first" else ", a tie counting half"
    chance = words.percent(race.chances(scores, seat=seat)[0])
    return f"On {turn} at {own:,} to {opponent:,}, you win **{chance}** (exact{ties})."


def _head_start(race: push_luck.RaceSolution) -> str:
    """It goes to whichever player is behind at the start."""
    points = race.fair_head_start()
    if not points:
        return "No head start makes the game fairer."
    player, scores = ("second", (0, points)) if points > 0 else ("first", (-points, 0))
    chance = words.percent(race.chances(scores)[0])
    return f"The fairest head start is **{abs(points):,} for the {player} player**: the first then wins {chance}."
