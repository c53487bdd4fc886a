"""A game of Farkle in a link: the rules, the starting scores and the events, as in classic~0.0~t155234.r1.s650

The letter t throws, r keeps and rolls, b keeps and banks, s scores a whole turn, and o takes over.

The numbers of dice, from 1, follow a hyphen: r15-14 keeps a 1 and a 5 from dice 1 and 4, and o650-235 takes over 650
points with dice 2, 3 and 5. A correction has the scores, the seat on move and any busts running, with m for minus, as
in _m500-300-1-2-0.
"""

import re

from engine import InvalidInput, farkle
from engine.errors import quoted
from engine.farkle import Event, Game
from engine.reading.text import parse_whole
from ui import words
from ui.table.notation import Notation

_LETTERS = {"throw": "t", "roll": "r", "bank": "b", "score": "s", "take": "o"}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}
_WITH_POINTS = ("score", "take")
_MINUS = "m"


class FarkleNotation(Notation[Game, Event]):
    def write_start(self, game: Game) -> str:
        return f"{farkle.rules_to_link(game.rules)}~{'.'.join(map(str, game.scores))}"

    def read_start(self, text: str) -> Game:
        if text.count("~") != 1:
            raise InvalidInput("It is not a game of Farkle.")
        rules, scores = text.split("~")
        start = Game(farkle.rules_from_link(rules), tuple(map(parse_whole, scores.split("."))))
        if max(start.scores) >= start.rules.target:
            raise InvalidInput("A game cannot start at the target.")
        return start

    def write_event(self, event: Event) -> str:
        """
        >>> GAME.write_event(Event("bank", (1, 5))), GAME.write_event(Event("take", points=650, which=(0, 2)))
        ('b15', 'o650-13')
        """
        detail = event.points if event.kind in _WITH_POINTS else "".join(map(str, event.dice))
        word = f"{_LETTERS[event.kind]}{detail}"
        return f"{word}-{write_which(event.which)}" if event.which else word

    def read_event(self, text: str) -> Event:
        """The dice stay in the order in which they were tapped."""
        kind = _KINDS.get(text[:1])
        digits, has_which, numbers = text[1:].partition("-")
        if not kind or not digits.isdecimal() or (has_which and kind in ("throw", "score")):
            raise InvalidInput(f"{quoted(text)} is not a move.")
        which = read_which(numbers) if has_which else ()
        if kind in _WITH_POINTS:
            return Event(kind, points=parse_whole(digits), which=which)
        return Event(kind, tuple(map(int, digits)), which=which)

    def write_correction(self, game: Game) -> str:
        scores = [str(score).replace("-", _MINUS) for score in game.scores]
        busts = game.busts if any(game.busts) else ()
        return "-".join(map(str, (*scores, game.mover, *busts)))

    def read_correction(self, text: str, before: Game, /) -> Game:
        seats = len(before.scores)
        numbers = [parse_whole(part.replace(_MINUS, "-", 1)) for part in text.split("-")]
        if len(numbers) not in (seats + 1, 2 * seats + 1):
            raise InvalidInput(f"{quoted(text)} is not a correction of {words.count(seats, 'score')}.")
        return before.corrected(numbers[:seats], numbers[seats], numbers[seats + 1 :] or [0] * seats)


def write_which(which: tuple[int, ...]) -> str:
    return "".join(str(number + 1) for number in which)


def read_which(text: str) -> tuple[int, ...]:
    if not re.fullmatch("[1-6]+", text) or len(set(text)) < len(text):
        raise InvalidInput(f"{quoted(text)} does not number different dice from 1 to {farkle.DICE}.")
    return tuple(int(digit) - 1 for digit in text)


GAME = FarkleNotation("game")
