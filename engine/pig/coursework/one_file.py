"""Tell what kind of submission a file is, and mark it. Whatever is wrong with it goes into its verdict."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ...budget import Budget
from ...errors import REFUSALS, InvalidInput
from ...reading.text import decode, read_file, require_size
from ..checking.marking.mark import mark
from ..core.tables.reading import MAX_TABLE_BYTES, looks_like_a_table, read_table
from ..core.tables.table import Table
from .printouts import mark_printout
from .programs import Failed, moves_of_program
from .task import Exercise, Task

_ADVICE = {  # for files that might otherwise be taken for a printout, or that have a plain way out
    "a spreadsheet's workbook. Save its table as CSV": ".xlsx .xlsm .xls .ods .numbers",
    "an archive. Unpack it into the folder": ".zip .gz .tgz .tar .7z .rar",
    "a document. Save its results as plain text": ".pdf .doc .docx .odt .rtf .html .htm .tex",
    "a notebook. Save its strategy as a .py file, or its output as plain text": ".ipynb .rmd .qmd",
    "a program, but not in Python. Save what it prints": ".java .c .cc .cpp .h .cs .js .ts .r .m .jl .go .rs .rb .sh",
}


class Marked(NamedTuple):
    """`strategy` is for the league."""

    kind: str
    verdict: str
    reason: str
    wrong_cells: int | None = None
    cost: float | None = None
    strategy: Table | None = None


def mark_file(path: Path, task: Task, exercise: Exercise, budget: Budget) -> Marked:
    kind = "other"
    try:
        data = _contents(path)
        if path.suffix.lower() == ".py":
            kind = "python"
            return _mark_program(path, task, exercise, budget)
        if looks_like_a_table(data):
            kind = "table"
            return _mark_table(kind, read_table(data), task, exercise, budget)
        text = decode(data)
        if not text.strip():
            raise InvalidInput("The file is blank.")
        kind = "printout"
        return Marked(kind, *mark_printout(text, task, exercise, budget))
    except Failed as failure:
        return Marked(kind, "failed", str(failure))
    except REFUSALS as refusal:
        return Marked(kind, "not marked", str(refusal))
    except Exception as error:  # a fault of ours, or too little memory, must not cost the others their marks
        return Marked(kind, "not marked", f"Marking it failed, with {type(error).__name__}: {error}")


def _contents(path: Path) -> bytes:
    try:
        if path.is_symlink() and not path.is_file():
            raise InvalidInput("This is a link, and it does not lead to a file.")
        if path.is_dir():
            next(path.iterdir(), None)  # to learn whether it can be opened
            raise InvalidInput("This folder has no submission in it.")
        if not path.is_file():  # reading a pipe would wait for ever
            raise InvalidInput("This is not an ordinary file.")
    except OSError as error:
        raise InvalidInput(f"Cannot open it: {error.strerror}.") from None
    for advice, suffixes in _ADVICE.items():
        if path.suffix.lower() in suffixes.split():
            raise InvalidInput(f"This is {advice}.")
    data = read_file(path, MAX_TABLE_BYTES)
    require_size(data, MAX_TABLE_BYTES)
    if not data:
        raise InvalidInput("The file is empty.")
    return data


def _mark_program(path: Path, task: Task, exercise: Exercise, budget: Budget) -> Marked:
    if exercise.python_seconds is None:
        return Marked("python", "not run", "Python runs only with --run-python. That is no sandbox, so read it first.")
    moves = moves_of_program(path, task.rules, exercise.python_seconds, budget)
    return _mark_table("python", read_table(moves), task, exercise, budget)


def _mark_table(kind: str, table: Table, task: Task, exercise: Exercise, budget: Budget) -> Marked:
    result = mark(table, task.rules, tolerance=exercise.tolerance, budget=budget)
    return Marked(kind, result.verdict, result.reason, result.wrong_cells, result.cost, table.for_playing())
