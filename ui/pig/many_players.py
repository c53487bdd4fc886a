"""The view of the Multi-player Pig page for three players or more."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, TooLarge, pig
from engine.charts import pig_versus
from engine.pig import race_cost, solve_and_check
from ui import chart, controls, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Whole

from . import maps, position, race_guess, scenarios
from .parameters import DIE, target_for
from .position import Position
from .scenarios import Scenario

PLAYERS = Whole("players", 3, low=3, high=6)

METHOD = r"""
A position has a vector of chances, one for each player. With the scores listed from the mover's on,

$$
P(x_1, x_2, \dots, x_N) = \mathbb{E}\big[\text{rotate}\ P(x_2, \dots, x_N, x_1')\big]
$$

under the plan that is best for the mover, where $x_1'$ is the score after the turn. Busts join the $N$ rotations into a
cycle, which is solved by best replies. Where those go round for ever, some players randomise between two plans, at odds
that leave each other indifferent.

Equilibria need not be unique. This one holds on a tie, and randomises as little as it can. The gap comes from a
separate pass that tries every player's best reply at every set of scores.
"""
APPROXIMATE_METHOD = r"""
This table is too large to solve exactly, so the advice is the best reply to opponents who race on their own from their
present scores. With $F(n, y)$ the best chance of finishing from score $y$ within $n$ turns, nobody else has finished
after $n$ rounds with a chance of

$$
S(n) = \prod_{\text{opponents}} \big(1 - F(n, y)\big)
$$

and the plan makes the most of $S(n - 1)$, where $n$ is the round in which you finish. It is made afresh on every turn.

For three players to 100 in plain Pig, where the exact game is known, following this advice gives up about 0.2 of a
percentage point of the chance of winning. The chances shown are rougher: they are out by 0.5 points on average, and by
3.1 at most.
"""
_ROUGH = (
    "This table is too large to solve exactly. "
    "For three players to 100 in plain Pig, approximate advice loses about 0.2 of a percentage point."
)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        players = PLAYERS.slider("Players")
    live.part(_at_a_position, rules, players)


def _at_a_position(rules: pig.Rules, players: int) -> None:
    others = ["Next player", *(f"Player {place}" for place in range(3, players + 1))]
    control, answer = layout.control_and_answer()
    with control:
        here = position.from_the_start(rules, others)
    scores, total = here
    with answer:
        question = race_guess.threshold(here, rules, (rules, players))
        if question.is_asked():
            return

    picture = st.container(gap="xsmall")  # the offer below it can be taken while the solve is still running
    _offer_an_exact_game(rules, scores)
    with answer:
        race, method = _solved(rules, players)
        is_exact = isinstance(race, pig.RaceSolution)
        exactness = f"Exact, for {players} players." if is_exact else f"**Approximate**, for {players} players."
        advice = f"{here.in_words} {maps.advice(race, scores, total)} {exactness}"
        layout.finding(f"{advice} {race_guess.judged(question, race, here)}".strip())

    current = Scenario(rules, "race" if is_exact else "approximate", players, scores[1:])
    chances = dict(zip(["You", *others], race.chances(scores, total), strict=True))
    with picture:
        maps.main_chart(race, current, f'print(f"{{solution.chances({scores}, {total})[0]:.2%}}")', (scores[0], total))
        st.markdown(f"{_in_words(chances)} {maps.pockets(race, scores, total)}")
        if not is_exact:
            st.caption(_ROUGH)
    if inside := layout.folded("The chances as bars"):
        with inside:
            _as_bars(chances, current, here)
    layout.method(method + scenarios.twists_note(rules))


def _as_bars(chances: Mapping[str, float], current: Scenario, here: Position) -> None:
    table = pd.DataFrame({"player": list(chances), "score": here.scores, "chance": list(chances.values())})
    settings = f"{scenarios.described(current.rules)}, at {words.listing(here.scores)}, turn total {here.total:,}"
    heading = Heading("Every seat's chance", settings, scenarios.exactness([current]))
    chart.show(pig_versus.chance_bars_plot(table, "player", is_exact=current.kind == "race"), heading, table)


def _offer_an_exact_game(rules: pig.Rules, scores: tuple[int, ...]) -> None:
    """A button for the largest target that can be solved. It never lowers a score to make it fit."""
    players = len(scores)
    largest = cached.BUDGET.largest(partial(race_cost, rules, players), rules.target + 1)
    if not 0 < largest < rules.target:
        return
    limit = f"{players} players can be solved exactly up to a target of {largest:,}."
    too_far = f"{limit} Every score must be below that."

    def lower_the_target() -> None:
        if any(score.get() >= largest for score in position.SCORES[:players]):  # typed since the button was drawn
            raise InvalidInput(too_far)
        target_for(DIE.get()).set(largest)

    fits = max(scores) < largest
    label = f"Play to {largest:,} instead"
    controls.button(label, "solve_smaller", lower_the_target, help=limit if fits else too_far, disabled=not fits)


def _in_words(chances: Mapping[str, float]) -> str:
    each = [f"{player.lower()}: {words.percent(chance)}" for player, chance in chances.items()]
    return f"The chance for {'; '.join(each)}."


def _solved(rules: pig.Rules, players: int) -> tuple[pig.RaceSolution | pig.ApproximateRace, str]:
    """An equilibrium, or the approximation if that is too large, and the method that goes with it."""
    try:
        race, gap = cached.solve(f"Solving for {players} players", solve_and_check, rules, players)
    except TooLarge:
        return cached.solve("Finding a best reply", pig.approximate_race, rules, players), APPROXIMATE_METHOD
    mixed = race.mixed_scores
    example = f", such as the one at {mixed[0]}" if mixed else ""
    return race, (
        f"{METHOD}\nHere the gap, which is the most that any player could gain by changing any one turn, is {gap:.1e}. "
        f"The equilibrium randomises in {words.count(len(mixed), 'turn')}{example}.\n"
    )
