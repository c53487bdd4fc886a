"""The solo game on the Play page: its turns so far, its advice, and at the end its place among all games."""

from typing import cast

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.budget import Budget, Progress
from engine.charts.pig_lengths import binned, can_be_drawn
from engine.charts.pig_play import among_all_games_plot
from engine.distribution import Distribution
from engine.errors import REFUSALS
from engine.pig import Event, SoloGame
from engine.record import Record
from engine.review import Review
from engine.review import review as review_with
from ui import chart, layout, meanwhile, words
from ui.hosting import cached
from ui.layout import Figure
from ui.share import Heading
from ui.table import review

from . import play_dice, rules_in_words

_METHOD = r"""
Every position has a value $E$: the turns that the whole game takes on average, with the best play from there. A
decision and a throw each change it:

$$
\text{cost} = E(\text{chosen}) - E(\text{best}), \qquad \text{luck} = E(\text{after the throw}) - E(\text{roll})
$$

Luck averages 0 whatever you do, and a cost is never negative. They lead from the average of the best play to the turns
that you took. The link holds the whole game.
"""
_IN_TURNS = {"cost": "%.4f", "luck": "%+.2f", "expected_turns": "%.2f"}


def scores_and_dice(record: Record[SoloGame, Event]) -> None:
    game = record.now
    turn_in_hand = game.turns if game.result else game.turns + 1
    layout.scoreboard(["Turn", "Score"], [turn_in_hand, *game.scores], None, game.turn_total)
    rows = []
    for turn in play_dice.latest_turns(record):
        start, _ = turn.moves[0]
        rows.append((f"Turn {cast(SoloGame, start).turns + 1:,}", turn))
    play_dice.draw_turns(rows)


def ending(game: SoloGame) -> str:
    return f"**{words.count(game.turns, 'turn')}**"


def show(record: Record[SoloGame, Event], finding: DeltaGenerator, is_advised: bool) -> None:
    game = record.now
    with finding:
        try:
            solution = meanwhile.solution(pig.solve_solitaire, game.rules)
            if solution is None:
                layout.finding(meanwhile.NOT_YET)
            elif game.result:
                _place(game)
            else:
                layout.finding(_advice(game, solution) if is_advised else _outlook(game, solution))
        except REFUSALS:
            layout.finding(f"{ending(game)}." if game.result else meanwhile.NEVER)
            raise
    story = st.container(gap="xsmall")  # it takes the place of an earlier game's, even while this one is solved
    if solution is None:
        meanwhile.solve_and_redraw("Solving the game", pig.solve_solitaire, game.rules)
    with story:
        if game.result:
            _review(review_with(record, pig.ByTheTurns(solution)))
        if record.events:
            layout.folded_table(lambda: _every_move(record, solution), _IN_TURNS, "Every move", file_name="game")
    layout.method(_METHOD)


def lengths_of_best_play(rules: pig.Rules, *, budget: Budget, progress: Progress) -> Distribution:
    solution = pig.solve_solitaire(rules, budget=budget)
    return pig.turns_to_target(solution, rules, budget=budget, progress=progress)


def _outlook(game: SoloGame, solution: pig.SolitaireSolution) -> str:
    turns = words.number(pig.ByTheTurns(solution).moves(game)[0].value)
    aim = f"Reach {game.rules.target:,} in as few turns as you can."
    return f"{aim} With the best play from here, this game takes **{turns} turns** on average (exact)."


def _advice(game: SoloGame, solution: pig.SolitaireSolution) -> str:
    best, *others = pig.ByTheTurns(solution).moves(game)
    aim = solution.hold_at(game.scores, game.turn_total)
    if others and not others[0].cost:
        action = "**Roll or hold**"
    elif best.action == "hold":
        action = "**Hold**"
    elif aim <= game.turn_total:
        action = "**Roll**, as the last throw forces you to"
    else:
        action = f"**Roll until {aim:,}**"
    advice = f"{action}: this game then takes **{words.number(best.value)} turns** on average (exact)."
    if others and others[0].cost:
        return f"{advice} {others[0].action.title()}ing now would add {words.cost(others[0].cost)}."
    return advice


def _place(game: SoloGame) -> None:
    lengths = cached.solve("Finding the exact distribution", lengths_of_best_play, game.rules)
    slower = words.percent(game.quicker_than(lengths), 0)
    layout.finding(f"{ending(game)}: quicker than **{slower}** of games of best play (exact).")
    if can_be_drawn(lengths):
        bars = binned(lengths)
        heading = Heading("Your game among all games", rules_in_words.line(game.rules))
        chart.show(among_all_games_plot(bars, game.turns), heading, bars.assign(your_turns=game.turns))


def _review(judged: Review[SoloGame, Event]) -> None:
    layout.section("Review", "In turns, so less is better. They add up to the result.")
    average, cost = round(-judged.start, 2), round(judged.cost(0), 2)
    luck = -judged.now - average - cost  # it takes the rounding, so that the figures add up
    layout.figures(
        Figure("Best play", f"{average:,.2f}", "On average"),
        Figure("Luck of the dice", f"{luck:+z,.2f}", "Turns"),
        Figure("Own mistakes", f"{cost:+z,.2f}", "Turns"),
    )
    review.coverage(judged)
    if not judged.mistakes:
        st.markdown("It finds no mistake.")
        return
    rows = [
        (step.cost, step.played, step.best, step.before.turn_total, step.before.scores[0], step.turn)
        for step in judged.mistakes
    ]
    st.markdown(f"{words.count(len(rows), 'mistake')}, the costliest first:")
    mistakes = pd.DataFrame(rows, columns=["cost", "played", "best", "turn_total", "score", "turn"])
    layout.table(mistakes, "mistakes", formats=_IN_TURNS)


def _every_move(record: Record[SoloGame, Event], solution: pig.SolitaireSolution) -> pd.DataFrame:
    """The judge negates turns, so its luck and its values are turned back."""
    rows = [
        (step.turn, step.cost, play_dice.told(step.before, step.event), 0 - step.luck, -step.value)
        for step in review_with(record, pig.ByTheTurns(solution)).steps
    ]
    return pd.DataFrame(rows, columns=["turn", "cost", "what", "luck", "expected_turns"])
