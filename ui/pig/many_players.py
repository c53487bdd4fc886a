"""The view of the Multi-player Pig page for three players or more."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, TooLarge, pig
from engine.charts import pig_versus
from engine.pig import race_cost, solve_and_check
from ui import controls, layout, words
from ui.hosting import cached
from ui.state.parameters import Whole

from . import maps, position, scenarios, sidebar, takeaway
from .parameters import DIE, target_for
from .scenarios import Scenario
from .takeaway import Heading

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
    "**Approximate**, since this table is too large to solve. "
    "For three players to 100 in plain Pig, such advice loses about 0.2 of a percentage point."
)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        players = PLAYERS.slider("Players")
    others = ["Next player", *(f"Player {place}" for place in range(3, players + 1))]
    with st.container(horizontal=True):
        scores = position.scores(rules, ["Your score", *others])
        total = position.turn_total(rules.target)
    if sidebar.is_guessing(f"With {players} players at these scores, **which total would you hold at?**"):
        return

    answer = st.container()  # the offer below it can be taken while the solve is still running
    _offer_an_exact_game(rules, scores)
    with answer:
        race, method = _solved(rules, players)
        is_exact = isinstance(race, pig.RaceSolution)
        exactness = "Exact, in an equilibrium." if is_exact else _ROUGH
        layout.finding(f"{maps.verdict(race, scores, total)} {exactness}")

    current = Scenario(rules, "race" if is_exact else "approximate", players, scores[1:])
    here = (scores[0], total)
    comparison = maps.compared(race, current)
    _, heading = maps.show(race, current, here)

    table = pd.DataFrame({"player": ["You", *others], "score": scores, "chance": race.chances(scores, total)})
    settings = f"{scenarios.described(rules)}, at {words.listing(scores)}, turn total {total:,}"
    bars = pig_versus.chance_bars(table, "player", is_exact=is_exact)
    takeaway.chart(bars, Heading("Every seat's chance", settings, heading.note), table)
    st.caption(_in_words(table))

    printing = f"solution.chances({scores}, {total})[0]:.2%"
    takeaway.in_python(comparison or maps.program(current, heading, printing, here))
    layout.method(method + scenarios.twists_note(rules))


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


def _in_words(table: pd.DataFrame) -> str:
    chances = [f"{player}: {words.percent(chance)}" for player, chance in zip(table.player, table.chance, strict=True)]
    return ", ".join(chances) + "."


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
