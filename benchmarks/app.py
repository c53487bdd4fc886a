"""The app as visitors meet it once its kernels are compiled: reruns, a class of 30, and memory.

Visitors follow links where they can, since a released link keeps its meaning while a page's controls may change.
"""

import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np

from engine.budget import as_size
from engine.numerics.arrays import Floats
from tests.server import APP, ON_CLOUD, PAGES, ROOT, Server, serving, watching
from tests.visitor import Visitor, visiting

from . import harness
from .harness import Row, as_time

CLASS_SIZE = 30
PAUSE_SECONDS = 20  # between a pupil's moves, on average
MOVES_EACH = 3
RERUN_SECONDS = 0.35  # the target for answering a moved control
SLOWDOWN = 5  # the target for a move in a class, in times the same move on an idle server


class Exercise(NamedTuple):
    """A light page for a pupil. Their own number goes in each {}."""

    link: str
    proof: str  # words of the page that show whose answer it is


EXERCISES = [
    Exercise("histogram?threshold={}", proof="Hold at {}:"),
    Exercise("sample_paths?threshold={}", proof="Holding at {},"),
    Exercise("optimal_strategy?aim=deadline&turns={}", proof="within {} turns"),
    Exercise("multiplayer_pig?view=limit&score1={}", proof="E[{}, 0, 40]"),
    Exercise("house_rules?view=compare&other_target={}", proof="Two-Dice Pig to {}, takes"),
]
RERUNS = [exercise.link for exercise in EXERCISES] + [
    "threshold_averages?target=1{}",
    "optimal_strategy?throws={}",
    "multiplayer_pig?score2={}",
    "multiplayer_pig?view=many&score2={}",
    "tournament?base={}",
    "play?target=1{}",
    "check?result=13.3&games=1000&threshold={}",
    "coino?target=1000&coins={}",
    "yahtzee?dice=123{}",
    "cant_stop?seed={}",
]
LARGEST = [  # the dearest setting that each page accepts, or refuses; largest.py searches for them
    "multiplayer_pig?target=2738",
    "tournament?target=342",
    "multiplayer_pig?view=many&target=170",
    "threshold_averages?target=10000",
    "histogram?games=10000000",
    "sample_paths?target=10000&games=200",
    "optimal_strategy?aim=deadline&target=10000",
    "house_rules?view=compare&target=625",
    "play?target=2738",
    "check?result=1230&games=1000&target=10000",
    "coino?coins=200&target=2000",
    "cant_stop?view=strategies&games=2000",
    "yahtzee?view=score",
    "farkle?rules=v1-classic-target.20000",
    "backgammon?checkers=2",
    "game_lab?example=piglet&view=steps",
    "method?lesson=three&step=3",
]
PASTED_BYTES = (5_000_000, 4_999_000, 3_800_000, 3_799_000)  # the most that an upload may be, and that Cloud will read
_PRETEND_TO_HAVE_512_MB = """
from streamlit.web import cli
from ui.hosting import limits
limits._containers_memory = lambda: 512e6
cli.main()
"""
_IN_512_MB = (sys.executable, "-c", _PRETEND_TO_HAVE_512_MB, "run", "streamlit_app.py")


def reruns() -> Iterator[Row]:
    """Visit every page, and then ask each for five settings that no one has asked for."""
    with warm_server() as server, watching(server) as peak:
        for link in RERUNS:
            with visiting(server) as visitor:
                visitor.open(link.format(11))  # the first run also loads the page's code
                seconds = median(visitor.open(link.format(value)) for value in range(12, 17))
                visitor.require_answer()
                job = f"Rerun: /{link.format('…')}"
                yield Row(job, as_time(seconds), f"≤ {as_time(RERUN_SECONDS)}", seconds <= RERUN_SECONDS)
        yield harness.memory("The server, after every page", peak[0], 600e6)


def classroom() -> Iterator[Row]:
    with warm_server() as server:
        yield from _two_lessons(server, "A class of 30", 1e9)


def cloud_classroom() -> Iterator[Row]:
    """Under Cloud's settings, with no secret. As many sessions as the server will keep are away from the start."""
    with warm_server(ON_CLOUD) as server:
        _leave_sessions_behind(server)
        yield from _two_lessons(server, "A class of 30 on Cloud", 690e6)


def small_container() -> Iterator[Row]:
    with warm_server(_IN_512_MB) as server:
        _leave_sessions_behind(server)
        yield from _two_lessons(server, "A class of 30 in 512 MB", 512e6)


def beside_a_long_solve() -> Iterator[Row]:
    """Farkle under new rules, alone and while another visitor waits for Yahtzee's longest solve."""

    def farkle_seconds(server: Server, targets: range) -> float:
        with visiting(server) as visitor:
            times = [visitor.open(f"farkle?rules=v1-classic-target.{target}") for target in targets]
            visitor.require_answer()
        return median(times)

    with warm_server() as server, visiting(server) as player, ThreadPoolExecutor(1) as pool:
        alone = farkle_seconds(server, range(10_050, 10_350, 100))
        player.open("yahtzee?view=win")
        long_solve = pool.submit(player.solve_if_asked)
        time.sleep(2)
        beside = farkle_seconds(server, range(10_100, 10_400, 100))
        if long_solve.done():
            raise AssertionError("Farkle did not finish until the long solve had.")
        job = f"Farkle under new rules, beside a solve of {as_time(long_solve.result())}"
        yield harness.within(job, beside, "the same alone", alone, 2.5)


PARTS = [reruns, classroom, cloud_classroom, small_container, beside_a_long_solve]


def run_long() -> Iterator[Row]:
    with warm_server() as server, visiting(server) as visitor:
        used = []
        for setting in range(1000):
            more_sides, more_points = divmod(setting, 125)
            visitor.open(f"multiplayer_pig?target={200 + more_points}&sides={4 + more_sides}")
            visitor.require_answer()
            used.append(server.memory())
        measured = ", ".join(f"{as_size(used[count - 1])} after {count:,}" for count in (1, 250, 500, 750, 1000))
        yield Row("1,000 distinct settings", measured, "flat: ≤ 5% more than at 500", used[-1] <= 1.05 * used[499])


@cache
def _build_kernels() -> None:
    subprocess.run([sys.executable, "-m", "engine", "build", "kernels"], cwd=ROOT, check=True, capture_output=True)


@contextmanager
def warm_server(command: Sequence[str] = APP) -> Iterator[Server]:
    """A server that has shown every page."""
    _build_kernels()
    with serving(command, ROLLORHOLD_WARM_UP="0") as server:
        for page in PAGES:
            with visiting(server) as visitor:
                visitor.open(page)
                visitor.require_answer()
        yield server


def _leave_sessions_behind(server: Server) -> None:
    for number in range(130):
        with visiting(server) as visitor:
            visitor.open(PAGES[number % len(PAGES)])


def _two_lessons(server: Server, job: str, most_memory: float) -> Iterator[Row]:
    """Each pupil changes a setting about every 20 s. A move is compared with the median for its page on an idle server.

    Meanwhile a teacher runs the largest four-player solves. In the second lesson, two more visitors go through the
    largest setting of each page, and four paste the most that they can.
    """
    unloaded = _unloaded_seconds(server)
    with watching(server) as peak, ThreadPoolExecutor(6) as pool:
        yield _lesson(server, job, range(CLASS_SIZE), unloaded)
        yield harness.memory(job, peak[0], most_memory)

        job += ", beside the largest settings and pastes"
        explorers = [pool.submit(_explorer, server, LARGEST[start::2]) for start in range(2)]
        pasters = [pool.submit(_paster, server, size) for size in PASTED_BYTES]
        yield _lesson(server, job, range(CLASS_SIZE, 2 * CLASS_SIZE), unloaded)
        finished = sum(explorer.result() for explorer in explorers)
        yield Row(f"{job}: the settings", f"{finished} of {len(LARGEST)} ended before their visitor moved on")
        yield Row(f"{job}: the slowest paste", as_time(max(paster.result() for paster in pasters)))
        yield harness.memory(job, peak[0], most_memory)


def _unloaded_seconds(server: Server) -> Floats:
    """For each seat in the class, the median move of its exercise on an idle server. It is a column."""
    times: dict[Exercise, list[float]] = {exercise: [] for exercise in EXERCISES}
    newcomer = 2 * CLASS_SIZE  # the two lessons have the pupils before this one
    for pupil in range(newcomer, newcomer + 3 * len(EXERCISES)):
        times[_exercise_of(pupil)] += _pupil(server, pupil, pause=0)
    return np.array([[median(times[_exercise_of(seat)])] for seat in range(CLASS_SIZE)])


def _exercise_of(pupil: int) -> Exercise:
    return EXERCISES[pupil % len(EXERCISES)]


def _lesson(server: Server, job: str, pupils: range, unloaded: Floats) -> Row:
    """The 95th percentile of the moves' times over their `unloaded` times."""
    dismissed = threading.Event()
    with ThreadPoolExecutor(len(pupils) + 1) as pool:
        teacher = pool.submit(_teacher, server, dismissed)
        try:
            loaded = np.array(list(pool.map(lambda number: _pupil(server, number, PAUSE_SECONDS), pupils)))
        finally:
            dismissed.set()
    ratio = float(np.percentile(loaded / unloaded, 95))
    seconds = float(np.percentile(loaded, 95))
    measured = f"{ratio:.2g}× the page's unloaded time; {as_time(seconds)}, beside {teacher.result()} large solves"
    return Row(f"{job}: the 95th percentile of its moves", measured, f"≤ {SLOWDOWN}×", ratio <= SLOWDOWN)


def _pupil(server: Server, number: int, pause: float) -> list[float]:
    """The seconds that each move took. Every pupil has a target of their own, so no answer is shared."""
    link, proof = _exercise_of(number)
    lesson, seat = divmod(number, CLASS_SIZE)
    link += f"&target={70 + 3 * seat + lesson}"
    chance = random.Random(number)
    times = []
    with visiting(server) as visitor:
        time.sleep(chance.uniform(0, pause / 2))
        visitor.open(link.format(20))
        for value in chance.sample(range(21, 60), MOVES_EACH):
            time.sleep(pause * chance.uniform(0.5, 1.5))
            times.append(visitor.open(link.format(value)))
            visitor.require_answer(proof.format(value))
    return times


def _teacher(server: Server, dismissed: threading.Event) -> int:
    """How many of the largest exact four-player games were begun before the class ended."""
    solves = 0
    with visiting(server) as visitor:
        visitor.open("multiplayer_pig?view=many&players=4")
        largest = int(re.findall(r"\d+", visitor.controls["solve_smaller"].proto.label)[0])
        visitor.patience = 60
        while not dismissed.is_set():
            with suppress(TimeoutError):
                visitor.open(f"multiplayer_pig?view=many&players=4&target={largest - solves % 3}")
                visitor.require_answer()
            solves += 1
    return solves


def _explorer(server: Server, links: list[str]) -> int:
    """How many of the links were answered or refused in time. Leaving a page abandons its solve."""
    finished = 0
    for link in links:
        with suppress(TimeoutError), visiting(server, patience=20) as visitor:
            visitor.open(link)
            visitor.solve_if_asked()
            _require_no_crash(visitor)
            finished += 1
    return finished


def _paster(server: Server, size: int) -> float:
    time.sleep(PAUSE_SECONDS)
    with visiting(server) as visitor:
        visitor.open("check?source=raw")
        box = next(name for name, control in visitor.controls.items() if control.kind == "text_area")
        seconds = visitor.move(box, "12\n9\n" * (size // 5))
        _require_no_crash(visitor)
    return seconds


def _require_no_crash(visitor: Visitor) -> None:
    if visitor.crashes:
        raise AssertionError(f"/{visitor.link} raised {visitor.crashes}")
