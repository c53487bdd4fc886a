"""The controls that set the position. An ID gives it, or two lists of checkers do."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, backgammon
from engine.backgammon import CHECKERS, OWNERS, Owner, Pasted, Position, Roll, Stakes
from ui import controls, words
from ui.state import link, parameters, undo, widgets
from ui.state.parameters import Text

from .parameters import (
    ANSWER_SHOWN,
    CHECKERS_ON_BOARD,
    CUBE,
    GAME,
    MOVER,
    OPPONENT,
    PLAY,
    POSITION,
    QUESTION,
    ROLL,
    SET_ASIDE,
    VIEW,
    roll_word,
)

_OPENING = POSITION.entry(Position.start().id)
_FULL_BEAROFF = Position((0, 0, 2, 3, 4, 6), (1, 1, 2, 3, 3, 5))
_SHORT_BEAROFF = Position((1, 0, 2, 0, 1, 2), (0, 1, 1, 2, 2, 0))
EXAMPLES: dict[str, dict[str, str]] = {
    "A short bear-off": {},
    "A double, but no redouble": MOVER.entry("5 2") | OPPONENT.entry("3 2") | VIEW.entry("cube"),
    "Five rolls each": MOVER.entry("1x10") | OPPONENT.entry("1x10") | VIEW.entry("cube"),
    "Saving a gammon": MOVER.entry("6x9 5x2 4x2 3x2") | OPPONENT.entry("2 1") | ROLL.entry("21"),
    "A full bear-off": POSITION.entry(_FULL_BEAROFF.id) | VIEW.entry("rolls"),
    "Hypergammon's first roll": GAME.entry("2") | ROLL.entry("43"),
    "The opening position": _OPENING | ROLL.entry("65"),
    "A cycle from the opening": _OPENING | VIEW.entry("cycle"),
}
_ON_THE_SCREEN = (GAME, VIEW, *QUESTION, *ANSWER_SHOWN)


@dataclass(frozen=True)
class Setup:
    """The position asked about, the checkers that each side began with, and all that its ID said.

    The `roll` and the owner of the `cube` are the link's, or else the ID's.
    """

    position: Position
    checkers: int
    pasted: Pasted
    roll: Roll | None
    cube: Owner | None

    @property
    def stakes(self) -> Stakes:
        """The ID's, with the cube where the link has it."""
        return self.pasted.with_cube(self.cube).stakes

    def xgid(self, roll: Roll | None) -> str:
        return Pasted(self.position.mover, self.position.opponent, roll, self.cube, self.stakes).xgid


def game_and_id() -> int:
    """Draw the top row, and return the checkers that each side began with."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = GAME.select("Game", on_change=_on_new_game)
        example = widgets.bind("example", None, lambda name: _load(EXAMPLES[name or ""]), options=list(EXAMPLES))
        st.selectbox("Examples", list(EXAMPLES), None, placeholder="Choose one", key=example.key)
        hint = "A GNU Backgammon Position ID, with or without its Match ID, or an XGID."
        POSITION.box("Position ID or XGID", placeholder="Paste one here", help=hint, on_change=_on_new_id)
        controls.button("Undo", "undo", undo.step_back, icon=":material/undo:", disabled=not undo.is_possible())
    return int(game)


def position(checkers: int) -> Setup:
    """Draw the two lists of checkers, which start as the ID has them."""
    written = POSITION.get()
    pasted = _read_id(written, checkers)
    if written != _with_plus_signs(written):
        link.notice("The spaces in the ID were read as plus signs, which a link turns into spaces.")

    hint = "Points as that player counts them, with x for several: bar 13x2 6. The rest are borne off."
    mover, opponent = _lists(pasted)
    with st.container(horizontal=True):
        mover.box("Your checkers (light)", help=hint, on_change=partial(_on_new_side, mover))
        opponent.box("Opponent's checkers", help=hint, on_change=partial(_on_new_side, opponent))

    found = _edited(pasted)
    most = backgammon.most_checkers(found)
    if most > checkers:
        game = GAME.options[str(checkers)]
        raise InvalidInput(f"A side here has {most} checkers, too many for “{game}”. Change the game or the position.")
    roll = ROLL.get()
    dice = backgammon.read_roll(roll) if roll else pasted.roll
    return Setup(found, checkers, pasted, dice, owner_named(CUBE.get() or pasted.cube))


def owner_named(place: str | None) -> Owner | None:
    return next((owner for owner in OWNERS if owner == place), None)


def describe(place: DeltaGenerator, setup: Setup, roll: Roll | None) -> None:
    """The pip counts, and IDs that lead back to this position, with its dice, its cube and its stakes."""
    ids = f"Position ID: `{setup.position.id}`  \n`{setup.xgid(roll)}`"
    place.markdown(f"{pip_counts(setup.position)}\n\n{ids}")


def pip_counts(with_you_on_roll: Position) -> str:
    return "Pip counts: you **{}**, the opponent **{}**.".format(*with_you_on_roll.pips)


def note_ignored(setup: Setup, *, uses_cube: bool = False, uses_roll: bool = False) -> None:
    """Name whatever the ID sets that the answer on show takes no account of."""
    if phrases := backgammon.ignored_settings(setup.pasted, uses_cube=uses_cube, uses_roll=uses_roll):
        note = f"This answer ignores part of the ID: {words.listing(phrases)}."
        if setup.pasted.stakes != Stakes():
            note += " Equities here are for a plain money game, per unit of the stake."
        st.info(note)


def offer_money_game() -> None:
    controls.button("Answer for a plain money game", "as_money", _drop_the_stakes, icon=":material/east:")


def forget_the_play(_: object) -> None:
    """A new roll or cube ranks the plays afresh, so the best one is shown again."""
    PLAY.clear()


def example_button(label: str, example: str, view: str) -> None:
    address = EXAMPLES[example] | VIEW.entry(view)
    controls.button(label, "see_example", partial(_load, address), icon=":material/east:")


def _pasted() -> Pasted:
    """The ID as the link has it now."""
    return _read_id(POSITION.get(), int(GAME.get()))


def _read_id(written: str, checkers: int) -> Pasted:
    default = _SHORT_BEAROFF if checkers == CHECKERS else Position.start(checkers)
    return backgammon.read_id(_with_plus_signs(written) if written.strip() else default.id)


def _with_plus_signs(written: str) -> str:
    """An ID that was put in a link unescaped has spaces for its plus signs."""
    with suppress(InvalidInput):
        backgammon.read_id(written)
        return written
    looks_like_an_id = written.strip() and re.fullmatch(r"[\w/ ]{14}(:[\w/ ]{12})?", written)
    return written.replace(" ", "+") if looks_like_an_id else written


def _lists(pasted: Pasted) -> tuple[Text, Text]:
    """The parameters for the two lists of checkers, with the ID's as their defaults."""
    mover = MOVER.but(default=backgammon.write_side(pasted.mover))
    opponent = OPPONENT.but(default=backgammon.write_side(pasted.opponent))
    return mover, opponent


def _edited(pasted: Pasted) -> Position:
    """The ID's position, with either side replaced by the list in the link."""
    mover, opponent = _lists(pasted)
    return Position(
        backgammon.read_side(mover.get(), "The mover"), backgammon.read_side(opponent.get(), "The opponent")
    )


def _keep_the_lists(before: Pasted, after: Pasted) -> None:
    """The lists stay as they are on the screen, although their defaults change."""
    for old, new in zip(_lists(before), _lists(after), strict=True):
        new.set(old.get())


def _plain(pasted: Pasted) -> Pasted:
    """The same in a plain money game. A cube that has an owner keeps it, and is on 2."""
    return pasted._replace(stakes=Stakes()).with_cube(pasted.cube)


def _checkpoint() -> None:
    undo.checkpoint(*_ON_THE_SCREEN, *SET_ASIDE.values())


def _drop_the_stakes() -> None:
    _checkpoint()
    POSITION.set(_plain(_pasted()).xgid)
    PLAY.clear()


def _load(address: Mapping[str, str]) -> None:
    _checkpoint()
    parameters.restore(_ON_THE_SCREEN, address)


def _on_new_id(written: str) -> None:
    """An ID brings its own checkers, dice and cube. One with too many checkers for hypergammon brings backgammon.

    An empty box or a mistyped ID brings nothing, and so takes nothing away.
    """
    _checkpoint()
    parameters.clear(ANSWER_SHOWN)
    if not written.strip():
        return
    checkers = int(GAME.get())
    with suppress(InvalidInput):
        pasted = _read_id(written, checkers)
        parameters.clear(QUESTION)
        if backgammon.most_checkers(_edited(pasted)) > checkers:
            GAME.clear()


def _on_new_side(side: Text, typed: str) -> None:
    """An edited position is no longer the ID's, so the link takes over the other side, the dice and the cube.

    Only an ID can hold the stakes. One that has any is written afresh, as soon as the lists make a position.
    """
    _checkpoint()
    parameters.clear(ANSWER_SHOWN)
    if not POSITION.get() or typed == side.default:
        return
    pasted = _pasted()
    if pasted.stakes == _plain(pasted).stakes:
        _drop_the_id(pasted)
        return
    side.set(typed)
    with suppress(InvalidInput):
        edited = _edited(pasted)
        POSITION.set(pasted._replace(mover=edited.mover, opponent=edited.opponent).xgid)


def _drop_the_id(pasted: Pasted) -> None:
    POSITION.clear()
    _keep_the_lists(pasted, _pasted())
    if pasted.roll and not ROLL.get():
        ROLL.set(roll_word(pasted.roll))
    if pasted.cube and not CUBE.get():
        CUBE.set(pasted.cube)


def _on_new_game(game: str) -> None:
    """A position that the visitor set stays if it fits the new game. Any other waits for them to come back."""
    _checkpoint()
    parameters.clear(ANSWER_SHOWN)
    is_set = bool(parameters.saved(CHECKERS_ON_BOARD))
    waiting = SET_ASIDE[game].get()
    if is_set and not waiting and _fits(int(game)):
        _keep_the_lists(_pasted(), _read_id(POSITION.get(), int(game)))
        return
    if is_set:
        SET_ASIDE[GAME.get()].set(parameters.saved(QUESTION))
    parameters.restore(QUESTION, waiting)
    SET_ASIDE[game].clear()


def _fits(checkers: int) -> bool:
    try:
        return backgammon.most_checkers(_edited(_pasted())) <= checkers
    except InvalidInput:
        return False
