"""What could be read: each column as a list of results, and each pair of columns as results with their counts."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from .columns import Column, Group
from .vocabulary import COUNTS, NAMES, Role

_NOT_RESULTS = (Role.SUMMARY, Role.THRESHOLD, Role.TARGET, Role.COUNT, Role.SHARE, Role.NUMBERING, Role.THROW)
_MOST_ROWS = 20_000  # in a table of counts
_FEWEST_IN_ORDER = 6  # fewer rows than this are too often in order by chance


@dataclass(frozen=True, eq=False)
class Candidate:
    """It `is_likely` unless it is a counter, a setting, a summary or the throws in a log."""

    label: str
    results: Column
    weights: Column | None = None  # counts or shares
    numbering: Column | None = None  # of the games or turns
    is_likely: bool = True
    first_player: int = 1  # among wins, the result that stands for a win by the first player
    threshold: int | None = None  # if the results of others were left out

    @property
    def line(self) -> int:
        return int(self.results.lines[0])

    @property
    def last_line(self) -> int:
        return int((self.weights or self.results).lines[-1])

    @property
    def has_shares(self) -> bool:
        if not self.weights:
            return False
        is_called_so = self.weights.place.role is Role.SHARE and self.weights.values.sum() < 110  # 100%, and rounding
        return bool(is_called_so or (self.weights.values % 1 > 0).any())

    def answered(self, answer: str, keeping: np.ndarray | None = None) -> "Candidate":
        """The candidate after an answer to a question about it, which may keep only some of its results."""
        label = f"{self.label}; {answer}"
        if keeping is None:
            return replace(self, label=label)
        weights = self.weights and self.weights.only(keeping)
        return replace(self, label=label, results=self.results.only(keeping), weights=weights, numbering=None)


def candidates_of(groups: list[Group], statistic: str) -> list[Candidate]:
    """In the order of the text, each with a label of its own."""
    found = []
    for group in groups:
        tallies = _tallies(group, statistic)
        if sure := _sure_tallies(tallies, statistic):
            found += sure
        else:
            found += _lists(group) + tallies
    return _told_apart(found + _all_together(found, statistic))


def _lists(group: Group) -> list[Candidate]:
    single = [column for column in group if len(column) == column.rows]  # with one number to a line
    numbering = next((column for column in single if column.place.role is Role.NUMBERING), None)
    has_results_beside = any(column is not numbering for column in single)
    lists = []
    for column in group:
        is_a_counter = len(group) > 1 and len(column) > 2 and column.counts_up
        if column.place.is_prompt or is_a_counter:
            continue
        is_alone = len(column) == 1 and not (column.is_a_part or numbering)
        is_throws = has_results_beside and 1 < column.rows < len(column)  # 4 6 6 6 -> 22
        is_fixed = len(group) > 1 and len(column) > 4 and column.is_constant and column.place.role is Role.UNNAMED
        is_likely = not (column.role in _NOT_RESULTS or is_alone or is_throws or is_fixed)
        lists.append(Candidate(_name(column) or "numbers", column, None, numbering, is_likely))
    return lists


def _tallies(group: Group, statistic: str) -> list[Candidate]:
    """Each pair of columns that could be results and their counts. A row that is one game's has no count."""
    is_by_game = any(each.place.role is Role.NUMBERING and each.place.label != "index" for each in group)
    tallies = []
    for results, weights in permutations(group[:6], 2):
        if not 1 < len(results) == len(weights) <= _MOST_ROWS or results.place.role in (Role.COUNT, Role.SHARE):
            continue
        if _is_called_a_weight(weights, statistic):
            could_be = not (weights.is_constant and len(weights) > 4)
        elif weights.place.role is Role.UNNAMED:
            could_be = _are_keys(results) and not weights.counts_up
        else:
            could_be = _are_keys(results) and _is_in_order(results, weights) and not results.counts_up
        if could_be:
            label = f"{_name(results)} table".strip()
            is_likely = not is_by_game and results.place.role not in _NOT_RESULTS
            tallies.append(Candidate(label, results, weights, is_likely=is_likely))
    return tallies


def _sure_tallies(tallies: list[Candidate], statistic: str) -> list[Candidate]:
    """Of those that are no list, the best: results with a name come first, and then counts, since they are exact."""

    def rank(tally: Candidate) -> tuple[bool, bool]:
        return tally.results.place.role is Role.UNNAMED, tally.has_shares

    sure = [each for each in tallies if each.is_likely and each.weights and _is_sure(each, each.weights, statistic)]
    best = min(map(rank, sure), default=None)
    return [replace(each, label=_name(each.results) or "table") for each in sure if rank(each) == best]


def _is_sure(tally: Candidate, weights: Column, statistic: str) -> bool:
    """Counts that have no label must be a dict's values, or be in a table's order. "1: 12" could number a list."""
    results = tally.results
    counts = weights.values
    if not _are_keys(results):
        return False
    if weights.place.role is not Role.UNNAMED:
        return _is_called_a_weight(weights, statistic)
    if tally.has_shares:
        return bool(counts.sum() < 101)
    if statistic == "win_rate":
        return bool(len(results) == 2 and results.values.max() <= 2 < counts.max())
    steps = np.diff(results.values)
    if (steps == steps[0]).all() and steps[0] > 0:  # they could number a list, unless the counts tail off
        tails_off = 0 < counts[-1] < counts.max() / 10 and counts.argmax() > 0
        return bool(tails_off) and not results.counts_up
    is_a_dict = "{" in results.printout.line_text(tally.line) and len(results) == results.rows
    return _is_in_order(results, weights) or (is_a_dict and results.positions[0] < weights.positions[0])


def _is_called_a_weight(column: Column, statistic: str) -> bool:
    return column.place.role in (Role.SHARE, *COUNTS[statistic])


def _are_keys(column: Column) -> bool:
    """Whether its numbers are whole, and each comes once."""
    return len(np.unique(column.values)) == len(column) and not (column.values % 1).any()


def _is_in_order(results: Column, weights: Column) -> bool:
    """Whether the rows go from the lowest result, or from the most common."""
    by_result = (np.diff(results.values) > 0).all()
    by_count = (np.diff(weights.values) <= 0).all()
    return len(results) >= _FEWEST_IN_ORDER and not weights.is_constant and bool(by_result or by_count)


def _all_together(found: list[Candidate], statistic: str) -> list[Candidate]:
    """Several lists may be the parts of one. That is offered, and never assumed."""
    lists = [each.results for each in found if each.is_likely and not each.weights]
    parts = [each for each in lists if each.role in NAMES[statistic]]
    parts = parts or [each for each in lists if each.role is Role.UNNAMED]
    if len({each.lines[0] for each in parts}) < 2:
        return []
    positions = np.sort(np.concatenate([each.positions for each in parts]))
    return [Candidate("all together", replace(parts[0], positions=positions, is_a_part=False), is_likely=False)]


def _told_apart(found: list[Candidate]) -> list[Candidate]:
    """Labels that would be the same are numbered: "score 1", "score 2"."""
    uses = Counter(each.label for each in found)
    seen = Counter[str]()
    labelled = []
    for each in found:
        seen[each.label] += 1
        labelled.append(replace(each, label=f"{each.label} {seen[each.label]}") if uses[each.label] > 1 else each)
    return labelled


def _name(column: Column) -> str:
    return (column.place.label or column.title)[:40].strip()
