"""Read a printout from end to end, and give an account of what was read, or the question that stands in the way."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ....budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ....errors import InvalidInput, TooLarge, quoted, require_between, require_one_of
from ....numerics.arrays import Ints
from ....reading.text import decode, require_size
from ..tally import MAX_GAMES, Results, Tally
from . import counting
from .candidates import Candidate, candidates_of
from .choosing import Stated, choose, settings_of, worth_offering
from .columns import groups_of
from .doubts import DOUBTS, Context, Question
from .scanning import scan
from .vocabulary import NAMES, Role

MOST_LISTED = 10_000_000
_WANTED = {"turns": "the turns of each game", "turn_score": "the score of each turn", "win_rate": "who won each game"}


class Option(NamedTuple):
    """An answer to a question: the `label` that gives it, its first numbers, and a sample line."""

    label: str
    first: tuple[float, ...]
    line: int
    text: str


@dataclass
class Reading:
    """What was made of a printout: a `tally`, or a `question` that one of the `options`, if any, answers."""

    tally: Tally | None = None
    question: str = ""
    options: list[Option] = field(default_factory=list)
    candidates: list[Option] = field(default_factory=list)
    label: str = ""  # of what was read
    lines: tuple[int, int] = (0, 0)
    results: Ints | None = None  # in their order, if they were a list
    needs_games: bool = False  # they are shares, and the text does not say of how many games
    settings: dict[Role, Stated] = field(default_factory=dict)


def read_results(
    data: bytes | str, *, statistic: str = "turns", games: int | None = None, label: str | None = None
) -> list[int]:
    """The result of each game, from what a program printed: a list, a table, sentences, a log or a tally.

    Text that could be read in several ways raises `InvalidInput`, which names the line and lists what `label` can be.
    A table of shares needs `games`, unless the text gives it, and `check` allows for its rounding.

    >>> read_results("Game 1 took 12 turns\\nGame 2 took 9 turns\\nAverage: 10.5")
    [12, 9]
    >>> read_results("Counter({11: 2, 9: 1})"), read_results("a,b\\n12,104\\n9,101", label="a")
    ([11, 11, 9], [12, 9])
    """
    reading = read_printout(data, statistic, label, games=games)
    if not (tally := reading.tally):
        choices = "".join(f"\n  label={each.label!r}, as on line {each.line}: {each.text}" for each in reading.options)
        raise InvalidInput(reading.question + (f" Give one of these:{choices}" if choices else ""))
    if reading.results is not None:
        return list(reading.results.tolist())
    if tally.games > MOST_LISTED:
        raise TooLarge(f"The table stands for {tally.games:,} games, and a list can hold at most {MOST_LISTED:,}.")
    return Results(tally)


def read_printout(
    data: bytes | str,
    statistic: str,
    label: str | None = None,
    *,
    games: int | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Reading:
    """What `read_results` and the page both call. A label is a candidate's, and then each answer after a semicolon."""
    require_one_of("The statistic", statistic, NAMES)
    if games is not None:
        games = require_between("The number of games", games, 1, MAX_GAMES)
    require_size(data)
    budget.require("Reading this", reading_cost(len(data)), lambda: "Print a table of counts instead.")
    reading = Reading()
    try:
        with np.errstate(invalid="ignore", over="ignore"):  # a number that is missing or huge is refused by its line
            chosen = _settle(reading, decode(data), statistic, str(label or ""))
            _count(reading, chosen, statistic, games)
    except InvalidInput as refusal:
        reading.question = str(refusal)
    if progress:
        progress(1)
    return reading


def reading_cost(characters: int) -> Cost:
    return Cost(4e6 + 30 * characters, 6e-7 * characters)


def _settle(reading: Reading, text: str, statistic: str, label: str) -> Candidate:
    """The candidate to read, once the label has answered every question about it."""
    groups = groups_of(scan(text, has_winners=statistic == "win_rate"))
    columns = [column for group in groups for column in group]
    candidates = candidates_of(groups, statistic)
    reading.candidates = _options(worth_offering(candidates, statistic))

    wanted, *answers = map(_plain, label.split(";"))
    by_label = {_plain(each.label): each for each in candidates}
    chosen = by_label.get(wanted) if wanted else choose(candidates, statistic)
    if not chosen:
        reading.options = reading.candidates
        raise InvalidInput(_which(reading.options, candidates, statistic, wanted))

    reading.settings = settings_of(chosen, candidates, columns, statistic)
    context = Context(statistic, columns, reading.settings.get(Role.COUNT))
    for doubt in DOUBTS:
        if question := doubt(chosen, context):
            reading.label = chosen.label
            chosen = _answered(reading, question, answers)
    if chosen.threshold:
        reading.settings[Role.THRESHOLD] = Stated(chosen.threshold, chosen.line)
    reading.label = chosen.label
    reading.lines = (chosen.line, chosen.last_line)
    return chosen


def _answered(reading: Reading, question: Question, answers: list[str]) -> Candidate:
    """The candidate that one of the answers leads to. If none does, the question is asked."""
    for candidate in question.answers:
        if _plain(candidate.label.rpartition(";")[2]) in answers:
            return candidate
    reading.options = _options(question.answers)
    raise InvalidInput(f"Line {question.line:,}: {question.text}")


def _count(reading: Reading, chosen: Candidate, statistic: str, games: int | None) -> None:
    results = counting.results_of(chosen)
    if statistic == "win_rate":
        results = np.where(results == chosen.first_player, 1, 0)
    if not chosen.weights:
        reading.tally = Tally.of_results(results)
        reading.results = results
    elif not chosen.has_shares:
        reading.tally = Tally.of_counts(results, counting.counts_of(chosen.weights))
    else:
        shares, units = counting.shares_of(chosen.weights)
        stated = reading.settings.get(Role.COUNT)
        if stated and counting.could_be_out_of(shares, units, stated.value):
            if games not in (None, stated.value):
                raise InvalidInput(f"Line {stated.line:,} speaks of {stated.value:,} games, and not {games:,}.")
            games = stated.value
        else:
            reading.needs_games = True
        if games is None:
            raise InvalidInput(f"Line {chosen.line:,}: this is a table of shares. Say how many games it is from.")
        reading.tally = Tally.of_shares(results, shares, units, games)


def _plain(label: str) -> str:
    return " ".join(label.lower().replace("_", " ").split()).strip(":=?")


def _options(candidates: list[Candidate]) -> list[Option]:
    return [
        Option(each.label, tuple(each.results.values[:6]), each.line, each.results.printout.line_text(each.line))
        for each in candidates
    ]


def _which(options: list[Option], candidates: list[Candidate], statistic: str, wanted: str) -> str:
    if not options and (other := next((each for each in candidates if each.is_likely), None)):
        return (
            f"Line {other.line:,} has {quoted(other.label)}, and no line has {_WANTED[statistic]}. "
            "Print that, or check another statistic."
        )
    if not options:
        return f"There are no results here. Print {_WANTED[statistic]}, or a table of counts."
    if wanted:
        return f"Nothing here has the label {quoted(wanted)}."
    return f"Line {min(option.line for option in options):,}: which numbers are {_WANTED[statistic]}?"
