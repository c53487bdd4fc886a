"""What must be asked before a reading is sure enough for a verdict. Each doubt may find a question."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .candidates import Candidate
from .choosing import Stated
from .columns import Column
from .vocabulary import Role

# A row that starts like "10-14", "30+", "30 or more", "over 30" or "> 30".
_GROUPED_ROW = re.compile(
    r"(?i)\W*(?:\d+ ?(?:-|–|to |\.\.) ?\d+\D|\d+\+|\d+ or more|(?:over|under|than) \d)|[<>]=? ?\d"
)
_YES_OR_NO = re.compile(r"(?i)\b(?:true|false|yes|no)\b")


class Question(NamedTuple):
    """Each of the `answers` is a candidate. With none, the program must print something else."""

    line: int
    text: str
    answers: list[Candidate]


class Context(NamedTuple):
    statistic: str
    columns: list[Column]
    games: Stated | None


def _grouped_rows(candidate: Candidate, context: Context) -> Question | None:
    """A row of a table of counts must have one result, and one count."""
    results = candidate.results
    if candidate.weights:
        last = min(candidate.last_line + 1, len(results.printout.line_starts))
        for line in range(max(candidate.line - 1, 1), last + 1):
            if _GROUPED_ROW.match(results.printout.line_text(line)):
                return Question(line, "this row groups several results. Give each its own row.", [])
    for column in context.columns:
        is_a_weight = column.place.role in (Role.COUNT, Role.SHARE) and column.rows == results.rows > 1
        if is_a_weight and column.is_among(results) and len(column) != len(results):
            return Question(candidate.line, "each row of this table needs one result and one count.", [])
    return None


def _several_thresholds(candidate: Candidate, context: Context) -> Question | None:
    """A class's sheet may have a column of thresholds, and a program may state one after another."""
    columns = [each for each in context.columns if each.place.role is Role.THRESHOLD]
    if not columns:
        return None
    results = candidate.results
    positions = np.sort(np.concatenate([column.positions for column in columns]))
    latest = np.searchsorted(results.printout.lines[positions], results.lines, side="right") - 1
    thresholds = results.printout.values[positions[latest.clip(0)]]  # the one in force for each result
    is_the_result = ((thresholds == results.values) | (results.values == 0)).all()  # as in "Hold at 22. Score: 22"
    if is_the_result or (thresholds == thresholds[0]).all():
        return None
    answers = [
        replace(candidate.answered(f"holding at {each:.0f}", thresholds == each), threshold=int(each))
        for each in np.unique(thresholds[np.isfinite(thresholds)])[:30]
    ]
    line = results.lines[np.argmax(thresholds != thresholds[0])]
    return Question(line, "the threshold changes here, and one check is for one threshold. Which?", answers)


def _missing_results(candidate: Candidate, _: Context) -> Question | None:
    results = candidate.results
    numbering = candidate.numbering
    if len(results) < results.rows:
        before_gaps = results.lines[:-1][np.diff(results.lines) > 1]
        line = before_gaps[0] + 1 if before_gaps.size else candidate.line
        return Question(line, "a row of this table has no result.", [candidate.answered("without the empty rows")])
    if numbering and not numbering.counts_up:
        steps = np.diff(numbering.values, prepend=min(numbering.values[0] - 1, 0))
        text = "the numbering is broken here. Are these one run's results, with none left out?"
        return Question(numbering.lines[np.argmax(steps != 1)], text, [candidate.answered("one run")])
    return None


def _running_total(candidate: Candidate, context: Context) -> Question | None:
    """Results that are independent fall about as often as they rise. Sorted lengths repeat, as no total of them can."""
    steps = np.diff(candidate.results.values)
    against = steps <= 0 if context.statistic == "turns" else steps < 0
    if candidate.weights or (steps > 0).sum() <= 2 * against.sum() + 2:
        return None
    text = "these numbers keep rising, as a running total does. Is each the result of its own game or turn?"
    return Question(candidate.line, text, [candidate.answered("not a running total")])


def _cumulative(candidate: Candidate, context: Context) -> Question | None:
    """Counts of games that took at most so many turns only rise, and of those that took at least so many only fall."""
    if not candidate.weights or (np.diff(candidate.results.values) <= 0).any():
        return None
    steps = np.diff(candidate.weights.values)
    only_rises = (steps >= 0).all()
    only_falls = (steps <= 0).all() and context.statistic == "turns"  # the counts of a turn's scores do fall
    if np.count_nonzero(steps) < 5 or not (only_rises or only_falls):
        return None
    text = "these counts go only one way, as cumulative counts do. If that is what they are, print each row's own."
    return Question(candidate.line, text, [candidate.answered("not cumulative")])


def _another_game(candidate: Candidate, context: Context) -> Question | None:
    """The check is of turns that start from 0, and of games that one player plays alone."""
    results = candidate.results
    for column in context.columns:
        if candidate.weights or not column.is_among(results) or column.positions[0] in results.positions:
            continue
        is_a_score = column.place.role in (Role.GAME_SCORE, Role.SCORE)
        if context.statistic == "turn_score" and is_a_score and column.values.max() > results.values.max():
            text = (
                "the score carries on from turn to turn. A turn near the target stops early, so the turns of whole "
                "games cannot be checked as one turn is. Print each game's number of turns, or play each turn from 0."
            )
            return Question(column.lines[0], text, [candidate.answered("no turn stops at a target")])
        is_a_player = re.search(r"\b(?:player|winner)\b", column.place.label)
        if context.statistic == "turns" and is_a_player and not column.is_constant:
            text = "there are several players, and the check is for the turns that one player takes alone."
            return Question(column.lines[0], text, [candidate.answered("each played alone")])
    return None


def _far_apart(candidate: Candidate, context: Context) -> Question | None:
    """A total, a count, a seed or a mean that was printed with no label looks like one more result."""
    results = candidate.results
    values = candidate.results.values
    if candidate.weights or len(values) < 5:
        return None
    distinct = np.unique(values[values > 1])
    below_gaps = distinct[:-1][distinct[1:] > 2 * distinct[:-1] + 10]
    highest = 2 if context.statistic == "win_rate" else below_gaps.min(initial=np.inf)
    is_apart = (values > highest) | (values % 1 > 0)
    if results.place.role is Role.UNNAMED and not candidate.numbering and len(values) > 10:
        ends = [0, 1, -2, -1]  # where such a number is printed, so a smaller gap is enough
        is_apart[ends] |= values[ends] > max(1.3 * values[2:-2].max(), 2)
    if not is_apart.any() or is_apart.all():
        return None
    first = int(is_apart.argmax())
    others = int(is_apart.sum()) - 1
    apart = f"{values[first]:.12g}" + (f" and {others:,} more" if others else "")
    answers = [candidate.answered(f"without {apart}", ~is_apart), candidate.answered(f"with {apart}")]
    text = f"{apart} {'stand' if others else 'stands'} far apart from the rest. Is that a result too?"
    return Question(results.lines[first], text, answers)


def _zeros(candidate: Candidate, context: Context) -> Question | None:
    """Most turns score 0, and no game takes 0 turns."""
    results = candidate.results
    values = results.values[candidate.weights.values > 0] if candidate.weights else results.values
    zeros = np.count_nonzero(values == 0)
    has_only_busts = zeros == len(values) and len(values) > 1
    has_no_bust = zeros == 0 and len(values) > 3
    if context.statistic == "turn_score" and (has_only_busts or has_no_bust):
        text = f"{'every' if zeros else 'no'} turn here scores 0. Is this the score of every turn, bust or not?"
        return Question(candidate.line, text, [candidate.answered("no turn is left out")])
    if context.statistic == "turns" and results.place.role is Role.UNNAMED and zeros:
        text = "no game takes 0 turns. Are these the lengths of games?"
        return Question(results.lines[np.argmax(results.values == 0)], text, [candidate.answered("lengths of games")])
    return None


def _another_count(candidate: Candidate, context: Context) -> Question | None:
    stated = context.games
    weights = candidate.weights
    if not stated or candidate.has_shares or candidate.threshold:
        return None
    found = weights.values.sum() if weights else len(candidate.results)
    if found == stated.value or not np.isfinite(found):
        return None
    said = f"this speaks of {stated.value:,}, but there are {found:,.0f} results."
    if weights and found < stated.value:
        return Question(stated.line, f"{said} Is the table cut short?", [])
    return Question(stated.line, f"{said} Are they the right ones?", [candidate.answered(f"all {found:.0f}")])


def _who_is_first(candidate: Candidate, context: Context) -> Question | None:
    """Of players 1 and 2, the first is 1. But 0 and 1 could be the players' numbers, or a loss and a win.

    Under a label that is not known, such as "Bob won", a yes could be a win for either player.
    """
    if context.statistic != "win_rate":
        return None
    results = candidate.results
    seen = set(np.unique(results.values)[:3].tolist())
    is_yes_or_no = results.role is Role.WON and not candidate.weights
    if (seen == {1, 2} and results.role is not Role.UNKNOWN) or (seen <= {0, 1} and is_yes_or_no):
        return None
    players = next((pair for pair in ((1, 0), (1, 2), (0, 2)) if seen <= set(pair)), None)
    if not players:
        return Question(candidate.line, "these are not the wins of two players.", [])
    is_in_words = _YES_OR_NO.search(results.printout.line_text(candidate.line))
    names = {1: "yes", 2: "no"} if is_in_words else {}
    answers = [
        replace(candidate.answered(f"{names.get(player, player)} is a win for the first player"), first_player=player)
        for player in players
    ]
    return Question(candidate.line, "which of these stands for a win by the first player?", answers)


DOUBTS = [
    _grouped_rows,
    _several_thresholds,
    _missing_results,
    _running_total,
    _cumulative,
    _another_game,
    _far_apart,
    _zeros,
    _another_count,
    _who_is_first,
]
