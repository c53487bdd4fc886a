"""The ranked plays and the rolls needed, as the frames that the page and the command show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from ..distribution import Distribution
from ..frames import Frame, frame_of, frame_of_rows
from .advice import Advice, rank_plays
from .bearoff import ApproximateRace, BearoffSolution
from .board import CHECKERS, Owner, Roll
from .hypergammon import HypergammonSolution
from .race import RaceSolution
from .rules import Play, Position, most_checkers
from .settings import unsolved_setting
from .solutions import Solution
from .stakes import Stakes, only_winning_counts

Columns = dict[str, Sequence[object]]


def ranked_plays(
    position: Position, roll: Roll, solution: Solution | None, cube: Owner | None, stakes: Stakes
) -> tuple[list[Play], Frame]:
    """The legal plays, and a row for each with whatever the solution knows.

    Where the best play at these stakes is known, they are ranked by the second column, and the third is their `cost`.
    """
    measure, advice = _ranking(position, roll, solution, cube, stakes)
    plays = [item.play for item in advice] if measure else position.legal_plays(roll)
    results = [play.result for play in plays]

    columns: Columns = {"play": [str(play) for play in plays]}
    if measure:
        columns[measure] = [item.value for item in advice]
        columns["cost"] = [item.cost for item in advice]
    if isinstance(solution, RaceSolution):
        columns["win_probability"] = [_chance_after(solution, result) for result in results]
    elif isinstance(solution, ApproximateRace):
        columns |= _approximate_columns(solution, results)
    elif isinstance(solution, HypergammonSolution) and measure:
        columns["win_probability"] = [1 - solution.win_probability(result) for result in results]
    else:
        columns["pips"] = [result.pips[1] for result in results]
        columns["opponent_pips"] = [result.pips[0] for result in results]
    return plays, frame_of({**columns, "result": [result.id for result in results]})


def _ranking(
    position: Position, roll: Roll, solution: Solution | None, cube: Owner | None, stakes: Stakes
) -> tuple[str | None, list[Advice]]:
    """The name of the measure that ranks the plays, and their ranking. There is none if the best is not known."""
    if solution is None:
        return None, []
    if unsolved_setting(position, solution, cube, stakes):
        can_gammon = most_checkers(position) == CHECKERS
        if isinstance(solution, RaceSolution | ApproximateRace) and only_winning_counts(stakes, can_gammon=can_gammon):
            measure = "win_probability" if isinstance(solution, RaceSolution) else "approximate_win_probability"
            return measure, rank_plays(position.legal_plays(roll), partial(_chance_after, solution))
        return None, []
    if isinstance(solution, RaceSolution):
        return "equity", solution.advise(position, roll, cube=cube)
    if isinstance(solution, BearoffSolution):  # the opponent's rolls have already proved too many to count
        return "rolls_left", solution.advise_by_rolls(position, roll)
    measure = "approximate_equity" if isinstance(solution, ApproximateRace) else "equity"
    return measure, solution.advise(position, roll)


def _chance_after(race: RaceSolution | ApproximateRace, result: Position) -> float:
    """The chance of winning, with no cube, of the player who has just played."""
    if isinstance(race, ApproximateRace):
        return race.after_the_play(result.opponent).win
    return 1 - race.win_probability(result.mover, result.opponent)


def _approximate_columns(race: ApproximateRace, results: list[Position]) -> Columns:
    outlooks = [race.after_the_play(result.opponent) for result in results]
    columns: Columns = {"approximate_win_probability": [outlook.win for outlook in outlooks]}
    if any(outlook.can_gammon for outlook in outlooks):
        columns["approximate_gammon_won"] = [outlook.gammon_won for outlook in outlooks]
        columns["approximate_gammon_lost"] = [outlook.gammon_lost for outlook in outlooks]
    columns["rolls_left"] = [race.bearoff.rolls(result.opponent).mean for result in results]
    return columns


def rolls_frame(distributions: Mapping[str, Distribution]) -> Frame:
    """Columns `player`, `rolls`, `probability` and `cumulative`."""
    rows = []
    for player, rolls in distributions.items():
        rows += [(player, *row) for row in rolls.frame().itertuples(index=False)]
    return frame_of_rows(rows, ["player", "rolls", "probability", "cumulative"])
