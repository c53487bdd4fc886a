"""Read a printout from end to end, and give an account of what was read."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ....budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ....errors import InvalidInput, TooLarge, require_between, require_one_of
from ....numerics.arrays import Ints
from ....reading.text import decode, require_size
from ....runtime.progress import part_of
from ..tally import MAX_GAMES, Results, Tally
from . import counting
from .blocks import Column
from .candidates import Candidate
from .choosing import candidates_of, choose, name_of, other_statistic, stated_games
from .columns import tables_of
from .doubts import cut_short
from .scanning import Scan, scan, shapes_of
from .vocabulary import RANKS, Role

MOST_LISTED = 10_000_000
_MOST_DISTINCT = 100_000
_MOST_OPTIONS = 30
_MOST_LEFT_OUT = 30
_FIRST_FEW = 12


class LeftOut(NamedTuple):
    """The first of so many `lines` of one shape."""

    line: int
    text: str
    lines: int


@dataclass
class Reading:
    """What was made of a printout: a `tally`, or the `problem` that stands in the way.

    `options` names all that could be read, and `chosen` is the one that was. `first` has the first few results of a
    list. Shares need a number of games, which `stated_games` has if the text gives it. `rather` is another statistic
    that the text seems to hold.
    """

    options: list[str] = field(default_factory=list)
    chosen: str | None = None
    tally: Tally | None = None
    problem: str = ""
    first: list[int] = field(default_factory=list)
    lines: tuple[int, int] = (0, 0)
    left_out: list[LeftOut] = field(default_factory=list)
    lines_left_out: int = 0
    has_shares: bool = False
    stated_games: int | None = None
    notes: list[str] = field(default_factory=list)
    rather: str | None = None


class _Option(NamedTuple):
    candidate: Candidate
    is_reversed: bool = False  # the winners are numbered from 0, so 0 is a win by the first player


def read_results(data: bytes | str, *, statistic: str = "turns", games: int | None = None) -> list[int]:
    """The result of each game, from what a program printed: a list, a table, sentences, a log or a tally.

    The `statistic` picks among columns by their labels. A table of shares needs `games`, unless the text gives it,
    and `check` allows for its rounding. Text that is unclear or cut short raises `InvalidInput`, which names the line.

    >>> read_results("Game 1 took 12 turns\\nGame 2 took 9 turns\\nAverage: 10.5")
    [12, 9]
    >>> read_results("Counter({11: 2, 9: 1})"), read_results("0: 75%\\n20: 25%", statistic="turn_score", games=4)
    ([11, 11, 9], [0, 0, 0, 20])
    """
    reading, results = _read(data, statistic, games, None, DEFAULT_BUDGET, None, is_lenient=True)
    if not (tally := reading.tally):
        raise InvalidInput(reading.problem)
    if results is not None:
        return list(results.tolist())
    if tally.games > MOST_LISTED:
        raise TooLarge(f"The table stands for {tally.games:,} games, and a list can hold at most {MOST_LISTED:,}.")
    return Results(tally)


def read_printout(
    data: bytes | str,
    statistic: str,
    *,
    games: int | None = None,
    pick: str | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Reading:
    """Like `read_results`, with an account of it. `pick` is one of the reading's options, in place of the rule's."""
    return _read(data, statistic, games, pick, budget, progress, is_lenient=False)[0]


def reading_cost(characters: int) -> Cost:
    return Cost(4e6 + 22 * characters, 5e-7 * characters)


def _read(
    data: bytes | str,
    statistic: str,
    games: int | None,
    pick: str | None,
    budget: Budget,
    progress: Progress | None,
    *,
    is_lenient: bool,
) -> tuple[Reading, Ints | None]:
    """The reading, and the results in their order if they were a list."""
    require_one_of("The statistic", statistic, RANKS)
    if games is not None:
        games = require_between("The number of games", games, 1, MAX_GAMES)
    require_size(data)
    budget.require("Reading this", reading_cost(len(data)), lambda: "Print a table of counts instead.")
    found = scan(decode(data), has_winners=statistic == "win_rate", progress=part_of(progress, 0, 0.8))
    tables = tables_of(found)
    stated = stated_games(tables, statistic)
    reading = Reading(stated_games=int(stated.values[0]) if stated else None)
    candidates = candidates_of(tables, found, statistic, reading.stated_games)
    choice = choose(candidates, found, statistic)
    if isinstance(choice, str) and is_lenient:
        choice = _only_column(candidates) or choice
    options = _options(candidates, choice, found, statistic)
    reading.options = list(options)
    names = [name for name, option in options.items() if option.candidate is choice]
    reading.chosen = pick if pick in options else names[0] if len(names) == 1 else None
    reading.rather = other_statistic(candidates, choice, statistic)
    if reading.chosen is None:
        reading.problem = choice if isinstance(choice, str) else _who_is_zero(choice, found)
        return reading, None
    try:
        return reading, _count(reading, options[reading.chosen], found, statistic, games, stated)
    except InvalidInput as refusal:
        reading.problem = str(refusal)
        return reading, None


def _only_column(candidates: list[Candidate]) -> Candidate | None:
    """A file's only column is read whatever it is called, short of being called a summary."""
    several = [each for each in candidates if each.size > 1]
    if len(several) != 1 or several[0].doubt or several[0].columns[0].role is Role.SUMMARY:
        return None
    block = several[0].columns[0].block
    if "rival" in block.label.words or len(several[0].table) > len(several[0].columns):
        return None
    return several[0] if not block.in_sentence or block.parts[0][1] > 1 else None


def _options(candidates: list[Candidate], choice: Candidate | str, found: Scan, statistic: str) -> dict[str, _Option]:
    offered = [each for each in candidates if each is choice or (each.size > 1 and not each.columns[0].block.is_fact)]
    options: dict[str, _Option] = {}
    for each in sorted(offered, key=lambda each: (each is not choice, -each.rank))[:_MOST_OPTIONS]:
        name, column = name_of(each, found), each.columns[0]
        if name in options:
            name += f" from line {found.line_of(column.positions[0]):,}"
        if statistic == "win_rate" and column.role is Role.WINNER and column.values.min() == 0:
            options[f"{name}, where 0 is the first player"] = _Option(each, is_reversed=True)
            name += ", where 1 is the first player"
        options.setdefault(name, _Option(each))
    return options


def _who_is_zero(choice: Candidate, found: Scan) -> str:
    line = found.line_of(choice.columns[0].positions[0])
    return f"Line {line}: the winners are 0 and 1, and either could be the first player. Number them 1 and 2."


def _count(
    reading: Reading, option: _Option, found: Scan, statistic: str, games: int | None, stated: Column | None
) -> Ints | None:
    """Fill in the reading from one option."""
    candidate = option.candidate
    if not candidate.weights:
        candidate = replace(candidate, results=counting.without_remarks(candidate.columns[0], found))
    _note_lines(reading, candidate, found)
    if problem := cut_short(candidate, found):
        raise InvalidInput(problem)
    results = counting.results_of(candidate, found, statistic)
    if candidate.size > _MOST_DISTINCT and len(np.unique(results)) > _MOST_DISTINCT:
        raise InvalidInput(f"Line {reading.lines[0]}: these numbers are too varied to be the results of games.")
    results = 1 - results if option.is_reversed else results
    if candidate.weights and counting.has_shares(candidate.weights, found, games or reading.stated_games):
        shares, units = counting.shares_of(results, candidate, found)
        reading.has_shares = True
        if reading.stated_games and not counting.could_be_out_of(shares, units, reading.stated_games):
            reading.stated_games = None
        if stated and games and reading.stated_games not in (None, games):
            said = f"Line {found.line_of(stated.positions[0])} speaks of {reading.stated_games:,} games"
            raise InvalidInput(f"{said}, and not {games:,}. Correct one of the two.")
        if (games := games or reading.stated_games) is None:
            raise InvalidInput(f"Line {reading.lines[0]}: this is a table of shares. Say how many games it is from.")
        if stated and reading.stated_games:
            reading.notes.append(f"The number of games is from line {found.line_of(stated.positions[0]):,}.")
        reading.tally = Tally.of_shares(results, shares, units, games)
        return None
    tally = counting.tally_of_counts(results, candidate, found) if candidate.weights else Tally.of_results(results)
    if stated and reading.stated_games != tally.games:
        said = f"Line {found.line_of(stated.positions[0])} speaks of {reading.stated_games:,}"
        if candidate.weights and stated.values[0] > tally.games:
            raise InvalidInput(f"{said} games, but the counts add up to {tally.games:,}. Is the table cut short?")
        reading.notes.append(f"{said}, but there are {tally.games:,} results.")
    reading.tally = tally
    reading.first = [] if candidate.weights else results[:_FIRST_FEW].tolist()
    return None if candidate.weights else results


def _note_lines(reading: Reading, candidate: Candidate, found: Scan) -> None:
    """Which lines were read, and one of each shape among those that were not."""
    kinds, shapes = shapes_of(found.skeleton)
    is_left_out = np.array([any(map(str.isalnum, shape[:200])) or "#" in shape for shape in shapes])[kinds]
    read = [np.searchsorted(found.line_ends, column.positions, side="right") for column in candidate.columns]
    for lines in read:
        is_left_out[lines] = False
    reading.lines = min(int(lines[0]) for lines in read) + 1, max(int(lines[-1]) for lines in read) + 1
    left_out = np.flatnonzero(is_left_out)
    _, firsts, counts = np.unique(kinds[left_out], return_index=True, return_counts=True)
    reading.lines_left_out = len(left_out)
    for line, count in sorted(zip((left_out[firsts] + 1).tolist(), counts.tolist(), strict=True))[:_MOST_LEFT_OUT]:
        reading.left_out.append(LeftOut(line, found.line_text(line), count))
