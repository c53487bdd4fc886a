"""`rollorhold pig variants` and `rollorhold pig mark`: setting a class its work, and marking it."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..budget import Budget
from ..errors import quoted
from ..reading.text import read_file
from .output import Answer, prints_answer, progress_on_stderr
from .pig_options import takes_roll_on, takes_rules

if TYPE_CHECKING:
    from ..pig import Rules
    from ..pig.coursework import Assignment


@click.command()
@click.argument("names_file")
@click.option("--seed", default=1, show_default=True, help="Another seed gives everybody other rules.")
@click.option("--app", default="http://localhost:8501", show_default=True, help="The address that links lead to.")
@click.option("--no-answers", is_flag=True, help="Print only the names, rules and links, to hand out.")
@prints_answer
def variants(names_file: str, seed: int, app: str, no_answers: bool) -> Answer:
    """Rules of their own for each student, with a link and the exact answers.

    NAMES_FILE has one name to a line, or is a spreadsheet with a column called name. A variant has another die, other
    faces that bust and another target, and depends only on the seed and the name. With --csv, this prints the key that
    `rollorhold pig mark --key` takes.

    \b
    Examples:
      rollorhold pig variants names.txt --seed 7 --csv > key.csv
      rollorhold pig variants names.txt --seed 7 --no-answers --app https://pig.example
    """
    from ..pig import coursework
    from ..reading.spreadsheet import located

    address = _address(app)
    data = read_file(names_file)
    with located(names_file):
        names = coursework.read_names(data)
    assignments = coursework.assign(names, seed, progress_on_stderr("Solving"))
    _tell_who_shares(assignments)
    key = coursework.key_frame(assignments, address)
    if no_answers:
        return Answer({}, key[coursework.HANDOUT], prose=("rules", "link"))
    facts = {"method": "exact", "seed": seed, "each_variant": coursework.WORTH_SETTING}
    return Answer(facts, key, prose=("rules", "link"))


def _address(app: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", app):
        raise click.UsageError(f"--app takes the app's address, such as https://pig.example, not {quoted(app)}.")
    return app.rstrip("/")


def _tell_who_shares(assignments: list[Assignment]) -> None:
    names = defaultdict(list)
    for assignment in assignments:
        names[assignment.variant].append(quoted(assignment.name))
    for sharing in names.values():
        if len(sharing) > 1:
            click.echo(f"rollorhold: {' and '.join(sharing)} drew the same rules. Try another --seed.", err=True)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.option("--key", metavar="FILE", help="From `pig variants --csv`: mark each student under their own rules.")
@click.option(
    "--statistic",
    type=click.Choice(["turns", "turn-score", "win-rate"]),
    default="turns",
    show_default=True,
    help="What the printouts measured.",
)
@click.option("--hold-at", type=int, help="The printouts' threshold.  [default: 20, or each student's best in the key]")
@takes_roll_on
@click.option("--games", type=int, help="For a printed mean, or shares, that do not say of how many games.")
@click.option("--label", metavar="TEXT", help="Which numbers are the results, in printouts that leave it unclear.")
@click.option("--tolerance", default=1e-6, show_default=True, help="The error allowed in a table.")
@click.option("--run-python", is_flag=True, help="Run the .py files. This is no sandbox: read them first.")
@click.option("--time-limit", default=30.0, show_default=True, type=float, metavar="SECONDS", help="For each .py file.")
@takes_rules
def mark(
    rules: Rules,
    budget: Budget,
    folder: Path,
    key: str | None,
    statistic: str,
    hold_at: int | None,
    roll_on: bool,
    games: int | None,
    label: str | None,
    tolerance: float,
    run_python: bool,
    time_limit: float,
) -> Answer:
    """A verdict and its reason for each file in a folder, and a league of the strategies.

    A file is a table of moves or of chances, what a simulation printed, or Python that defines
    strategy(scores, turn_total), which is True to roll. Python runs only with --run-python, each file in its own
    process with a time limit. That is no sandbox: the code can do whatever you can.

    \b
    Examples:
      rollorhold pig mark submissions --target 50 --csv > marks.csv
      rollorhold pig mark submissions --statistic turn-score --hold-at 25
      rollorhold pig mark submissions --key key.csv --run-python
    """
    from .. import pig
    from ..pig import coursework
    from ..reading.spreadsheet import located

    exercise = coursework.Exercise(
        statistic=statistic.replace("-", "_"),  # type: ignore[arg-type]
        stop_at_target=not roll_on,
        games=games,
        label=label,
        tolerance=tolerance,
        python_seconds=time_limit if run_python else None,
    )
    progress = progress_on_stderr("Marking")
    if key is None:
        task = coursework.Task(rules, min(20, rules.target)).holding_at(hold_at)
        marks = coursework.mark_folder(folder, task, exercise, budget, progress)
    else:
        if rules != pig.Rules():
            raise click.UsageError("The key gives each student's rules. Choose either --key or options for the rules.")
        data = read_file(key)
        with located(key):
            tasks = coursework.read_key(data)
        tasks = {name: task.holding_at(hold_at) for name, task in tasks.items()}
        marks = coursework.mark_by_key(folder, tasks, Path(key), exercise, budget, progress)

    if click.get_current_context().params["as_csv"]:  # which has no place for the facts
        click.echo(f"rollorhold: {marks.about_leagues}", err=True)
    table = marks.frame()
    counts = ", ".join(f"{count} {verdict}" for verdict, count in table["verdict"].value_counts().items())
    facts: dict[str, Any] = {"verdicts": counts, "league": marks.about_leagues}
    return Answer(facts, table, prose=("reason",))
