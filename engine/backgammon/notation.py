"""Plays, rolls and lists of checkers, as players write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..errors import InvalidInput, quoted
from ..reading.text import decode
from .board import BAR, HOME, OFF, Move, Roll, Side, as_roll, as_side

_NAMES = {point: str(point) for point in range(1, BAR)} | {BAR: "bar", OFF: "off"}


def write_play(moves: Sequence[Move]) -> str:
    """Standard notation: a checker's moves are joined, a hit is starred once, and repeats are counted.

    >>> write_play([Move(25, 22), Move(22, 19), Move(8, 5, hits=True), Move(8, 5)])
    'bar/19 8/5*(2)'
    >>> write_play([Move(13, 7, hits=True), Move(7, 2)])
    '13/7*/2'
    """
    routes: list[list[int]] = []
    for start, end, _ in sorted(moves, reverse=True):
        if route := next((route for route in routes if route[-1] == start), None):
            route.append(end)
        else:
            routes.append([start, end])

    hits = {move.end for move in moves if move.hits}
    hit_in_passing = hits - {route[-1] for route in routes}
    stops = Counter[tuple[int, ...]]()
    for start, *between, end in routes:
        stops[start, *(point for point in between if point in hit_in_passing), end] += 1
        hit_in_passing -= set(between)

    parts = []
    for (start, *landings), times in sorted(stops.items(), key=lambda item: (-item[0][0], item[0][-1])):
        starred = [f"{_NAMES[point]}*" if point in hits else _NAMES[point] for point in landings]
        hits -= set(landings)
        written = "/".join([_NAMES[start], *starred])
        parts.append(f"{written}({times})" if times > 1 else written)
    return " ".join(parts) or "no play"


def write_roll(roll: Roll) -> str:
    return f"{roll[0]}-{roll[1]}"


def read_roll(text: str) -> Roll:
    """
    >>> read_roll("56"), read_roll("6-5"), read_roll("(6, 5)")
    ((6, 5), (6, 5), (6, 5))
    """
    dice = tidy(text).replace("x", "-")  # players also write 6x5
    try:
        return as_roll(dice)
    except InvalidInput:
        raise InvalidInput(f"A roll is two dice from 1 to 6, such as 65 or 6-5, not {quoted(text)}.") from None


def write_side(side: Side) -> str:
    """
    >>> write_side(read_side("6 6, Bar 13(5)", "The mover"))
    'bar 13x5 6x2'
    """
    counts = [(point, side[point - 1]) for point in range(BAR, OFF, -1) if side[point - 1]]
    return " ".join(f"{_NAMES[point]}x{count}" if count > 1 else _NAMES[point] for point, count in counts)


def read_side(text: str, who: str) -> Side:
    """Read a list of points, in which `6x2`, `6:2` and `6(2)` all mean two checkers on the 6-point."""
    counts = Counter[int]()
    for part in re.findall(r"[^\s,;]+", re.sub(r" ?([x×*:(]) ?", r"\1", tidy(text).lower())):
        entry = re.fullmatch(r"(bar|[0-9]{1,3})(?:[x×*:]([0-9]{1,3})|\(([0-9]{1,3})\))?", part)
        if not entry:
            raise InvalidInput(f"{who}'s checkers: {quoted(part)} is not a point. Write them like this: bar 6x2 5.")
        point = BAR if entry[1] == "bar" else int(entry[1])
        counts[point] += int(entry[2] or entry[3] or 1)
    return as_side(counts, who)


def read_home_counts(text: str, who: str) -> Side:
    """Read the checkers on points 1 to 6.

    >>> read_home_counts("(0, 0, 2, 3, 4, 6)", "The mover")[:6]
    (0, 0, 2, 3, 4, 6)
    """
    line = tidy(text).strip("()[] ")
    counts = list(line) if re.fullmatch("[0-9]{6}", line) else re.split(" ?[,;] ?| ", line.rstrip(","))
    if len(counts) != HOME or not all(re.fullmatch("[0-9]{1,3}", count) for count in counts):
        raise InvalidInput(f"{who}'s checkers are six counts for points 1 to 6, like 0,0,2,3,4,6, not {quoted(text)}.")
    return as_side(map(int, counts), who)


def tidy(text: str) -> str:
    """The text on one line, with single spaces and no invisible marks."""
    if not isinstance(text, str):
        raise InvalidInput(f"Expected text, not {quoted(text)}.")
    if len(text) > 20_000:
        raise InvalidInput(f"The text has {len(text):,} characters, and the limit is 20,000.")
    return " ".join(unicodedata.normalize("NFKC", decode(text.replace("\0", "\ufffd"))).split())
