"""The ways in which a table could hold results: as a list in one column, or as a tally in two."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ....numerics.arrays import Floats
from .blocks import Column, Table
from .scanning import Scan
from .vocabulary import RANKS, Role

_SAYS_TALLY = re.compile(r"\b(?:counter|name: (?:count|proportion)|freq\w*|histogram|distribution|tally|percent\w*)\b")
_WEIGHTS = (Role.GAMES, Role.COUNT, Role.SHARE)


@dataclass(eq=False)
class Candidate:
    """`results`, each as often as its `weights` say. A tally with no results of its own counts 0, 1, 2 and so on.

    One of `rank` 0, or with a `doubt`, is read only if the reader picks it.
    """

    results: Column | None
    weights: Column | None
    rank: int
    table: Table
    doubt: str = ""

    @property
    def columns(self) -> list[Column]:
        return [column for column in (self.results, self.weights) if column]

    @property
    def size(self) -> int:
        return len(self.columns[0].values)


class _Pair(Enum):
    NUMBERED_LIST = auto()
    TALLY = auto()
    COUNTS_FIRST = auto()
    UNCLEAR = auto()


def candidates_in(table: Table, scan: Scan, statistic: str, games: int | None) -> list[Candidate]:
    """Every sensible reading of a table. `games` is how many there are said to be."""
    table = [column for column in table if not _is_denominator(column, table)]
    lists = {column: Candidate(column, None, rank_of(column, statistic), table) for column in table}
    numbering = [column for column in table if _numbers_the_rows(column, table)]
    for column in numbering:
        del lists[column]
    if any(column.role is Role.TURN for column in numbering) and statistic != "turn_score":
        for candidate in lists.values():  # a row for each turn, so what has no name is no result of a game
            candidate.rank *= candidate.rank > 1
    tallies = [] if numbering else _tallies(table, scan, statistic, games)
    for column, candidate in lists.items():
        is_index = (
            len(table) > 1
            and column is not table[-1]
            and (column.is_counter or _is_index_with_gaps(column, table, statistic))
        )
        is_keys = (
            (len(table) > 1 or column.block.in_sentence)
            and candidate.size >= (8 if statistic == "turns" else 6)
            and column.is_rising
        )
        is_index |= (
            column.is_counter and column.block.in_sentence and column.role is Role.UNKNOWN and not column.is_unnamed
        )
        if is_index or is_keys or any(tally.rank or tally.doubt for tally in tallies):
            candidate.rank = 0
    if len(table) == 2 and table[1].place and not table[1].values.any() and not table[0].is_counter:
        lists[table[1]].rank = 0  # "12,0" has a decimal comma
    is_one_list = len(table) == 1 and lists and not (table[0].block.in_sentence and table[0].block.parts[0][1] == 1)
    if is_one_list and not table[0].known_role and _are_counts_from_zero(table[0].values, statistic):
        doubt = f"Line {scan.line_of(table[0].positions[0])}: this may be a list of results, or counts of 0, 1, 2…"
        lists[table[0]].doubt = doubt
        tallies = [Candidate(None, table[0], 1, table, doubt)]
    return [*tallies, *lists.values()]


def rank_of(column: Column, statistic: str) -> int:
    if column.block.is_fact:
        return 0
    role = column.role
    if not column.block.in_sentence and not column.block.header and role in (*_WEIGHTS, Role.SETTING):
        return 1  # a title such as "Frequencies" says nothing against it
    if statistic == "turn_score" and role is Role.SETTING and "hold" in column.label.words:
        return 2 * bool(column.values.min() < column.values.max())  # "holds at 22" differs from turn to turn
    if statistic == "win_rate" and column.values.max() > 2:
        return min(RANKS[statistic].get(role, 0), not column.block.in_sentence and not column.place)
    return RANKS[statistic].get(role, 0)


def _is_denominator(column: Column, table: Table) -> bool:
    """The 1000 of "Game 3 of 1000" or "23/1000"."""
    follows_slash = column.label.words == "out of" or ("slash" in column.block.context and column is not table[0])
    return len(table) > 1 and follows_slash and bool((column.values == column.values[0]).all())


def _numbers_the_rows(column: Column, table: Table) -> bool:
    if column.place or not (len(table) > 1 or column.block.in_sentence):
        return False
    if column.role is Role.TURN:
        return column.is_counter and not any(other.role in _WEIGHTS for other in table)
    is_plainly_a_number = column.block.in_sentence and not column.block.follows_colon
    is_in_order = column.is_counter or column.is_rising or is_plainly_a_number
    return column.role is Role.GAME and (is_in_order or len(table) > 1) and not column.label.unit


def _is_index_with_gaps(column: Column, table: Table, statistic: str) -> bool:
    """Numbers of games from which some rows were deleted. Turn scores have such gaps too."""
    is_dense = column.values[0] <= 1 and column.is_rising and len(column.values) >= 0.7 * column.values[-1]
    return column is table[0] and column.is_unnamed and statistic != "turn_score" and bool(is_dense)


def _tallies(table: Table, scan: Scan, statistic: str, games: int | None) -> list[Candidate]:
    if weights := [column for column in table if _is_weight(column, table, scan, statistic)]:
        return _with_known_weights(table, weights, scan, statistic)
    if len(table) != 2:
        return []
    first, second = table
    pair = _pair(first, second, statistic, games)
    line = scan.line_of(first.positions[0])
    doubt = f"Line {line}: the table has several columns, and nothing says which holds the results."
    tallies = []
    for results, counts, kind in ((first, second, _Pair.TALLY), (second, first, _Pair.COUNTS_FIRST)):
        if pair is kind:
            tallies.append(_tally(results, counts, table, scan, statistic))
        elif results.is_distinct and counts.is_unnamed and not counts.is_counter:
            tallies.append(Candidate(results, counts, 0, table, doubt if pair is _Pair.UNCLEAR else ""))
    return tallies


def _tally(results: Column, weights: Column, table: Table, scan: Scan, statistic: str) -> Candidate:
    rank = rank_of(results, statistic)
    doubt = (
        f"Line {scan.line_of(results.positions[0])}: these are labelled “{results.label}”, "
        "which is not what the program is said to have measured."
    )
    return Candidate(results, weights, rank, table, "" if rank else doubt)


def _is_weight(column: Column, table: Table, scan: Scan, statistic: str) -> bool:
    if len(table) == 1 or (column is table[0] and column.is_counter and len(column.values) > 2):
        return False
    if column.role is Role.TURNS and statistic == "turn_score":  # "0 points: 625 turns"
        return any(other is not column and other.is_distinct and other.values.min() <= 1 for other in table)
    if not column.is_unnamed and column.role is not Role.UNKNOWN:
        return column.role in _WEIGHTS
    if scan.is_percent[column.positions].all():
        return True
    if column.is_whole or not np.isfinite(column.values).all():
        return False
    adds_up = min(abs(column.values.sum() - 1), abs(column.values.sum() / 100 - 1)) < 0.1
    return adds_up or (len(table) == 2 and column is table[1] and table[0].is_distinct and not table[0].is_counter)


def _with_known_weights(table: Table, weights: list[Column], scan: Scan, statistic: str) -> list[Candidate]:
    """Counts are read in preference to shares, which are rounded."""
    others = [column for column in table if column not in weights and column.role is not Role.SUMMARY]
    counts = [column for column in weights if column.is_whole and column.role is not Role.SHARE and not column.place]
    counts += [column for column in others[1:] if column.is_unnamed and _is_proportional(column, weights[0])]
    if len(others) > 1 and others[0].is_unnamed and not counts and _is_proportional(others[0], weights[0]):
        counts.append(others[0])
    keys = [column for column in others if column not in counts]
    keys = [column for column in keys if not (column.is_counter and column.is_unnamed)] or keys
    if len(keys) > 1 and all(column.is_unnamed for column in keys):
        keys = [column for column in keys if column.is_whole][:1]  # what follows the values is cumulative
    best = counts or [column for column in weights if not column.is_rising or len(column.values) < 4] or weights
    return [_tally(key, weight, table, scan, statistic) for key in keys for weight in best]


def _is_proportional(counts: Column, shares: Column) -> bool:
    if not (counts.is_whole and 0 < counts.values.sum() < np.inf and 0 < shares.values.sum() < np.inf):
        return False
    return bool(np.abs(counts.values / counts.values.sum() - shares.values / shares.values.sum()).max() < 0.011)


def _pair(first: Column, second: Column, statistic: str, games: int | None) -> _Pair:
    """What two columns are, when neither is called a count."""
    rows = len(first.values)
    if not second.values.any() or (second.is_counter and second.is_rising and rows >= 8):
        return _Pair.NUMBERED_LIST
    if not ((first.is_unnamed or first.is_counter) and second.is_unnamed):
        for results, counts, kind in ((first, second, _Pair.TALLY), (second, first, _Pair.COUNTS_FIRST)):
            is_long = results.is_rising and rows >= 6 and counts.role is Role.UNKNOWN
            is_marked = counts.is_unnamed and results.is_distinct and (second.block.follows_colon or rows >= 5)
            is_index = counts is first and (counts.is_counter or counts.is_rising)
            is_named = results.role is not Role.UNKNOWN or (results is first and not results.is_counter)
            if (is_long or is_marked) and is_named and not is_index:
                return kind
        return _Pair.NUMBERED_LIST
    if not first.is_distinct:
        is_reversed = second.is_rising and rows >= 5 and not second.is_counter
        return _Pair.COUNTS_FIRST if is_reversed else _Pair.UNCLEAR
    says_tally = _SAYS_TALLY.search(first.block.context) or (games == second.values.sum() != rows)
    if statistic == "win_rate":
        if rows == 2 and first.values.min() > 2 >= second.values.max():
            return _Pair.COUNTS_FIRST
        return _Pair.TALLY if rows <= 2 and (says_tally or second.values.max() > 2) else _Pair.NUMBERED_LIST
    if says_tally and not (second.is_rising and not first.is_rising and rows >= 5):
        return _Pair.TALLY
    if first.is_counter or _is_index_with_gaps(first, [first], statistic):
        if games != rows and _are_counts_from_zero(second.values, statistic):
            return _Pair.TALLY
        return _Pair.UNCLEAR if games != rows and _is_smooth(second.values) else _Pair.NUMBERED_LIST
    if first.values[0] > 50 and first.is_rising and not _is_smooth(second.values):  # perhaps the end of a numbered list
        return _Pair.UNCLEAR
    if rows > 1 and (first.block.follows_colon or second.block.follows_colon):
        return _Pair.TALLY
    if rows < 5:
        return _Pair.UNCLEAR
    if first.is_rising or (second.is_falling and not first.is_falling):
        return _Pair.TALLY
    if _is_dense(first) != _is_dense(second) and (first.is_falling or second.is_rising):
        return _Pair.TALLY if _is_dense(first) else _Pair.COUNTS_FIRST
    return _Pair.UNCLEAR


def _is_dense(column: Column) -> bool:
    """Whether it has distinct numbers, most of them next to another: the results in a tally are like that."""
    return column.is_distinct and bool(np.mean(np.diff(np.sort(column.values)) == 1) > 0.7)


def _are_counts_from_zero(values: Floats, statistic: str) -> bool:
    """No game takes 0 turns. Among turn scores, 0 is the commonest, and then none occurs below the threshold."""
    if statistic == "turns":
        return len(values) > 4 and not values[:2].any() and bool(values.any())
    zeros = int(np.argmax(values[1:] != 0)) if len(values) > 1 else 0
    rest = np.trim_zeros(values[1 + zeros :])
    return statistic == "turn_score" and zeros >= 8 and len(rest) > 2 and bool(rest.all() and values[0] > rest.max())


def _is_smooth(values: Floats) -> bool:
    """Neighbouring counts are alike, and neighbouring games are not."""
    if len(values) < 6 or not (np.abs(values) < 1e15).all():
        return False
    steps = float(np.mean(np.diff(values) ** 2))
    return steps < float(values.var()) * (0.6 if len(values) < 20 else 0.8)
