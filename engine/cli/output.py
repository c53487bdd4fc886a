"""What the subcommands share: an answer printed as a table, JSON or CSV, the budget, and progress."""

from __future__ import annotations

import functools
import json
import math
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import click

from ..budget import DEFAULT_BUDGET, Budget, Progress
from ..frames import Frame, frame_of

_PROSE_WIDTH = 96


@dataclass(frozen=True)
class Answer:
    """Named `facts` (numbers and text), and perhaps a `table`. CSV gives the table, or else the facts as one row.

    As text, the table's columns of `prose` stand under each row, and not in it.
    """

    facts: dict[str, Any]
    table: Frame | None = None
    prose: tuple[str, ...] = ()


def prints_answer(command: Callable[..., Answer]) -> Callable[..., None]:
    """Give a command `--json` and `--csv`, and print the `Answer` that it returns."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    @functools.wraps(command)
    def run(as_json: bool, as_csv: bool, **options: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("Choose one of --json and --csv.")
        answer = command(**options)
        if as_json:
            click.echo(_as_json(answer))
        elif as_csv:
            click.echo(_as_csv(answer))
        else:
            click.echo(_as_text(answer))

    return run


def takes_budget(default: Budget = DEFAULT_BUDGET) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Give a command `--memory` and `--minutes`, and pass it `budget`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @click.option("--memory", default=default.memory / 1e9, show_default=True, help="Refuse work past so many GB.")
        @click.option("--minutes", default=default.seconds / 60, show_default=True, help="Refuse longer work.")
        @functools.wraps(command)
        def run(memory: float, minutes: float, **options: Any) -> Any:
            return command(budget=Budget(memory=memory * 1e9, seconds=minutes * 60), **options)

        return run

    return decorate


def progress_on_stderr(label: str) -> Progress:
    """Report a solve that lasts over a second: in place on a terminal, and a line for each tenth in a log."""
    started = time.monotonic()
    shown = -1
    on_terminal = sys.stderr.isatty()

    def report(done: float) -> None:
        nonlocal shown
        step = int(done * (100 if on_terminal else 10))
        if step > shown and time.monotonic() - started > 1:
            shown = step
            if on_terminal:
                click.echo(f"\r{label}: {done:.0%}", err=True, nl=done >= 1)
            else:
                click.echo(f"{label}: {done:.0%}", err=True)

    return report


def _as_text(answer: Answer) -> str:
    width = max(map(len, answer.facts), default=0)
    lines = [f"{name.replace('_', ' '):<{width}}  {_readable(value)}" for name, value in answer.facts.items()]
    if answer.table is not None and answer.prose:
        lines += ["", *_with_prose(answer.table, answer.prose)]
    elif answer.table is not None and len(answer.table):
        lines += ["", answer.table.to_string(index=False, float_format=_readable, na_rep="")]
    return "\n".join(lines).strip("\n")


def _with_prose(table: Frame, prose: tuple[str, ...]) -> Iterator[str]:
    """Its cells are mostly words, so they start at the left. A column with nothing in it is left out."""
    short = table.drop(columns=list(prose)).dropna(axis="columns", how="all")
    columns = []
    for name, column in short.items():
        cells = [str(name), *column.astype(object).where(column.notna(), "").map(_readable)]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) for cell in cells])
    header, *rows = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    yield header
    for row, texts in zip(rows, table[list(prose)].itertuples(index=False), strict=True):
        yield row
        for text in texts:
            for line in textwrap.wrap(text, _PROSE_WIDTH, break_long_words=False, break_on_hyphens=False):
                yield f"    {line}"


def _readable(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _as_json(answer: Answer) -> str:
    table = {} if answer.table is None else {"table": answer.table.to_dict("records")}
    return json.dumps(_strict(answer.facts | table), indent=2, allow_nan=False)


def _strict(value: Any) -> Any:
    """JSON has no infinity and no NaN: both become null."""
    if isinstance(value, dict):
        return {name: _strict(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _as_csv(answer: Answer) -> str:
    from ..reading.spreadsheet import to_csv

    table = answer.table
    if table is None:
        table = frame_of({name: [value] for name, value in answer.facts.items()})
    return to_csv(table).rstrip("\n")
