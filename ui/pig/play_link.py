"""The Play page's game, as the link holds it and as taps change it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from engine import pig
from ui.state import link, visit
from ui.table import own_dice

from . import play_record
from .play_record import Record

_WHO_PLAYS = ("moves", "mode", "seat", "players")


@dataclass(frozen=True)
class Table:
    """Who is playing, and under what rules. `computer` is its seat, or None when people throw real dice."""

    rules: pig.Rules
    names: tuple[str, ...]
    computer: int | None = None
    opponent: Callable[[], pig.Strategy] = pig.KeepPace
    seed: int = 1

    def record(self) -> Record:
        """The link's game, with a person on move once it has started."""
        start = self._new_game()
        record = link.read("moves", lambda text: play_record.parse(text, start), Record(start))
        return record if self.awaits_start() else replace(record, game=self._with_reply(record.game))

    def awaits_start(self) -> bool:
        """The computer moves first, and may not throw until the link says which dice it has."""
        return self.computer == 0 and not has_begun() and own_dice.SEED.get() is None

    def on_tap(self, tap: str) -> None:
        _shelf().note()
        record = self._with_what_back_took(self.record())
        game = record.game
        if tap == "undo":
            self._undo(record)
        elif tap == "resume":
            _shelf().resume()
        elif tap == "new":
            link.write(moves=None)
            if self.computer is not None:
                own_dice.SEED.move_on(self.seed)
        elif game.result:
            return
        elif tap == "roll" and self.awaits_start():
            own_dice.SEED.set(self.seed)
        elif tap == "roll":
            self._go_on(record, game.roll(self.seed))
        elif tap == "hold" and game.may_hold:
            self._go_on(record, game.after("hold"))
        elif tap.isdecimal() and self.computer is None:
            self._go_on(record, game.after(int(tap)))
        _shelf().note()

    def keep_what_was_seen(self) -> None:
        """The computer's last turn may not be in the link yet. Put it there, before a new opponent could replay it."""
        shelf = _shelf()
        if link.is_edited() and shelf.seen:
            who_played, record = shelf.seen
            if who_played == _who_plays() and record.game.rules == self.rules and record.game.events:
                self._store(record)
        shelf.seen = None

    def note_as_seen(self, record: Record) -> None:
        shelf = _shelf()
        shelf.note()
        shelf.seen = _who_plays(), record
        if self._gone_back_from(record) is None:
            shelf.furthest = self._dice(), record

    def before_own_move(self, game: pig.Game) -> pig.Game | None:
        """The game before the last thing that a person did, if anyone has."""
        earlier, now = None, self._new_game()
        for event in game.events:
            earlier = earlier if now.mover == self.computer else now
            now = now.after(event)
        return earlier

    def _go_on(self, record: Record, game: pig.Game) -> None:
        self._store(replace(record, game=self._with_reply(game)))

    def _undo(self, record: Record) -> None:
        if earlier := self.before_own_move(record.game):
            _shelf().current = None
            # With real dice, Undo is how a wrong key is corrected. Only a throw that ended the turn is worth a remark.
            is_slip = self.computer is None and earlier.mover == record.game.mover
            self._store(record.back_to(earlier, is_slip=is_slip))
        else:
            _shelf().resume()

    def _with_what_back_took(self, record: Record) -> Record:
        """The browser's Back button takes throws back as Undo does, but to a link that knows nothing of them."""
        furthest = self._gone_back_from(record)
        if furthest is None:
            return record
        return replace(record, taken_back=record.taken_back | furthest.back_to(record.game).taken_back)

    def _gone_back_from(self, record: Record) -> Record | None:
        """The same game as far as this visit has seen it, if the app throws the dice."""
        shelf = _shelf()
        if self.computer is None or shelf.furthest is None:
            return None
        dice, furthest = shelf.furthest
        return furthest if dice == self._dice() and furthest.passes_through(record.game) else None

    def _dice(self) -> Hashable:
        """All that decides what the app throws."""
        return self.rules, self.computer, self.seed

    def _store(self, record: Record) -> None:
        link.write(moves=play_record.written(record))
        if self.computer is not None:
            own_dice.SEED.set(self.seed)
        _shelf().furthest = self._dice(), record

    def _new_game(self) -> pig.Game:
        return pig.Game(self.rules, scores=(0,) * len(self.names))

    def _with_reply(self, game: pig.Game) -> pig.Game:
        is_computers_turn = game.mover == self.computer and not game.result
        return game.play_turn(self.opponent(), self.seed) if is_computers_turn else game


def has_begun() -> bool:
    return bool(link.text("moves"))


def start_afresh(_: object) -> None:
    """Moves mean something else with other players, so such a change puts the game on the shelf."""
    link.write(moves=None)


def change_seat(seat: str) -> None:
    """A computer that is given the first move makes it at once."""
    start_afresh(seat)
    if seat == "second":
        own_dice.SEED.set(own_dice.SEED.in_force(has_begun=False))


def has_earlier_game() -> bool:
    return bool(_shelf().earlier)


@dataclass
class _Shelf:
    """The games that gave way to a new game or to other settings, each as the whole address that it had."""

    current: visit.Address | None = None
    earlier: list[visit.Address] = field(default_factory=list)
    seen: tuple[list[str | None], Record] | None = None  # who played, and the game as it was last drawn
    furthest: tuple[Hashable, Record] | None = None  # the dice, and their game before any press of Back

    def note(self) -> None:
        if play_record.has_events(link.text("moves")):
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
