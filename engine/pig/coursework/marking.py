"""Mark a folder: a row for each file, and a league among the strategies that share their rules."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from ...budget import Budget, Progress
from ...errors import REFUSALS
from ...frames import Frame, frame_of_rows
from ...runtime.progress import part_of, tracked
from ..core.tables.table import Table
from ..matches.round_robin import MAX_STRATEGIES, round_robin
from ..rules import Rules
from .folder import Submission, submissions_in
from .names import Roster, printable
from .one_file import mark_file
from .task import Exercise, Task

_BEFORE_THE_LEAGUE = 0.8  # about this share of the time goes on reading and marking


@dataclass
class Row:
    """`win_probability` is the average over both seats and all other entries of the league."""

    name: str
    file: str
    kind: str
    verdict: str
    reason: str
    wrong_cells: int | None = None
    cost: float | None = None
    league: int | None = None
    place: int | None = None
    win_probability: float | None = None


@dataclass(frozen=True)
class Marks:
    rows: list[Row]
    about_leagues: str

    def frame(self) -> Frame:
        """The column `league` is there only if there are several to tell apart."""
        cells = [[_shown(cell) for cell in asdict(row).values()] for row in self.rows]
        table = frame_of_rows(cells, [field.name for field in fields(Row)])
        table = table.astype(dict.fromkeys(["wrong_cells", "league", "place"], "Int64"))
        table = table.astype(dict.fromkeys(["cost", "win_probability"], float))
        return table if table["league"].nunique() > 1 else table.drop(columns="league")


def mark_folder(folder: Path, task: Task, exercise: Exercise, budget: Budget, progress: Progress | None) -> Marks:
    """Everybody had the same task."""
    group = [(submission, task) for submission in submissions_in(folder)]
    rows, strategies = _mark_group(group, exercise, budget, part_of(progress, 0, _BEFORE_THE_LEAGUE))
    if len(strategies) < 2:
        about = "There is no league, which needs two strategies."
    else:
        about = _play_league(1, rows, strategies, task.rules, budget, part_of(progress, _BEFORE_THE_LEAGUE, 1))
    if progress:
        progress(1)
    return Marks(rows, about)


def mark_by_key(
    folder: Path, tasks: Mapping[str, Task], key: Path, exercise: Exercise, budget: Budget, progress: Progress | None
) -> Marks:
    """Each student had their own task. The rows follow the key's order, and files that are nobody's come last."""
    roster = Roster(tasks)
    groups: dict[Rules, list[tuple[Submission, Task]]] = defaultdict(list)
    strays = []
    for submission in submissions_in(folder, key):
        match _owners(submission, roster):
            case [name]:
                groups[tasks[name].rules].append((submission._replace(name=name), tasks[name]))
            case names:
                strays.append(_stray(submission, names))

    by_name: dict[str, list[Row]] = {name: [] for name in tasks}
    leagues: list[str] = []
    for done, (rules, group) in enumerate(groups.items()):
        stage = part_of(progress, done / len(groups), (done + 1) / len(groups))
        rows, strategies = _mark_group(group, exercise, budget, stage)
        if len({row.name for row in rows if row.file in strategies}) > 1:
            leagues.append(_play_league(len(leagues) + 1, rows, strategies, rules, budget, None))
        for row in rows:
            by_name[row.name].append(row)

    nothing = "No file has this name." + (" See the files that were not matched." if strays else "")
    listed = [row for name in tasks for row in by_name[name] or [Row(name, "", "", "nothing handed in", nothing)]]
    about = " ".join(leagues) or "No two of them handed in strategies."
    return Marks(listed + strays, f"Only students who share their rules play a league. {about}")


def _owners(submission: Submission, roster: Roster) -> list[str]:
    """Where a course site says that a file is Mary Ann Lee's, it is not Ann Lee's."""
    names = roster.called(submission.name)
    if names or submission.is_named_by_site:
        return names
    return roster.within(submission.name) or roster.within(submission.file.removesuffix(submission.path.suffix))


def _stray(submission: Submission, names: Sequence[str]) -> Row:
    found = f"several names in the key: {'; '.join(names)}" if names else "no name in the key"
    reason = f"It matches {found}. Give the file, or its folder, the student's name as the key has it."
    return Row(submission.name, submission.file, "", "not matched", reason)


def _mark_group(
    group: Sequence[tuple[Submission, Task]], exercise: Exercise, budget: Budget, progress: Progress | None
) -> tuple[list[Row], dict[str, Table]]:
    """The rows, and the strategies by their files. One more than a league can take is enough to refuse it."""
    rows = []
    strategies: dict[str, Table] = {}
    for submission, task in tracked(group, progress):
        *marked, strategy = mark_file(submission.path, task, exercise, budget)
        rows.append(Row(submission.name, submission.file, *marked))  # type: ignore[arg-type]
        if strategy is not None and len(strategies) <= MAX_STRATEGIES:
            strategies[submission.file] = strategy
    return rows, strategies


def _play_league(
    number: int,
    rows: list[Row],
    strategies: dict[str, Table],
    rules: Rules,
    budget: Budget,
    progress: Progress | None,
) -> str:
    """Put each entry's place into its row, and say what was played. The marks stand even if the league is refused."""
    if len(strategies) > MAX_STRATEGIES:
        return f"There is no league, which takes at most {MAX_STRATEGIES} strategies. Mark fewer at a time for one."
    try:
        with warnings.catch_warnings(action="ignore"):  # an entry that is left out is told so in its row
            league = round_robin(strategies, rules, budget=budget, progress=progress)
    except REFUSALS as refusal:
        return f"There is no league. {refusal}"
    by_file = {row.file: row for row in rows}
    standings = league.standings()
    for file, place, chance in standings[["name", "place", "win_probability"]].itertuples(index=False):
        by_file[file].league = number
        by_file[file].place = place
        by_file[file].win_probability = chance
    for file, reason in league.left_out.items():
        by_file[file].reason += f" It is left out of the league: {reason}"
    return f"{len(standings)} strategies played each other from both seats, and their chances are exact."


def _shown(cell: object) -> object:
    return printable(cell) if isinstance(cell, str) else cell
