"""A lesson on the Classroom page: 30 pupils who each tap once a second, with the server on one core.

The teacher's page and the projector's view are both open, and refresh themselves. The pupils start at different points
of a game, so that games end, and the boards are redrawn, all through the lesson.
"""

import json
import random
import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median
from urllib.parse import parse_qsl

import numpy as np
import psutil

from tests.server import ON_CLOUD, Server, watching
from tests.visitor import Visitor, visiting

from . import harness
from .app import CLASS_SIZE, warm_server
from .harness import Row, as_time

SLOWDOWN = 3
TAPS_EACH = 40  # before the reveal, and again after it
_TAPS_IN_A_GAME = 60
_TAPS_ALONE = 60


class Phone:
    """A pupil who keeps to their guess, and counts their own taps and games."""

    def __init__(self, visitor: Visitor, code: str, number: int) -> None:
        self.visitor, self.guess = visitor, 8 + number
        self.taps, self.games = "", 0
        visitor.open(f"classroom?code={code}&nickname=Pupil+{number}&guess={self.guess}")
        visitor.move("join", True)
        visitor.require_answer()

    def tap(self) -> float:
        tap = self._choice()
        seconds = self.visitor.tap(tap)
        self.visitor.require_answer()
        self.taps += tap
        self.games += " took " in self.visitor.text
        return seconds

    def lost_taps(self) -> int:
        """By the address that the server last sent."""
        kept = _address(self.visitor).get("moves", "")
        return len(self.taps) - sum(made == held for made, held in zip(self.taps, kept, strict=False))

    def _choice(self) -> str:
        keys = json.loads(self.visitor.controls["pad Your game"].proto.json)["keys"]
        if any(key["tap"] == "n" for key in keys):
            return "n"
        _, score, turn_total = (key["label"] for key in keys if key["look"] == "figure")
        return "h" if int(turn_total) >= min(self.guess, 100 - int(score)) else "r"


def run() -> Iterator[Row]:
    with _on_one_core() as server, watching(server) as peak, ExitStack() as connected:
        teacher, wall, *others = (connected.enter_context(visiting(server)) for _ in range(2 + CLASS_SIZE))
        code = _open_a_room(teacher, server)
        wall.open(f"classroom?code={code}&view=wall")
        wall.move("home of the app", {"home": f"http://{server.address}/"})
        phones = [Phone(visitor, code, number) for number, visitor in enumerate(others)]
        for number, phone in enumerate(phones):
            for _ in range(number * _TAPS_IN_A_GAME // CLASS_SIZE):
                phone.tap()

        unloaded, work = _alone(server, phones)
        yield Row("A pupil's tap, unloaded", f"{as_time(unloaded)}, with {as_time(work)} of the server's CPU")
        yield from _lesson(server, "before the reveal", phones, [teacher, wall], unloaded)
        teacher.open(teacher.link)
        teacher.move("theory", True)
        teacher.require_answer("The best threshold")
        yield from _lesson(server, "after the reveal", phones, [teacher, wall], unloaded)
        yield _losses(teacher, phones)
    yield harness.memory(f"A lesson for {CLASS_SIZE}", peak[0], 690e6)


@contextmanager
def _on_one_core() -> Iterator[Server]:
    """The server inherits our last core, and we then move to the others. macOS cannot pin a process."""
    ours = psutil.Process()
    if not hasattr(ours, "cpu_affinity"):
        raise NotImplementedError("This system cannot keep the server to one core.")
    cores = ours.cpu_affinity()
    try:
        ours.cpu_affinity(cores[-1:])
        with warm_server(ON_CLOUD) as server:
            ours.cpu_affinity(cores[:-1] or cores)
            yield server
    finally:
        ours.cpu_affinity(cores)


def _open_a_room(teacher: Visitor, server: Server) -> str:
    teacher.open("classroom?games=10")
    teacher.move("open_room", True)
    teacher.move("home of the app", {"home": f"http://{server.address}/"})
    teacher.require_answer("0 pupils")
    code: str = re.findall(r"<b>(\w+)</b>", teacher.controls["print"].proto.json)[0]  # as the handout has it
    return code


def _alone(server: Server, phones: Sequence[Phone]) -> tuple[float, float]:
    """The median seconds for a tap while nobody else does anything, and the server's mean CPU time for one."""
    times = []
    before = _cpu_seconds(server)
    for number in range(_TAPS_ALONE):
        times.append(phones[number % len(phones)].tap())
        time.sleep(0.1)
    return median(times), (_cpu_seconds(server) - before) / _TAPS_ALONE


def _lesson(
    server: Server, when: str, phones: Sequence[Phone], boards: Sequence[Visitor], unloaded: float
) -> Iterator[Row]:
    is_over = threading.Event()
    before, started = _cpu_seconds(server), time.perf_counter()
    with ThreadPoolExecutor(len(phones) + len(boards)) as pool:
        refreshing = [pool.submit(_keep_fresh, board, is_over) for board in boards]
        try:
            times = [seconds for taps in pool.map(_tap_once_a_second, phones) for seconds in taps]
        finally:
            is_over.set()
        redraws = sum(board.result() for board in refreshing)
    work, lasted = _cpu_seconds(server) - before, time.perf_counter() - started

    job = f"{len(phones)} pupils tap once a second, {when}"
    slow = float(np.percentile(times, 95))
    yield harness.within(f"{job}: the 95th percentile", slow, "an unloaded tap", unloaded, SLOWDOWN)
    measured = f"{work / lasted:.0%} of the core: {as_time(work / len(times))} for each of {len(times):,} taps"
    yield Row(f"{job}: the server's CPU", f"{measured}, with {redraws} redraws of a board")


def _tap_once_a_second(phone: Phone) -> list[float]:
    """Each tap comes at a random moment of its second."""
    chance, started = random.Random(phone.guess), time.perf_counter()
    times = []
    for second in range(TAPS_EACH):
        time.sleep(max(started + second + chance.random() - time.perf_counter(), 0))
        times.append(phone.tap())
    return times


def _keep_fresh(board: Visitor, is_over: threading.Event) -> int:
    """Returns how often it was redrawn."""
    redraws = 0
    while not is_over.wait(board.timer.interval):
        board.refresh()
        board.require_answer()
        redraws += bool(board.text)
    return redraws


def _losses(teacher: Visitor, phones: Sequence[Phone]) -> Row:
    teacher.open(teacher.link)
    on_the_board = int(re.findall(r"(\d+) games?\*\*", teacher.text)[0])
    taps, games = sum(len(phone.taps) for phone in phones), sum(phone.games for phone in phones)
    lost = sum(phone.lost_taps() for phone in phones)
    measured = f"{lost} of {taps:,} taps, and {games - on_the_board} of {games} games"
    return Row("Lost in the lesson", measured, "0", lost == 0 and games == on_the_board)


def _address(visitor: Visitor) -> dict[str, str]:
    return dict(parse_qsl(visitor.link.partition("?")[2]))


def _cpu_seconds(server: Server) -> float:
    used = server.process.cpu_times()
    return used.user + used.system
