"""Any turn: Zombie Dice beside Farkle, Pig beside value iteration, and Farkle beside its own tuned solver."""

import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from engine import designs, farkle, push_luck
from engine.push_luck import Add, Bank, Bust, Chance, Choice, Node, Rules, Turn
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, faster, growth, memory, once, skipped, within
from .pig import value_iteration

_TUNED_FARKLE = "e6f04e9"  # the last commit in which Farkle had solvers of its own
_ZOMBIE = designs.ZombieDice()
_TEN_ZOMBIES = designs.ZombieDice(green=12, yellow=9, red=6)


@dataclass(frozen=True)
class Pig:
    start = "throw"

    def node(self, state: Any) -> Node:
        match state:
            case "throw":
                return Chance([(1 / 6, face) for face in range(1, 7)])
            case 1:
                return Bust()
            case int():
                return Add(state, "choose")
            case "choose":
                return Choice(0, {"hold": "bank", "roll": "throw"})
        return Bank()


class Unseen:
    """A turn that the solver has not explored yet. Its `node` may be one that looks the answers up."""

    def __init__(self, turn: Turn, node: Callable[[Hashable], Node] | None = None) -> None:
        self.start = turn.start
        self.node = node or turn.node


def zombie_dice() -> Iterator[Row]:
    simple = best_time(partial(farkle.solve_race, farkle.PRESETS["simple"].rules), repeats=3)
    looked_up = cache(_ZOMBIE.node)
    for ending, at_most in (("first", 2), ("equal_turns", 10)):
        job = f"Zombie Dice to 13, {ending}"
        seconds = best_time(partial(_race, _ZOMBIE, 13, ending, looked_up), repeats=3)
        yield within(f"{job}, apart from `node`", seconds, "Simple Farkle", simple, at_most)
        yield memory(job, peak_memory(partial(_race, _ZOMBIE, 13, ending)), 100e6 if ending == "first" else None)

    whole = best_time(partial(_race, _ZOMBIE, 13, "first"), repeats=3)
    moved = best_time(partial(push_luck.solve_race, Rules(_ZOMBIE, 12)))
    yield Row("Zombie Dice with `node`, and then with the target moved", f"{as_time(whole)}, then {as_time(moved)}")


def pig_as_a_turn() -> Iterator[Row]:
    assert abs(_race(Pig(), 100, "first") - value_iteration(100)) < 1e-9
    baseline = best_time(partial(value_iteration, 100), repeats=3)
    seconds = best_time(partial(_race, Pig(), 100, "first"))
    yield faster("Pig as a turn, two players to 100", seconds, "value iteration", baseline, 20)


def farkle_on_it() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        tuned = _tuned_farkle(Path(folder))
        if not tuned:
            yield skipped("Farkle beside its own solvers", "this project's git history")
            return
        for preset in ("simple", "classic"):
            for solver in ("solve_race", "solve_solitaire"):
                ours, theirs = (partial(getattr(each, solver), each.PRESETS[preset].rules) for each in (farkle, tuned))
                yield from _side_by_side(f"Farkle, {preset}, {solver}", ours, theirs)


def run_long() -> Iterator[Row]:
    usual, tenfold = cache(_ZOMBIE.node), cache(_TEN_ZOMBIES.node)
    row = growth("", partial(_race, _ZOMBIE, 13, "first", usual), partial(_race, _TEN_ZOMBIES, 13, "first", tenfold))
    states = f"{usual.cache_info().currsize:,} to {tenfold.cache_info().currsize:,} states"
    yield Row(f"Growth: Zombie Dice with more dice, {states}", row.measured)


PARTS = [zombie_dice, pig_as_a_turn, farkle_on_it]


def _race(turn: Turn, target: int, ending: str, node: Callable[[Hashable], Node] | None = None) -> float:
    """It includes exploring the turn."""
    return push_luck.solve_race(Rules(Unseen(turn, node), target, ending)).chances()[0]


def _side_by_side(job: str, ours: Callable[[], object], theirs: Callable[[], object]) -> Iterator[Row]:
    """They take turns, so that a slow spell of the machine falls on both."""
    times = [(once(ours), once(theirs)) for _ in range(8)]
    our_time, their_time = map(min, zip(*times, strict=True))
    yield within(job, our_time, "its own solver", their_time, 1.1)
    yield memory(job, peak_memory(ours), 1.1 * peak_memory(theirs))


def _tuned_farkle(folder: Path) -> ModuleType | None:
    archive = folder / "engine.tar"
    command = ["git", "archive", "--prefix=tuned_engine/", f"--output={archive}", f"{_TUNED_FARKLE}:engine"]
    if subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=False).returncode:
        return None
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    sys.path.append(str(folder))
    return import_module("tuned_engine.farkle")
