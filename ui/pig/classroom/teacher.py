"""The teacher's page of a room, and the wall: the same board without names or controls, for a projector.

The teacher's link holds all that an empty server needs to open the room again.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import REFUSALS, InvalidInput
from engine.pig import classroom
from ui import controls, layout, saving, words
from ui.hosting import cached
from ui.state import link, parameters

from . import board, door, handout, rooms, settings, watch
from .board import Board
from .keys import Keys
from .parameters import CODE, LESSON, NAMES, OF_THE_TEACHER, REMOVED, TEACHER, THEORY, path_of, wall_address
from .room import Pupil, Room

_LOOK_SECONDS = 4
_CHOSEN = "entry to remove"


def open_room() -> None:
    """Solving the game now refuses rules that will not do, and leaves nothing to compile at the reveal."""
    if TEACHER.text:  # a second press
        return
    lesson = settings.in_force()
    with link.notice_board():  # a progress bar anywhere else would move the rest of the page
        classroom.require_time_for(cached.solve("Solving the game", classroom.theory_of, lesson))
    opened = int(rooms.ROOMS.clock())
    keys = Keys.new(settings.written(lesson, opened))
    rooms.ROOMS.open(keys, lesson, opened)
    parameters.clear([CODE, *OF_THE_TEACHER])
    LESSON.set(keys.settings)
    TEACHER.set(keys.written)


def show(heading: DeltaGenerator) -> None:
    try:
        room = _room_of_the_link()
    except REFUSALS:
        _new_room_button()
        raise
    edition = room.edition
    pupils = room.pupils()
    home, beside_the_door = _top(heading, room)
    with st.container():
        door.explain(home)
    with st.container(horizontal=True, vertical_alignment="center"):
        THEORY.toggle("Reveal the theory", on_change=partial(_reveal, room.code))
        has_names = NAMES.toggle("Show names")
        downloads = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    drawn = _board(room, pupils, beside_the_door, has_names=has_names)
    with downloads:
        board.download(drawn)
        handout.buttons(room.lesson, room.code, home)
        if seen_at := saving.known_home():
            st.link_button("Projector's view", seen_at + path_of(wall_address(room.code)), icon=":material/cast:")
    with st.container():
        if has_names:
            board.table(drawn)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if has_names:
            _removal(room.code, pupils)
        _new_room_button()
    st.caption(
        "This page's address is the key to the room. Keep it open, and off the wall: the projector's view has no key "
        f"and no names. A room lasts {rooms.LIFE_HOURS} hours, so download the CSV at the end of the lesson."
    )
    board.method(drawn)
    watch.for_news(partial(_edition, room.code), edition, _LOOK_SECONDS)


def show_wall(heading: DeltaGenerator, room: Room) -> None:
    edition = room.edition
    _, beside_the_door = _top(heading, room)
    board.method(_board(room, room.pupils(), beside_the_door, has_names=False))
    watch.for_news(partial(_edition, room.code), edition, _LOOK_SECONDS)


def _room_of_the_link() -> Room:
    """A room that is open already knows better than the link, which Back or a second tab may have left behind."""
    keys = Keys.read(TEACHER.get(), LESSON.get())
    room = rooms.ROOMS.open(keys, *settings.read(keys.settings), is_revealed=THEORY.get())
    room.remove(REMOVED.get())
    if (THEORY.get(), REMOVED.get()) != (room.is_revealed, room.removed):
        THEORY.set(room.is_revealed)
        REMOVED.set(room.removed)
    return room


def _top(heading: DeltaGenerator, room: Room) -> tuple[str | None, DeltaGenerator]:
    """Returns the app's Home for phones, and the place for the board's summary."""
    layout.style(Path(__file__).with_name("door.css"))
    heading.markdown("At what turn total is it best to hold?")
    heading.caption(f"{settings.rules_line(room.lesson)} {settings.games_line(room.lesson)}")
    way_in, beside = st.columns([3, 2], vertical_alignment="center")
    with way_in:
        return door.show(room.code), beside


def _board(room: Room, pupils: Sequence[Pupil], for_the_summary: DeltaGenerator, *, has_names: bool) -> Board:
    with for_the_summary:
        with st.container():
            entries = [pupil.entry for pupil in pupils]
            drawn = Board.of(room.lesson, entries, is_revealed=room.is_revealed, are_guesses=True)
        board.summary(drawn, len(pupils))
        if pupils:
            playing = sum(not pupil.games.is_done for pupil in pupils)
            st.caption(f"{words.count(playing, 'pupil')} still playing." if playing else "Everyone has finished.")
    with st.container():
        board.pictures(drawn, wall_address(room.code), has_names=has_names)
    return drawn


def _removal(code: str, pupils: Sequence[Pupil]) -> None:
    """After a restart, a pupil who returns may share a nickname with a newcomer."""
    labels: dict[str, str] = {}
    namesakes: Counter[str] = Counter()
    for pupil in pupils:
        namesakes[pupil.name] += 1
        place = namesakes[pupil.name]
        labels[pupil.identity] = pupil.name if place == 1 else f"{pupil.name} (number {place}, guess {pupil.guess})"
    st.selectbox("Remove an entry", list(labels), None, labels.__getitem__, _CHOSEN, placeholder="Nickname", width=260)
    controls.button("Remove", "remove", partial(_remove, code))


def _remove(code: str) -> None:
    identity = st.session_state.get(_CHOSEN)
    if identity is None:
        raise InvalidInput("Choose the entry to remove first.")
    if room := rooms.ROOMS.find(code):
        room.remove(frozenset({identity}))


def _reveal(code: str, is_revealed: bool) -> None:
    if room := rooms.ROOMS.find(code):
        room.reveal(is_revealed)


def _edition(code: str) -> int | None:
    room = rooms.ROOMS.find(code)
    return room.edition if room else None


def _new_room_button() -> None:
    leave = partial(parameters.clear, OF_THE_TEACHER)
    controls.button("Set up a new room", "new_room", leave, help="Back returns to this one.", type="tertiary")
