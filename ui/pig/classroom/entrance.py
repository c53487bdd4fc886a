"""The Classroom's first screen, and what a visitor sees while their room is not there."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InvalidInput
from ui import controls, layout
from ui.state import parameters

from . import rooms, settings, teacher, watch
from .keys import read_code
from .parameters import CODE, OF_A_PUPIL, VIEW
from .room import Room

_LOOK_SECONDS = 3


def room_of_the_code() -> Room | None:
    with suppress(InvalidInput):
        return rooms.ROOMS.find(read_code(CODE.get()))
    return None


def show(heading: DeltaGenerator) -> None:
    heading.markdown("How well does a class play?")
    settings.controls(with_phones=True)
    for_pupils, for_teachers = st.columns(2, border=True)
    with for_teachers, layout.refusals():
        layout.section("Teachers")
        lesson = settings.in_force()
        st.markdown(f"{settings.rules_line(lesson)} {settings.games_line(lesson)}")
        with st.container(horizontal=True):
            controls.button("Open a room", "open_room", teacher.open_room, type="primary")
            controls.button("Play without phones", "to_sheet", lambda: VIEW.set("sheet"))
        st.caption("Change the game in the settings first, if you like.")
    with for_pupils:
        layout.section("Pupils")
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            typed = CODE.box("Room code", max_chars=40, autocomplete="off")
            st.button("Enter", "enter_code")  # a box sends its text when it loses the focus
        if typed:
            with layout.refusals():
                _explain_missing_room("Check it against the board.")


def wait_for_the_room() -> None:
    """The address has a pupil's games or asks for a board, and is left as it is."""
    with st.container(), layout.refusals():
        _explain_missing_room("Keep this page open: its address holds any games that you have played.")
    controls.button("Leave, and join another room", "leave", _leave, type="tertiary")


def _explain_missing_room(advice: str) -> None:
    """The room may yet come, if the server has restarted and the teacher's page is still to reconnect."""
    code = read_code(CODE.get())
    if rooms.ROOMS.has_expired(code):
        raise InvalidInput(f"The code {code} has expired: a room lasts {rooms.LIFE_HOURS} hours. Ask for a new one.")
    watch.for_news(lambda: rooms.ROOMS.find(code) is None and not rooms.ROOMS.has_expired(code), True, _LOOK_SECONDS)
    raise InvalidInput(
        f"No open room has the code {code}, so it is wrong or has expired. {advice} "
        "If the app has just restarted, you will be let in as soon as your teacher's page is back."
    )


def _leave() -> None:
    parameters.clear([CODE, VIEW, *OF_A_PUPIL])
