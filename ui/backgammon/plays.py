"""The view that ranks the plays for a roll."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import backgammon
from engine.backgammon import (
    ApproximateRace,
    BearoffSolution,
    HypergammonSolution,
    Move,
    Owner,
    Play,
    RaceSolution,
    Roll,
)
from engine.charts.common import move_costs
from ui import layout, words

from . import board, cube, methods, solved
from .parameters import PLAY, ROLL, roll_word
from .setup import Setup, forget_the_play, note_ignored, offer_money_game

DEFAULT_ROLL = (4, 1)
_HEADINGS = {
    "play": "Play",
    "equity": "Equity",
    "approximate_equity": "Approx. equity",
    "rolls_left": "Rolls left",
    "cost": "Cost",
    "win_probability": "Chance of winning",
    "approximate_win_probability": "Approx. chance of winning",
    "approximate_gammon_won": "Approx. gammons won",
    "approximate_gammon_lost": "Approx. gammons lost",
    "pips": "Your pips",
    "opponent_pips": "Opponent's pips",
    "result": "Resulting ID",
}
_FORMATS = {"Equity": "%+.4f", "Approx. equity": "%+.4f", "Rolls left": "%.4f", "Cost": "%.4f"} | {
    heading: "percent" for heading in _HEADINGS.values() if "winning" in heading or "gammons" in heading
}
_UNITS = {  # of a cost, for each column that can rank the plays
    "equity": "equity",
    "approximate_equity": "equity",
    "rolls_left": "rolls",
    "win_probability": "chance of winning",
    "approximate_win_probability": "chance of winning",
}
_METHODS: dict[type, str] = {
    RaceSolution: methods.TWO_SIDED,
    ApproximateRace: methods.ONE_SIDED,
    BearoffSolution: methods.ONE_SIDED,
}


def show(setup: Setup, picture: DeltaGenerator) -> None:
    choices = st.container(horizontal=True)
    with choices:
        roll = _choose_roll(setup)
    solution = None
    with layout.refusals():  # the legal plays need no table
        solution = solved.best_for(setup)
    with choices:
        has_cube = isinstance(solution, RaceSolution) and not setup.stakes.match_length
        owner = cube.choose(setup, "none") if has_cube else None
        plays, table = backgammon.ranked_plays(setup.position, roll, solution, owner, setup.stakes)
        moves = _moves_shown(plays, is_ranked="cost" in table)
    picture.image(board.picture(setup.position, setup.checkers, roll, moves), width="stretch")

    setting = backgammon.unsolved_setting(setup.position, solution, owner, setup.stakes) if solution else None
    if solution and setting:
        _answer_at_other_stakes(setup, roll, table, solution, setting)
    else:
        layout.finding(_finding(setup, roll, table, _why_unranked(setup)) + _caveat(setup, solution))
        note_ignored(setup, uses_cube=solution is None or has_cube, uses_roll=True)
        if solution:
            layout.figures(*_figures(setup, solution, owner))
    if "cost" in table and table.cost.any():
        layout.chart(move_costs(table.play, table.cost, f"Cost in {_UNITS[table.columns[1]]}"))
    if plays:
        layout.table(table.rename(columns=_HEADINGS), "plays", formats=_FORMATS)
    is_hypergammon = setup.checkers < backgammon.CHECKERS
    layout.method(methods.HYPERGAMMON if is_hypergammon else _METHODS.get(type(solution), methods.UNSOLVED))


def _choose_roll(setup: Setup) -> Roll:
    default = roll_word(setup.pasted.roll or DEFAULT_ROLL)
    chosen = ROLL.but(default=default).select("Roll", on_change=forget_the_play)
    return backgammon.read_roll(chosen)


def _moves_shown(plays: list[Play], *, is_ranked: bool) -> Sequence[Move]:
    """An arrow on the board looks like advice. Where there is none to give, a play is drawn only when it is chosen."""
    if not plays:
        return ()
    options = {str(number): str(play) for number, play in enumerate(plays, 1)}
    if not is_ranked and len(plays) > 1:
        options = {"none": "No play", **options}
    chosen = PLAY.but(default=next(iter(options)), options=options).select("Shown on the board")
    return () if chosen == "none" else plays[int(chosen) - 1].moves


def _answer_at_other_stakes(
    setup: Setup, roll: Roll, table: pd.DataFrame, solution: backgammon.Solution, setting: str
) -> None:
    unknown = f"The best is **not known**: it can depend on {setting}, which is not solved here."
    finding = _finding(setup, roll, table, unknown if len(table) > 1 else "")
    if "cost" in table:
        finding += " At this score of the match, only winning the game counts."
    layout.finding(finding.strip())
    if isinstance(solution, RaceSolution | ApproximateRace):
        layout.figures(cube.chance_of_winning(setup, solution))
    if "cost" not in table:
        offer_money_game()


def _finding(setup: Setup, roll: Roll, table: pd.DataFrame, why_unranked: str) -> str:
    dice = backgammon.write_roll(roll)
    names = [f"**{words.plain(play)}**" for play in table.play]
    if setup.position.is_over:
        return f"The game is over: {'the opponent has' if any(setup.position.mover) else 'you have'} borne off."
    if "cost" not in table:
        legal = words.count(len(names), "legal play") if names else "no legal play"
        return f"{dice} has {legal}. {why_unranked}"
    if not names:
        return f"{dice} has **no legal play**, so the turn passes."

    measure = table.columns[1]
    worth = _worth(measure, table[measure][0])
    tied = int((table.cost == 0).sum())
    if len(names) == 1:
        return f"The only play of {dice} is {names[0]}, {worth}."
    if tied == len(names):
        return f"All {tied} plays of {dice} are as good as {names[0]}, {worth}."
    advice = f"With {dice}, play {names[0]}, {worth}."
    if tied > 1:
        advice += f" It ties with {words.count(tied - 1, 'other')}."
    return f"{advice} The next best, {words.plain(table.play[tied])}, costs {_cost(measure, table.cost[tied])}."


def _cost(measure: str, cost: float) -> str:
    if measure.endswith("win_probability"):
        return f"{100 * cost:.3g} percentage points"
    figure = f"{cost:.4f}" if cost >= 5e-5 else f"{cost:.1e}"  # four decimals would show the smallest as 0
    return f"{figure} rolls" if measure == "rolls_left" else figure


def _worth(measure: str, value: float) -> str:
    if measure == "rolls_left":
        return f"which leaves {value:.4f} rolls on average"
    figure = f"{value:+.4f}" if _UNITS[measure] == "equity" else words.percent(value)
    if measure.startswith("approximate"):
        return f"for an approximate {_UNITS[measure]} of {figure}"
    return f"for an equity of {figure}" if measure == "equity" else f"for an exact chance of winning of {figure}"


def _caveat(setup: Setup, solution: backgammon.Solution | None) -> str:
    """Say whether gammons were counted, wherever a side has borne off nothing."""
    if backgammon.most_checkers(setup.position) < backgammon.CHECKERS or solution is None:
        return ""
    if isinstance(solution, BearoffSolution):
        return " The opponent has too many checkers outside their home board for gammons to be counted."
    return " Gammons are counted."


def _why_unranked(setup: Setup) -> str:
    if setup.checkers < backgammon.CHECKERS:
        return "Without the table there is **no exact value** to rank by."
    if not setup.position.has_contact:
        return "There is **no exact value** for this race: too many positions can follow it until you are home."
    why = "There is **no exact value** for this position: only races and hypergammon are solved."
    if backgammon.most_checkers(setup.position) <= backgammon.MAX_HYPERGAMMON:
        why += " If this is hypergammon, choose it under “Game”."
    return why


def _figures(setup: Setup, solution: backgammon.Solution, owner: Owner | None) -> list[layout.Figure]:
    position = setup.position
    sides = position.mover, position.opponent
    if isinstance(solution, HypergammonSolution):
        chance, equity = solution.win_probability(position), solution.equity(position)
    elif isinstance(solution, RaceSolution):
        chance, equity = solution.win_probability(*sides), solution.equity(*sides, cube=owner)
    else:
        bearoff = solution.bearoff if isinstance(solution, ApproximateRace) else solution
        figures = [layout.Figure("Mean rolls", f"{bearoff.rolls(position.mover).mean:.3f}", "Exact, before the roll")]
        if isinstance(solution, ApproximateRace):
            figures.append(cube.chance_of_winning(setup, solution))
        return figures
    return [
        layout.Figure("Chance of winning", words.percent(chance), "Exact, before the roll"),
        layout.Figure("Equity", f"{equity:+.4f}", "Exact, before the roll"),
    ]
