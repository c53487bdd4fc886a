"""A game of Farkle in a link: the rules, the starting scores and the events, as in classic~0.0~t155234.r1.s650"""

from engine import InvalidInput, farkle
from engine.errors import quoted
from engine.farkle import Event, Game
from engine.reading.text import parse_whole
from ui.table.race import RaceNotation

_LETTERS = {"throw": "t", "roll": "r", "bank": "b", "score": "s"}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}


class FarkleNotation(RaceNotation[Game, Event]):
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
        >>> GAME.write_event(Event("bank", (1, 5))), GAME.write_event(Event("score", points=650))
        ('b15', 's650')
        """
        detail = event.points if event.kind == "score" else "".join(map(str, event.dice))
        return f"{_LETTERS[event.kind]}{detail}"

    def read_event(self, text: str) -> Event:
        """The dice stay in the order in which they were tapped."""
        kind, digits = _KINDS.get(text[:1]), text[1:]
        if not kind or not digits.isdecimal():
            raise InvalidInput(f"{quoted(text)} is not a move.")
        if kind == "score":
            return Event(kind, points=parse_whole(digits))
        return Event(kind, tuple(map(int, digits)))


GAME = FarkleNotation("game")
