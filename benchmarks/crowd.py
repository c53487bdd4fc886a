"""Light pages, while 45 other visitors keep the server as busy as they can with heavy ones."""

import math
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from statistics import median

import numpy as np
import psutil

from tests.server import ON_CLOUD, Server, watching
from tests.visitor import visiting

from . import harness
from .app import warm_server
from .harness import Row, as_time

CROWD = 45
SLOWDOWN = 10
LIGHT = [  # a number that nobody has asked for goes in each {}
    "histogram?seed={}",
    "sample_paths?seed={}",
    "play?seed={}",
    "?seed={}",
]
HEAVY = [  # and here a number from 0 to 99
    "multiplayer_pig?target=4{:02}",
    "multiplayer_pig?view=many&target=1{:02}",
    "tournament?target=1{:02}",
    "threshold_averages?target=20{:02}",
    "threshold_averages?view=sweep&target=1{:02}",
    "histogram?games=5000000&seed={}",
    "sample_paths?target=1000&games=200&seed={}",
    "optimal_strategy?aim=deadline&turns=50&target=5{:02}",
    "house_rules?view=compare&target=1{:02}",
    "coino?coins=100&target=10{:02}",
    "cant_stop?view=strategies&seed={}",
    "yahtzee?view=score&seed={}",
    "farkle?view=bank&rules=v1-classic-target.1{:02}00",
    "game_lab?example=piglet&view=steps&seed={}",
    "method?lesson=three&step=3&seed={}",
]
_PAUSE_SECONDS = 2  # between a heavy visitor's pages, on average
_PATIENCE_SECONDS = 20
_MOVES = 120


def run() -> Iterator[Row]:
    """The light visitor has a process of its own, so that the crowd's threads do not hold up its clock."""
    with warm_server(ON_CLOUD) as server, ProcessPoolExecutor(1, get_context("spawn")) as apart:
        with visiting(server) as visitor:
            for link in HEAVY:
                visitor.open(link.format(0))
                visitor.require_answer()
        alone = apart.submit(_light_visitor, server.address, range(40), 0.05).result()
        unloaded = np.resize([median(alone[page :: len(LIGHT)]) for page in range(len(LIGHT))], _MOVES)

        dismissed = threading.Event()
        with watching(server) as peak, ThreadPoolExecutor(CROWD) as pool:
            crowd = [pool.submit(_heavy_visitor, server, number, dismissed) for number in range(CROWD)]
            try:
                time.sleep(2 * _PAUSE_SECONDS)
                loaded = apart.submit(_light_visitor, server.address, range(100, 100 + _MOVES), 0.4).result()
            finally:
                dismissed.set()
            heavy = [seconds for visitor in crowd for seconds in visitor.result()]

    job = f"Light pages beside {CROWD} visitors on heavy ones"
    ratio = float(np.percentile(loaded / unloaded, 95))
    measured = f"{ratio:.2g}× the unloaded {as_time(median(alone))}; {as_time(float(np.percentile(loaded, 95)))}"
    yield Row(f"{job}: the 95th percentile", measured, f"≤ {SLOWDOWN}×", ratio <= SLOWDOWN)
    given_up = heavy.count(math.inf)
    measured = f"half of {len(heavy)} within {as_time(median(heavy))}; {given_up} not within {_PATIENCE_SECONDS} s"
    yield Row(f"{job}: the heavy pages", measured)
    yield harness.memory(job, peak[0], 690e6)


def _light_visitor(address: str, numbers: range, pause: float) -> list[float]:
    times = []
    with visiting(Server(address, psutil.Process())) as visitor:
        for place, number in enumerate(numbers):
            times.append(visitor.open(LIGHT[place % len(LIGHT)].format(number)))
            visitor.require_answer()
            time.sleep(pause)
    return times


def _heavy_visitor(server: Server, number: int, dismissed: threading.Event) -> list[float]:
    """The seconds that each page took. It is infinite for one that they gave up on."""
    chance = random.Random(number)
    times = []
    while not dismissed.wait(chance.uniform(0, 2 * _PAUSE_SECONDS)):
        with suppress(TimeoutError), visiting(server, patience=_PATIENCE_SECONDS) as visitor:
            times.append(math.inf)
            times[-1] = visitor.open(chance.choice(HEAVY).format(chance.randrange(100)))
            if visitor.crashes:
                raise AssertionError(f"/{visitor.link} raised {visitor.crashes}")
    return times
