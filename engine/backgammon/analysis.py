"""What the page and the command share: which solution answers a position, and the answers as frames."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ..distribution import Distribution
from ..errors import TooLarge
from .advice import Advice
from .bearoff import ApproximateRace, BearoffSolution, solve_bearoff
from .board import CHECKERS, HOME, Owner, Roll, rearmost
from .hypergammon import HypergammonSolution, solve_hypergammon
from .ids import Pasted
from .notation import write_roll
from .race import RaceSolution, solve_race
from .rolls import rolls_needed
from .rules import Play, Position, require_checkers

if TYPE_CHECKING:
    import pandas as pd

Solution = HypergammonSolution | RaceSolution | ApproximateRace | BearoffSolution
Result = TypeVar("Result")


class Solve(Protocol):
    """Call a solver under the caller's budget, and show its progress with a label."""

    def __call__(self, label: str, function: Callable[..., Result], /, *arguments: Any) -> Result: ...


def best_solution(position: Position, checkers: int, solve: Solve) -> Solution | None:
    """The best that can be had for a game that began with `checkers` a side, or None if there is nothing.

    A race is solved exactly if that fits. Failing that, a mover who is home gets the approximation, and failing that
    too, just the rolls that they need.
    """
    require_checkers(position, checkers)
    if position.is_over:
        return None
    if checkers < CHECKERS:
        return solve("Solving hypergammon", solve_hypergammon, checkers)
    if position.has_contact:
        return None
    with suppress(TooLarge):
        return solve("Solving the race", solve_race, position)
    if rearmost(position.mover) > HOME:
        return None
    bearoff = solve("Solving every one-sided bear-off", solve_bearoff)
    if rearmost(position.opponent) <= HOME:
        return ApproximateRace.in_the_home_boards(bearoff, position.opponent)
    with suppress(TooLarge):
        return ApproximateRace(bearoff, solve("Counting the opponent's rolls", rolls_needed, position.opponent))
    return bearoff


def ignored_settings(pasted: Pasted, *, uses_cube: bool, uses_roll: bool) -> list[str]:
    """Whatever an ID sets that an answer takes no account of, each as a phrase."""
    phrases = list(pasted.settings)
    if pasted.cube and not uses_cube:
        phrases.append("the cube")
    if pasted.roll and not uses_roll:
        phrases.append(f"the roll of {write_roll(pasted.roll)}")
    return phrases


def ranked_plays(
    position: Position, roll: Roll, solution: Solution | None, cube: Owner | None = None
) -> tuple[list[Play], pd.DataFrame]:
    """The legal plays, best first if there is a solution, and a row for each with whatever the solution knows."""
    import pandas as pd

    advice = _advice(position, roll, solution, cube)
    plays = [item.play for item in advice] if solution else position.legal_plays(roll)
    results = [play.result for play in plays]

    columns: dict[str, Sequence[object]] = {"play": [str(play) for play in plays]}
    if solution:
        is_exact = isinstance(solution, HypergammonSolution | RaceSolution)
        in_rolls = all(item.unit == "rolls" for item in advice)
        name = "equity" if is_exact else "rolls_left" if in_rolls else "approximate_equity"
        columns[name] = [item.value for item in advice]
        columns["cost"] = [item.cost for item in advice]
    if isinstance(solution, HypergammonSolution):
        columns["win_probability"] = [1 - solution.win_probability(result) for result in results]
    elif isinstance(solution, RaceSolution):
        columns["win_probability"] = [1 - solution.win_probability(end.mover, end.opponent) for end in results]
    elif isinstance(solution, ApproximateRace):
        outlooks = [solution.after_the_play(result.opponent) for result in results]
        columns["approximate_win_probability"] = [outlook.win for outlook in outlooks]
        if "approximate_equity" in columns:
            columns["approximate_gammon_won"] = [outlook.gammon_won for outlook in outlooks]
            columns["approximate_gammon_lost"] = [outlook.gammon_lost for outlook in outlooks]
    else:
        columns["pips"] = [result.pips[1] for result in results]
        columns["opponent_pips"] = [result.pips[0] for result in results]
    return plays, pd.DataFrame({**columns, "result": [result.id for result in results]})


def _advice(position: Position, roll: Roll, solution: Solution | None, cube: Owner | None) -> list[Advice]:
    if isinstance(solution, RaceSolution):
        return solution.advise(position, roll, cube=cube)
    if isinstance(solution, BearoffSolution):  # the opponent's rolls have already proved too many to count
        return solution.advise_by_rolls(position, roll)
    return solution.advise(position, roll) if solution else []


def rolls_frame(distributions: Mapping[str, Distribution]) -> pd.DataFrame:
    """Columns `player`, `rolls`, `probability` and `cumulative`."""
    import pandas as pd

    frames = [rolls.frame().assign(player=player) for player, rolls in distributions.items()]
    table = pd.concat(frames, ignore_index=True).rename(columns={"value": "rolls"})
    return table[["player", "rolls", "probability", "cumulative"]]
