"""`rollorhold solve`: a game of your own, from a CSV table or from a description of one turn."""

import sys
import warnings
from fractions import Fraction
from typing import Any

import click

from ..budget import Budget
from ..errors import InvalidInput, quoted
from ..reading.text import MAX_FILE_BYTES, read_file
from .output import Answer, prints_answer, progress_on_stderr, takes_budget
from .own_turn import AIMS, solve_own_turn

_FOR_A_TABLE = ("position", "exact", "discount")
_FOR_A_TURN = ("target", "ending", "changes", "aim")


@click.command("solve")
@click.argument("file", metavar="[GAME.csv]", required=False)
@click.option("--position", help="Value this position and each of its moves, instead of listing every position.")
@click.option("--exact", is_flag=True, help="Solve and prove it in fractions, and print those.")
@click.option("--discount", metavar="D", help="Multiply a payoff by D, such as 0.9, for each step that it is put off.")
@click.option("--game", metavar="FILE", help="Solve a race from one turn, in Python or a bag's file, and not a table.")
@click.option("--target", type=int, help="With --game: the score to reach. By default the file's, or 100.")
@click.option("--ending", help="With --game: first, equal_turns or final_round. By default the file's, or first.")
@click.option("--set", "changes", metavar="NAME=VALUE", multiple=True, help="With --game: change a number of the turn.")
@click.option("--aim", type=click.Choice(AIMS), help="With --game: solve for this aim only.")
@takes_budget()
@prints_answer
def command(file: str | None, game: str | None, budget: Budget, **options: Any) -> Answer:
    """Solve a game of your own, written as one turn or as a table.

    \b
    A turn is a class with `start` and `node`, or a bag of tokens.
    The app's page Designer has both to copy:
      rollorhold solve --game my_game.py
      rollorhold solve --game my_game.py --target 50 --set sides=8
      rollorhold solve --game bag.toml --ending equal_turns --aim win --json

    A table is a CSV file, such as the Game Lab saves. Give - to read standard input.

    \b
    The first row is the start, and players count from 1:
      position,kind,player,move_or_probability,next_position,payoffs
      decide,choice,1,keep,small,
      decide,choice,1,gamble,flip,
      flip,chance,,1/2,large,
      flip,chance,,1/2,decide,
      small,terminal,,,,3
      large,terminal,,,,5

    \b
    A textbook's table will do too. A state that has no actions ends the game:
      state,action,next_state,probability,reward
      in,stay,in,2/3,4
      in,stay,out,1/3,4
      in,quit,out,1,10

    \b
    Examples:
      rollorhold solve game.csv
      rollorhold solve game.csv --position decide --json
      rollorhold solve game.csv --exact
      rollorhold solve game.csv --discount 0.9
    """
    if (file is None) == (game is None):
        raise click.UsageError("Give one game: either a table, as in GAME.csv, or a turn, as in --game my_game.py.")
    if file is None:
        return solve_own_turn(str(game), budget=budget, **_only(_FOR_A_TURN, options, "a table, and not for --game"))
    if file.lower().endswith((".py", ".toml")):
        raise click.UsageError(f"This is not a table. For a turn, write: rollorhold solve --game {file}")
    return _solve_table(file, budget=budget, **_only(_FOR_A_TABLE, options, "--game, and not for a table"))


def _only(names: tuple[str, ...], options: dict[str, Any], others_are_for: str) -> dict[str, Any]:
    """The options with these names. Any other that was given is refused."""
    for option in click.get_current_context().command.params:
        name = str(option.name)
        is_given = options.get(name) is not None and options[name] is not False and options[name] != ()
        if is_given and name not in names:
            raise click.UsageError(f"{option.opts[0]} is for {others_are_for}.")
    return {name: options[name] for name in names}


def _solve_table(file: str, position: str | None, exact: bool, discount: str | None, budget: Budget) -> Answer:
    import pandas as pd

    from .. import game, lab
    from ..lab import Endless, FromAnywhere

    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if file == "-" else read_file(file)
    rows = lab.read_table(data)
    table = lab.build_game(rows, discount)
    try:
        solution = game.solve(table, exact=exact, budget=budget, progress=progress_on_stderr("Solving"))
        if rows.is_textbook and table.unreached(solution):  # such a table has no start, so every state counts
            solution = game.solve(FromAnywhere(table), exact=exact, budget=budget)
    except Endless as error:
        raise InvalidInput(f"{error} To count later payoffs for less, give a discount, as in --discount 0.9.") from None
    if unreached := table.unreached(solution):
        warnings.warn(f"Positions left out, as play cannot reach them: {quoted(unreached)}.", stacklevel=1)

    asked = table.start if position is None else position
    facts = {"position": asked, **_by_player(solution.value(asked))}
    if table.discount < 1:
        facts["discount"] = _printable(table.discount) if exact else float(table.discount)
    is_choice = isinstance(table.node(asked), game.Choice)
    if is_choice:
        facts["best_move"] = solution.best(asked)
    if position is None:
        results = table.results(solution)
        return Answer(facts, results.map(_printable) if exact else results)
    if not is_choice:
        return Answer(facts, None)
    moves = [
        {
            "move": move.name,
            "next_position": lab.arrow_to(move.next).next,
            **_by_player(move.value),
            "is_best": move.is_best,
        }
        for move in solution.advise(asked)
    ]
    return Answer(facts, pd.DataFrame(moves))


def _by_player(values: tuple[float, ...]) -> dict[str, object]:
    return {f"value_{player}": _printable(value) for player, value in enumerate(values, start=1)}


def _printable(value: object) -> Any:
    return str(value) if isinstance(value, Fraction) else value
