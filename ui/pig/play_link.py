"""The Play page's game, as the link holds it and as taps change it."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

from engine import InvalidInput, pig
from engine.reading.text import parse_whole
from ui import controls
from ui.state import link, visit

MAX_EVENTS = 3_000
_WHO_PLAYS = ("moves", "mode", "seat", "players")


@dataclass(frozen=True)
class Table:
    """Who is playing, and under what rules. `computer` is its seat, or None when people throw real dice."""

    rules: pig.Rules
    names: tuple[str, ...]
    computer: int | None = None
    opponent: Callable[[], pig.Strategy] = pig.KeepPace
    seed: int = 1

    def game(self) -> pig.Game:
        """The link's game, with a person on move."""
        return self._with_reply(link.read("moves", self._parse, self._new_game()))

    def on_tap(self, tap: str) -> None:
        _shelf().note()
        game = self.game()
        if tap == "undo":
            self._undo(game)
        elif tap == "resume":
            _shelf().resume()
        elif tap == "new":
            link.write(moves=None)
            if self.computer is not None:
                controls.next_seed()
        elif game.result:
            return
        elif tap == "roll":
            _store(self._with_reply(game.roll(self.seed)))
        elif tap == "hold" and game.may_hold:
            _store(self._with_reply(game.after("hold")))
        elif tap.isdecimal() and self.computer is None:
            _store(game.after(int(tap)))
        _shelf().note()

    def keep_what_was_seen(self) -> None:
        """The computer's last turn may not be in the link yet. Put it there, before a new opponent could replay it."""
        shelf = _shelf()
        if link.is_edited() and shelf.seen and shelf.seen[0] == _who_plays() and shelf.seen[1].rules == self.rules:
            _store(shelf.seen[1])
        shelf.seen = None

    def note_as_seen(self, game: pig.Game) -> None:
        _shelf().note()
        _shelf().seen = _who_plays(), game

    def before_own_move(self, game: pig.Game) -> pig.Game | None:
        """The game before the last thing that a person did, if anyone has."""
        earlier, now = None, self._new_game()
        for event in game.events:
            earlier = earlier if now.mover == self.computer else now
            now = now.after(event)
        return earlier

    def _undo(self, game: pig.Game) -> None:
        if earlier := self.before_own_move(game):
            _shelf().current = None
            _store(earlier)
        else:
            _shelf().resume()

    def _new_game(self) -> pig.Game:
        return pig.Game(self.rules, scores=(0,) * len(self.names))

    def _with_reply(self, game: pig.Game) -> pig.Game:
        is_computers_turn = game.mover == self.computer and not game.result
        return game.play_turn(self.opponent(), self.seed) if is_computers_turn else game

    def _parse(self, written: str) -> pig.Game:
        """A mark of the rules, "-", and then the events joined by dots, with h for a hold."""
        mark, _, moves = written.strip().rpartition("-")
        if mark and mark != _mark(self.rules):
            raise InvalidInput("That game was played under other rules. Go back to them to resume it.")
        _require_few(moves.count(".") + 1)
        events: list[pig.Event] = ["hold" if move == "h" else parse_whole(move) for move in moves.split(".") if move]
        return self._new_game().after(*events)


def start_afresh(_: object) -> None:
    """Moves mean something else with other players, so such a change puts the game on the shelf."""
    link.write(moves=None)


def has_earlier_game() -> bool:
    return bool(_shelf().earlier)


@dataclass
class _Shelf:
    """The games that gave way to a new game or to other settings, each as the whole address that it had."""

    current: visit.Address | None = None
    earlier: list[visit.Address] = field(default_factory=list)
    seen: tuple[list[str | None], pig.Game] | None = None

    def note(self) -> None:
        if link.text("moves"):
            self.current = link.whole()
        elif self.current:
            self.earlier, self.current = [*self.earlier[-9:], self.current], None

    def resume(self) -> None:
        if self.earlier:
            link.replace(self.earlier[-1])
            self.earlier.pop()


def _shelf() -> _Shelf:
    return visit.kept("games of Pig", _Shelf)


def _who_plays() -> list[str | None]:
    return list(map(link.text, _WHO_PLAYS))


def _store(game: pig.Game) -> None:
    _require_few(len(game.events))
    moves = ".".join("h" if event == "hold" else str(event) for event in game.events)
    link.write(moves=f"{_mark(game.rules)}-{moves}" if moves else None)


def _require_few(events: int) -> None:
    if events > MAX_EVENTS:
        raise InvalidInput(f"A game can have at most {MAX_EVENTS:,} moves.")


def _mark(rules: pig.Rules) -> str:
    described = f"{rules.target} {int(rules.last_turn)} {pig.die_to_link(rules.die)}"
    if rules.minimum_bank or rules.safe_first_throw:
        described += f" {rules.minimum_bank} {int(rules.safe_first_throw)}"
    return f"{zlib.crc32(described.encode()):08x}"
