"""The first view of the Multi-player Pig page."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, game, pig
from engine.budget import Budget, Progress
from engine.charts.pig_maps import RaceMaps, RollMap, draw_race_maps, small_map
from engine.pig.model import Race, State
from ui import layout, words
from ui.hosting import cached
from ui.state.parameters import OneOf

from . import chart_tables, maps, position, scenarios, sidebar, takeaway
from .parameters import FRACTIONS
from .scenarios import Scenario
from .takeaway import Click, Heading, Program

SEAT = OneOf("seat", "first", options={"first": "First", "second": "Second"})
USUAL_TOTAL = 20

METHOD = r"""
With $P(x, y, t)$ the chance of winning at score $x$ against $y$, with turn total $t$,

$$
P(x, y, t) = \max\big(1 - P(y, x + t, 0),\ \text{roll}\big)
$$

$$
\text{roll} = p_{\text{bust}} \big(1 - P(y, x, 0)\big) + \sum_{\text{adds}} p\, P(x, y, t + k)
$$

Scores only rise, so the pairs are solved from the highest sum down. The starts of turns $(x, y)$ and $(y, x)$ depend on
each other: Newton's method alternates between their best plans and the two linear equations that those give. Wipes add
an outer iteration, to a residual of 2e-14.

The best plan is not always a threshold. Near the target, the map has pockets where holding gives way to rolling again.
"""
_TINY = 4  # the target up to which fractions are found unasked
_SMALL = 20  # and up to which they are found on request
_PAST_TARGET = 200  # the most that can be typed past the target, under the last-turn rule


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        seat = _ask_seat(rules)
        wants_fractions = _ask_for_fractions(rules)
    score, opponent, total = _ask_position(rules, seat)
    scores = (score, opponent)
    if sidebar.is_guessing(f"At {score:,} against {opponent:,}, with {total:,} at stake: **would you roll or hold?**"):
        return

    race = cached.solve("Solving the game", pig.solve_race, rules)
    ties = ", with a tied game as half a win" if rules.last_turn else ""
    layout.finding(f"{maps.verdict(race, scores, total, seat=seat)} Exact, against optimal play{ties}.")
    comparison = maps.compared(race, Scenario(rules, "race", 2, (opponent,), seat))

    this_opponent = maps.drawn_from(race, small_map, opponent, seat)
    every_opponent = maps.drawn_from(race, RaceMaps.of, seat)
    picture = draw_race_maps(every_opponent, this_opponent, scores, total)
    heading = Heading("Two optimal players", _settings(rules, scores, seat))
    whole_table = partial(chart_tables.race_maps, every_opponent, this_opponent, opponent)
    takeaway.chart(picture, heading, whole_table, Click("cell", {"score": score, "opponent": opponent}, _go_to_cell))
    st.caption(
        "Point at the chances to see the map against that score, and click or tap to go there. "
        f"{maps.notes(race, this_opponent)}"
    )
    st.markdown(_chances_at_the_start(race, scores, seat, wants_fractions=wants_fractions))

    plan = maps.drawn_from(race, RollMap.of, (opponent,), None, seat)
    table = chart_tables.roll_map(plan).assign(opponent=opponent)
    takeaway.folded_table(table, file_name=Heading("Where to roll", heading.settings).file_name)
    takeaway.in_python(comparison or Program(rules, _code(scores, total, seat), heading))
    layout.method(METHOD + scenarios.twists_note(rules))


def _ask_seat(rules: pig.Rules) -> int:
    """0 for the first player, and 1 for the second. Only a last turn makes them differ."""
    if rules.last_turn and SEAT.radio("You play") == "second":
        return 1
    return 0


def _ask_for_fractions(rules: pig.Rules) -> bool:
    if rules.target > _SMALL or rules.last_turn:
        return False
    return FRACTIONS.toggle("Exact fractions")


def _ask_position(rules: pig.Rules, seat: int) -> tuple[int, int, int]:
    """With a last turn, the first player may have finished already, and either may want to go past the target."""
    opponent_past_target = _PAST_TARGET if seat == 1 else 0
    highest_total = rules.target + _PAST_TARGET if rules.last_turn else rules.target
    with st.container(horizontal=True):
        score, opponent = position.scores(rules, ["Your score", "Opponent's score"], past_target=opponent_past_target)
        total = position.turn_total(highest_total, USUAL_TOTAL)
    return score, opponent, total


def _go_to_cell(cell: dict[str, int]) -> None:
    position.SCORES[0].set(int(cell["score"]))
    position.SCORES[1].set(int(cell["opponent"]))


def _settings(rules: pig.Rules, scores: tuple[int, int], seat: int) -> str:
    seated = ", second seat" if seat else ""
    return f"{scenarios.described(rules)}{seated}, at {scores[0]:,} against {scores[1]:,}"


def _chances_at_the_start(race: pig.RaceSolution, scores: tuple[int, int], seat: int, *, wants_fractions: bool) -> str:
    """Of the game, and of this turn if that is another position."""
    chance = words.percent(race.chances()[0])
    fraction = _fraction(race.rules, (0, 0), is_wanted=wants_fractions)
    sentences = f"At 0–0, the first player wins **{chance}**{fraction}."
    if any(scores) or seat:
        chance = words.percent(race.chances(scores, seat=seat)[0])
        fraction = _fraction(race.rules, scores, is_wanted=wants_fractions)
        sentences += f" Before this turn's first throw, your chance was {chance}{fraction}."
    return sentences


def _code(scores: tuple[int, int], total: int, seat: int) -> str:
    seated = ", seat=1" if seat else ""
    return f"""
        race = pig.solve_race(rules)
        for move in race.advise({scores}, {total}{seated}):
            print(f"{{move.value:.2%}}", move.action)
        chart = charts.race_maps(race, {scores}, {total}{seated})
    """


@dataclass(frozen=True)
class _RaceFrom(Race):
    """The model, begun at any scores. The general solver can work in fractions, and the fast one cannot."""

    scores: tuple[int, int] = (0, 0)

    @property
    def start(self) -> State:
        return State("start", self.scores)


def _fraction(rules: pig.Rules, scores: tuple[int, int], *, is_wanted: bool) -> str:
    """The mover's chance as a fraction in brackets: if it is wanted, or if the game is tiny and the fraction short."""
    if rules.last_turn or not (is_wanted or rules.target <= _TINY):
        return ""
    try:
        chance = cached.solve("Working in fractions", _exact_chance, _RaceFrom(rules, scores=scores))
    except TooLarge:
        return " (too large a game for fractions)" if is_wanted else ""
    return f" (exactly {chance})" if is_wanted or words.is_short(chance) else ""


def _exact_chance(model: Race, *, budget: Budget, progress: Progress) -> Fraction:
    solution = game.solve(model, exact=True, budget=budget, progress=progress)
    return Fraction(solution.value(model.start)[0])
