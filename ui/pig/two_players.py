"""The first view of the Multi-player Pig page."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, game, pig
from engine.budget import Budget, Progress
from engine.charts.pig_maps import RaceMaps, race_maps_plot, small_map
from engine.pig.model import Race, State
from ui import chart, guess, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import OneOf
from ui.views.derived import drawn_from

from . import chart_tables, maps, position, programs, puzzle, race_guess, scenarios
from .parameters import FRACTIONS
from .position import Position
from .scenarios import Scenario

SEAT = OneOf("seat", "first", options={"first": "First", "second": "Second"})
USUAL_TOTAL = 20  # in a link that gives a score and no total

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
    live.part(_at_a_position, rules, seat, wants_fractions)


def _at_a_position(rules: pig.Rules, seat: int, wants_fractions: bool) -> None:
    control, answer = layout.control_and_answer()
    with control:
        here = _ask_position(rules, seat)
    scores, total = here
    current = Scenario(rules, "race", 2, scores[1:], seat)

    with answer:
        question = _question(current, here)
        if question.is_asked():
            return
        race = _solved(rules)
        ties = ", and a tie is half a win" if rules.last_turn else ""
        advice = f"{here.in_words} {maps.advice(race, scores, total, seat=seat)} Exact, if both play best{ties}."
        why = "The reason is below the map." if puzzle.is_here(rules, here) else ""
        layout.finding(f"{advice} {race_guess.judged(question, race, here, seat)} {why}")

    maps.main_chart(race, current, _printing(here, seat), (scores[0], total))
    if puzzle.is_here(rules, here):
        puzzle.explain(race)
    at_the_start = _chances_at_the_start(race, scores, seat, wants_fractions=wants_fractions)
    st.markdown(f"{at_the_start} {maps.pockets(race, scores, total, seat=seat)}".strip())
    puzzle.offer(rules, here)

    if inside := layout.folded("Your chances at every score"):
        with inside:
            _every_score(race, here, seat)
    layout.folded_table(partial(maps.table, race, current))
    layout.method(METHOD + scenarios.twists_note(rules))


def _solved(rules: pig.Rules) -> pig.RaceSolution:
    return cached.solve("Solving the game", pig.solve_race, rules)


def _ask_seat(rules: pig.Rules) -> int:
    """0 for the first player, and 1 for the second. Only a last turn makes them differ."""
    if rules.last_turn and SEAT.radio("You play") == "second":
        return 1
    return 0


def _ask_for_fractions(rules: pig.Rules) -> bool:
    if rules.target > _SMALL or rules.last_turn:
        return False
    return FRACTIONS.toggle("Exact fractions")


def _ask_position(rules: pig.Rules, seat: int) -> Position:
    """With a last turn, the first player may have finished already, and either may want to go past the target."""
    highest_score = rules.target - 1
    highest_opponent = highest_score + _PAST_TARGET if seat == 1 else highest_score
    highest_total = rules.target + _PAST_TARGET if rules.last_turn else rules.target
    if position.is_in_the_link():
        usual = Position((0, 0), USUAL_TOTAL)
    else:
        usual = Position(*cached.call(pig.example_position, rules))
    return position.chosen(["Opponent"], usual, Position((highest_score, highest_opponent), highest_total))


def _question(current: Scenario, here: Position) -> guess.Pick | guess.Number:
    """Before holding is allowed, the thing to guess is how far to roll.

    With a last turn, where a threshold is not priced, it is the chance of winning.
    """
    rules = current.rules
    if puzzle.is_here(rules, here):
        return race_guess.move(here, current, puzzle.clue(_solved(rules)))
    if rules.may_hold(here.total):
        return race_guess.move(here, current)
    if rules.last_turn:
        return race_guess.chance_of_winning(here, current)
    return race_guess.threshold(here, rules, current)


def _every_score(race: pig.RaceSolution, here: Position, seat: int) -> None:
    """The roll map beside a heatmap of chances."""
    (score, opponent), total = here
    this_opponent = drawn_from(race, small_map, opponent, seat)
    every_opponent = drawn_from(race, RaceMaps.of, seat)
    seated = ", second seat" if seat else ""
    settings = f"{scenarios.described(race.rules)}{seated}, at {score:,} against {opponent:,}"
    heading = Heading("Two optimal players", settings)
    code = f"""
        solution = pig.solve_race(rules)
        chart = charts.race_maps(solution, {here.scores}, {total}{_seat_in_python(seat)})
    """

    def go_to(cell: dict[str, int]) -> None:
        shown_total = position.TURN_TOTAL.but(default=total).get()
        position.go_to((int(cell["score"]), int(cell["opponent"])), shown_total)

    st.caption("Point at the chances to see the map against that score, and click or tap to go there.")
    chart.show(
        race_maps_plot(every_opponent, this_opponent, (score, opponent), total),
        heading,
        partial(chart_tables.race_maps, every_opponent, this_opponent, opponent),
        click=chart.Click("cell", {"score": score, "opponent": opponent}, go_to),
        python=partial(programs.whole, race.rules, code, heading),
    )


def _chances_at_the_start(race: pig.RaceSolution, scores: tuple[int, ...], seat: int, *, wants_fractions: bool) -> str:
    """Of the game, and of this turn if that is another position."""
    chance = words.percent(race.advise((0, 0), 0)[0].value)
    fraction = _fraction(race.rules, (0, 0), is_wanted=wants_fractions)
    sentences = f"At 0–0, the first player wins **{chance}**{fraction}."
    if any(scores) or seat:
        chance = words.percent(race.advise(scores, 0, seat=seat)[0].value)
        fraction = _fraction(race.rules, scores, is_wanted=wants_fractions)
        sentences += f" Before this turn's first throw, your chance was {chance}{fraction}."
    return sentences


def _printing(here: Position, seat: int) -> str:
    moves = f"solution.advise({here.scores}, {here.total}{_seat_in_python(seat)})"
    return f'for move in {moves}:\n    print(f"{{move.value:.2%}}", move.action)'


def _seat_in_python(seat: int) -> str:
    return ", seat=1" if seat else ""


@dataclass(frozen=True)
class _RaceFrom(Race):
    """The model, begun at any scores. The general solver can work in fractions, and the fast one cannot."""

    scores: tuple[int, ...] = (0, 0)

    @property
    def start(self) -> State:
        return State("start", self.scores)


def _fraction(rules: pig.Rules, scores: tuple[int, ...], *, is_wanted: bool) -> str:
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
