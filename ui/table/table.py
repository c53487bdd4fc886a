"""What every game at the table does alike: add an event, make a correction, undo, start again, and go back."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Generic

import streamlit as st

from engine import InvalidInput
from engine.record import Correction, Event, Game, Record
from ui import layout
from ui.state import parameters, taps, visit
from ui.state.pad import Key
from ui.state.parameters import Flag, Parameter, put_away
from ui.state.visit import Address

from .notation import Notation

LAST_GAME = put_away("last_game")
JUST_RESTARTED = Flag("restarted", False)  # nothing has been done since New game, so that is what Undo takes back


class Table(ABC, Generic[Game, Event]):
    """A page makes one from its controls in each run, and calls `apply_taps`."""

    notation: Notation[Game, Event]

    drafts: Sequence[Parameter[Any]] = ()
    """The rest of a game: a throw that is half tapped in, or a position that a link gave. New game clears them."""

    settings: Sequence[Parameter[Any]] = ()
    """The controls that come back with the last game. New game leaves them as they are."""

    @abstractmethod
    def new_game(self) -> Game:
        """The game that the controls describe. A record begins with it, and from then on keeps its own start."""

    @abstractmethod
    def play(self, tap: str) -> None:
        """Act on a tap of the game's own keys, by `add` or `correct`. Ignore one that means nothing by now."""

    def own_dice(self) -> Hashable | None:
        """Where the app throws the dice, all that decides them, such as the seed."""
        return None

    def shows_luck(self, before: Game, event: Event, after: Game) -> bool:
        """Whether a player who undoes this event has seen a throw, and is not just mending a slip of the finger."""
        return False

    def record(self) -> Record[Game, Event]:
        return self.notation.get() or Record(self.new_game())

    def has_begun(self) -> bool:
        stored = self.notation.get()
        return bool(stored and stored.events) or any(draft.text for draft in self.drafts)

    def apply_taps(self) -> None:
        """Call this before drawing anything that a tap can change."""
        visit.current().has_table = True
        with layout.overlay("taps"):
            taps.apply(self._on_tap)
            self._note_as_seen()

    def add(self, *events: Event) -> None:
        self.store(self._record_to_go_on_from().after(*events))

    def correct(self, game: Game) -> None:
        self.store(self._record_to_go_on_from().corrected(game))

    def undo(self) -> None:
        """A game with `drafts` first takes back the last tap that went into them."""
        self.take_back(1)

    def take_back(self, count: int) -> None:
        record = self._record_to_go_on_from()
        if record.events:
            self.store(self._shortened(record, count))

    def store(self, record: Record[Game, Event]) -> None:
        self.notation.set(record)
        JUST_RESTARTED.clear()
        _furthest()[visit.current().page] = self.own_dice(), record

    def start_again(self) -> None:
        """The only action that replaces a record. The old one stays in the link, as the last game."""
        if self.has_begun():
            game = parameters.saved(self._whole_game())
            is_slighter = len(LAST_GAME.written(game)) < len(LAST_GAME.text or "")
            if not (is_slighter and self._is_one_stray_tap()):
                LAST_GAME.set(game)
            JUST_RESTARTED.set(True)
            st.toast("This is a new game. Undo brings back the last.", icon=":material/history:")
        parameters.clear([self.notation, *self.drafts])
        _furthest().pop(visit.current().page, None)

    def resume(self) -> None:
        """Go back to the last game. If another has begun, the two change places."""
        last = LAST_GAME.get()
        if not any(each.name in last for each in (self.notation, *self.drafts)):
            raise InvalidInput("The link holds no last game.")
        self._require_readable(last)
        LAST_GAME.set(parameters.saved(self._whole_game()) if self.has_begun() else {})
        JUST_RESTARTED.clear()
        parameters.restore(self._whole_game(), last)
        st.toast("You are back in the last game.", icon=":material/history:")

    def can_undo(self) -> bool:
        return bool(self.record().events) or JUST_RESTARTED.get()

    def undo_key(self) -> Key:
        return Key("undo", "Undo", look="" if self.can_undo() else "dim", shortcut="U")

    def game_keys(self) -> list[Key]:
        """Give them a pad that nothing above it can move, and in whose place no move is ever drawn."""
        keys = [Key("new", "New game", shortcut="N", once=True)]
        if LAST_GAME.text and not self.has_begun():
            keys.append(Key("resume", "Back to the last game", look="quiet", once=True))
        return keys

    def _on_tap(self, tap: str) -> None:
        if tap == "new":
            self.start_again()
        elif tap == "resume" or (tap == "undo" and JUST_RESTARTED.get() and LAST_GAME.text):
            self.resume()
        else:
            JUST_RESTARTED.clear()
            if tap == "undo":
                self.undo()
            else:
                self.play(tap)

    def _is_one_stray_tap(self) -> bool:
        """Such a game is not worth keeping in place of the one before it."""
        record = self.record()
        is_corrected = any(isinstance(event, Correction) for event in record.events)
        return len(record.events) <= 1 and not is_corrected

    def _require_readable(self, last: Address) -> None:
        try:
            self.notation.read_from(last)
        except InvalidInput as cause:
            raise InvalidInput(f"The link's last game cannot be read. {cause}") from None

    def _whole_game(self) -> list[Parameter[Any]]:
        return [self.notation, *self.drafts, *self.settings]

    def _shortened(self, record: Record[Game, Event], count: int) -> Record[Game, Event]:
        dropped = list(record.steps())[len(record.events) - count :]
        moves = [(before, event, after) for before, event, after in dropped if not isinstance(event, Correction)]
        return record.without_last(count, takes_back_a_throw=any(self.shows_luck(*move) for move in moves))

    def _record_to_go_on_from(self) -> Record[Game, Event]:
        """The browser's Back button takes throws back as Undo does, but to a link that knows nothing of them."""
        record = self.record()
        furthest = self._gone_back_from(record)
        if furthest is None:
            return record
        undone = self._shortened(furthest, len(furthest.events) - len(record.events))
        if undone.taken_back <= record.taken_back:
            return record
        return Record(record.start, record.events, record.taken_back | undone.taken_back)

    def _note_as_seen(self) -> None:
        """Remember how far the game has come, so that a later press of the browser's Back is noticed."""
        record = self.record()
        if self._gone_back_from(record) is None:
            _furthest()[visit.current().page] = self.own_dice(), record

    def _gone_back_from(self, record: Record[Game, Event]) -> Record[Game, Event] | None:
        """The same game as far as this visit has seen it, if the app throws the dice."""
        dice, furthest = _furthest().get(visit.current().page, (None, record))
        return furthest if dice is not None and dice == self.own_dice() and record.leads_to(furthest) else None


def _furthest() -> dict[str, tuple[Hashable | None, Record[Any, Any]]]:
    """For each page, the app's dice and their game, as it was before any press of Back."""
    return visit.kept("furthest games", dict)
