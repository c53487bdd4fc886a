"""The process that runs a student's Python, and writes down its move in every position of a game for two.

It works in the current folder, where it finds the rules. It leaves the moves there as bare numbers, or else a sentence
that says why it cannot. `programs.py` starts it, and reads those as data.
"""

from __future__ import annotations

import faulthandler
import inspect
import os
import sys
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ...designs.either_name import answer_to_either_name
from ...designs.stand_in import blamed
from ...errors import REFUSALS, InvalidInput
from ...numerics.arrays import Floats
from ...reading.text import decode, read_file
from ..core.as_strategy import as_strategy
from ..core.odds import odds_of
from ..core.strategies import Planner, Position, Strategy
from ..rules import Rules

RULES_FILE = "rules.toml"
MOVES_FILE = "moves.bin"  # the chance of rolling at [score, opponent, turn total]
ERROR_FILE = "error.txt"
NO_TABLE_FILE = "no-table.txt"
STACK_FILE = "stack.txt"  # where it was when its time ran out, or when Python itself crashed
SOURCE = "<submission>"  # what tracebacks call the student's file
_MODULE = "submission"
_ASKED_AGAIN = 200  # times, to tell whether an answer is random


class NoTable(InvalidInput):
    """The strategy may be sound, but a table of moves cannot stand for it."""

    def __init__(self, habit: str, way_out: str = "In Python, pig.match can play it.") -> None:
        super().__init__(f"It {habit}, so no table of moves can stand for it. {way_out}")


def moves_of(player: Planner, rules: Rules, *, is_built_in: bool) -> Floats:
    """[score, opponent, turn total]: the chance of rolling. It is 0 from the target on."""
    moves = np.zeros((rules.target,) * 3)
    for score in range(rules.target):
        needed = rules.target - score
        moves[score, :, :needed] = _planned(player, rules, score) if is_built_in else _asked(player, rules, score)
    moves[..., : rules.lowest_hold] = 1  # there is no choice
    return moves


def _planned(player: Planner, rules: Rules, score: int) -> Floats:
    """One of our own strategies says truly what it reads, and answers for many turns at once."""
    if "throws" in player.reads:
        raise NoTable("counts its throws")
    needed = rules.target - score
    scores = np.column_stack([np.full(rules.target, score), np.arange(rules.target)])
    plans = player.plans(rules, scores, seat=0)
    if plans.rooms.max() > max(needed, rules.lowest_hold):
        raise NoTable("rolls on past the target")
    return plans.dense(needed)


def _asked(player: Planner, rules: Rules, score: int) -> Floats:
    """Each position is asked about twice: in the first seat after few throws, and in the second after many."""
    needed = rules.target - score
    longest = max(odds_of(rules).longest, 1)
    shortest = min((outcome.points for outcome in rules.die.adding if outcome.points), default=1)
    moves = np.ones((rules.target, needed))
    for opponent, total in product(range(rules.target), range(rules.lowest_hold, needed)):
        early = Position((score, opponent), total, (total + longest - 1) // longest, None, 0)
        late = Position((score, opponent), total, max(total // shortest, 1), None, 1)
        move = player.chance_of_rolling(early, rules)
        if player.chance_of_rolling(late, rules) != move:
            raise _why_it_differs(player, rules, early, late)
        moves[opponent, total] = move
    if player.chance_of_rolling(Position((score, 0), max(needed, rules.lowest_hold)), rules):
        raise NoTable("rolls on past the target")
    return moves


def _why_it_differs(player: Planner, rules: Rules, early: Position, late: Position) -> NoTable:
    def answers(position: Position) -> set[float]:
        return {player.chance_of_rolling(position, rules) for _ in range(_ASKED_AGAIN)}

    at_first, at_last = answers(early), answers(late)
    if len(at_first) > 1 or len(at_last) > 1 or at_first == at_last:
        place = f"scores {early.scores} and a turn total of {early.turn_total}"
        habit = f"answers at random, or remembers earlier calls (it gave two answers at {place})"
        return NoTable(habit, "To play at random, return the chance of rolling.")
    if answers(late._replace(seat=early.seat)) != at_first:
        return NoTable("counts its throws")
    return NoTable("plays differently in each seat")


def _run(file: Path) -> ModuleType:
    """Run the file as a module, which can import the files beside it."""
    answer_to_either_name()
    sys.path.append(str(file.parent))
    sys.argv = [str(file)]
    module = ModuleType(_MODULE)
    module.__file__ = str(file)
    sys.modules[_MODULE] = module  # a dataclass looks its module up
    exec(compile(decode(read_file(file)), SOURCE, "exec", dont_inherit=True), vars(module))
    return module


def _strategy_in(module: ModuleType) -> Any:
    """What is called `strategy`, or else the only Strategy, or its only class, or the only function of two things."""
    things = vars(module)
    own = {name: thing for name, thing in things.items() if getattr(thing, "__module__", None) == _MODULE}
    named = [name for name in things if name == "strategy"]
    objects = [name for name, thing in things.items() if isinstance(thing, Strategy)]
    classes = [name for name, thing in own.items() if isinstance(thing, type) and issubclass(thing, Strategy)]
    functions = [name for name, thing in own.items() if inspect.isfunction(thing) and thing.__code__.co_argcount == 2]
    names = named or objects or classes or functions
    if not names:
        raise InvalidInput("It has no strategy. Write a function strategy(scores, turn_total) that is True to roll.")
    if len(names) > 1:
        raise InvalidInput(f"Which is its strategy: {' or '.join(names)}? Call that one strategy.")
    found = things[names[0]]
    return found() if isinstance(found, type) else found


def write_moves(file: Path, folder: Path) -> None:
    rules = Rules.load(folder / RULES_FILE)
    try:
        with blamed(Path(SOURCE)):
            strategy = _strategy_in(_run(file))
            player = as_strategy(strategy)
            is_a_table = not callable(strategy) and not isinstance(strategy, Strategy)
            moves = moves_of(player, rules, is_built_in=player is strategy or is_a_table)
    except REFUSALS as refusal:
        name = NO_TABLE_FILE if isinstance(refusal.__cause__, NoTable) else ERROR_FILE
        (folder / name).write_text(str(refusal), encoding="utf-8", errors="backslashreplace")
    else:
        moves.tofile(folder / MOVES_FILE)


def main() -> None:
    """Its arguments are the student's file and the time limit."""
    path, seconds = sys.argv[1:]
    with Path(STACK_FILE).open("w") as stack:
        faulthandler.enable(stack)
        faulthandler.dump_traceback_later(float(seconds), file=stack, exit=True)  # it works inside a loop in C too
        write_moves(Path(path), Path.cwd())
        os._exit(0)  # without waiting for any thread that the student's code has started
