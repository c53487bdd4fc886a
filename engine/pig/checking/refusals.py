"""Results that do not fit because they measure something else. They get a question, and not a verdict."""

from ...distribution import Distribution
from ...errors import InvalidInput
from .evidence import Evidence
from .slips import Program

_ENOUGH_SHORT_TURNS = 30  # to tell a slip from the last turns of games
_NEARLY_ALL = 1 - 1e-6


def refuse_whole_games(program: Program, evidence: Evidence, *, is_explained: bool) -> None:
    """A game's last turn may stop short of the threshold. So a target's worth of points goes with each short turn."""
    if not (tally := evidence.tally) or not program.stop_at_target:
        return
    threshold = program.thresholds[0]
    target = program.rules.target
    short = sum(count for value, count in zip(tally.values, tally.fewest, strict=True) if 0 < value < threshold)
    could_be_games = short > 0 and evidence.high * evidence.games >= short * target
    if could_be_games and not (is_explained and short >= _ENOUGH_SHORT_TURNS):
        raise InvalidInput(
            f"{short:,} of these turns banked less than {threshold:,}, as the last turn of a game may. Are they from "
            "whole games? Then check each game's number of turns, or play every turn from a score of 0. If they are "
            "not, is your threshold lower?"
        )


def refuse_other_numbers(correct: Distribution, evidence: Evidence) -> None:
    """Final scores, or the turns of several games added up, are all longer than nearly any game."""
    if evidence.tally and (least := min(evidence.tally.values)) > correct.quantile(_NEARLY_ALL):
        raise InvalidInput(
            f"The least of these results is {least:,}, and hardly any game takes so many turns under these rules. "
            "Are they scores or totals, or did your program play to another target?"
        )
