"""A pupil's phone: a nickname and a guess, and then their games.

A whole class taps at once, so a tap draws little and solves nothing.
"""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InvalidInput
from engine.pig import classroom
from engine.pig.classroom import HOLD, NEXT_GAME, ROLL
from ui import controls, layout, live, words
from ui.hosting import cached, tuning
from ui.pig import play_dice
from ui.state import link, taps, visit
from ui.state.pad import Key, pad

from . import findings, rooms, settings, watch
from .parameters import GUESS, MOVES, NICKNAME, OF_A_PUPIL, PUPIL, SEAL
from .room import LONGEST_NICKNAME, Pupil, Room, Slip

_LOOK_SECONDS = 5
_CSS = f"""{play_dice.THROWS_CSS}{play_dice.HOLD_CSS}
.pad.grid {{ max-width: 30rem; grid-template-rows: 1.3rem 2.2rem 3rem 4.5rem auto; row-gap: 0.2rem }}
.pad .key.heading, .pad .key.figure {{ min-height: 0; white-space: nowrap }}
.pad .key.heading {{ font-size: 0.875rem }}
.pad .key.figure {{ font-size: 1.7rem }}
.pad .key.heading, .pad .key.figure {{ grid-column: span 2 }}
.pad .key.throws {{ --die: 2.2rem; grid-column: 1 / -1 }}
.pad .key.throws .die {{ background: none }}
.pad .key.note {{ grid-column: 1 / -1; justify-content: start; overflow-wrap: anywhere }}
.pad button.key {{ grid-column: span 3; height: 100%; font-size: 1.2rem }}
.pad button.key.next {{ grid-column: 1 / -1; height: 3rem; margin-top: 0.5rem }}
"""


def show(heading: DeltaGenerator, room: Room) -> None:
    heading.markdown(f"Room {room.code}")
    heading.caption(settings.rules_line(room.lesson))
    if not PUPIL.text and (identity := _played_here().get(room.code)):  # they have gone Back to before they joined
        PUPIL.set(identity)
        if pupil := room.pupil(identity):
            _write(room.slip_of(pupil))
    if PUPIL.text:
        tuning.keep_pauses_short()
        live.part(_play, room.code)
    else:
        _ask_to_join(room)


def _ask_to_join(room: Room) -> None:
    with st.container(width=480):
        NICKNAME.box("Nickname", max_chars=LONGEST_NICKNAME, autocomplete="off")
        guess = GUESS.get()
        if guess is not None and not 0 <= guess <= classroom.MAX_THRESHOLD:
            guess = None
        st.number_input(
            "Your guess: at what turn total is it best to hold?",
            value=guess,
            step=1,
            placeholder=f"From 1 to {room.lesson.highest_threshold:,}",
            key=GUESS.key(guess),
        )
        controls.button("Join", "join", partial(_join, room.code), type="primary", width="stretch")
        st.caption("Your guess cannot be changed, but you may play as you like. Your teacher sees your nickname.")


def _join(code: str) -> None:
    room, guess = rooms.ROOMS.find(code), GUESS.get()
    if room is None or PUPIL.text:  # the room has gone, or this is a second press
        return
    if guess is None:
        raise InvalidInput(f"Give your guess: a whole number from 1 to {room.lesson.highest_threshold:,}.")
    _write(room.slip_of(room.join(NICKNAME.get(), guess)))
    controls.REVEAL.set(room.is_revealed)  # so that the pages in the menu do not blurt out the best threshold


def _play(code: str) -> None:
    room = rooms.ROOMS.find(code)
    if room is None:
        st.rerun()  # the whole page, which says why
    pupil = _catch_up(room)
    visit.current().has_table = True
    taps.apply(lambda move: _write(room.slip_of(room.play(pupil.identity, move))), is_quick=True)
    pupil = room.pupil(pupil.identity) or pupil

    pad("Your game", _keys(pupil), columns=6, css=_CSS)
    if pupil.games.now.result:  # they may tap nothing more, and must still hear of a reveal or a restart
        seen = _news(code, pupil.identity)
        _after_a_game(room, pupil)
        watch.for_news(partial(_news, code, pupil.identity), seen, _LOOK_SECONDS)


def _catch_up(room: Room) -> Pupil:
    """Tell the room what the address holds, and then make the address hold all that the room knows."""
    slip = Slip(PUPIL.get(), NICKNAME.get(), GUESS.get(), MOVES.get(), SEAL.get())
    pupil = room.report(slip)
    _played_here()[room.code] = pupil.identity
    if (kept := room.slip_of(pupil)) != slip:
        _write(kept)
        taps.inbox().waiting.clear()  # they were made on a screen that was out of date
        if not room.is_sealed(slip):
            link.notice("The address had been changed. Your games are shown as you played them.")
    return pupil


def _write(slip: Slip) -> None:
    for parameter, value in zip(OF_A_PUPIL, slip, strict=True):
        parameter.set(value)


def _played_here() -> dict[str, str]:
    """This tab's identity in each room."""
    return visit.kept("identities in rooms", dict)


def _news(code: str, identity: str) -> object:
    room = rooms.ROOMS.find(code)
    pupil = room.pupil(identity) if room else None
    return (room.is_revealed, len(pupil.games.moves)) if room and pupil else None


def _keys(pupil: Pupil) -> list[Key]:
    """All that a tap changes is one pad, since each element of a page has its cost."""
    games = pupil.games
    game, rounds = games.now, games.lesson.rounds
    turn = game.turns if game.result else game.turns + 1
    figures = {
        "Round" if rounds else "Turn": f"{turn} of {rounds}" if rounds else f"{turn:,}",
        "Score": f"{game.scores[0]:,}",
        "This turn": f"{game.turn_total:,}",
    }
    keys = [Key("", title, look="heading") for title in figures]
    keys += [Key("", figure, name=f"{title}: {figure}", look="figure") for title, figure in figures.items()]
    keys.append(play_dice.as_faces(games.turn, "The latest turn") if games.turn else play_dice.NOT_THROWN)
    keys.append(play_dice.roll_key(may_roll=games.allows(ROLL))._replace(tap=ROLL))
    keys.append(play_dice.hold_key(may_hold=games.allows(HOLD))._replace(tap=HOLD))
    if games.allows(NEXT_GAME):  # below the other keys, so that a late tap on one of them does not hide the result
        keys.append(Key(NEXT_GAME, "Next game", look="primary next", shortcut="N", once=True))
    return [*keys, Key("", _so_far(pupil), look="note")]


def _so_far(pupil: Pupil) -> str:
    game, lesson = pupil.games.now, pupil.games.lesson
    line = f"{pupil.name}, you guessed {pupil.guess:,}. Game {pupil.games.number} of {lesson.games}."
    can_finish = not lesson.rounds and game.may_hold and game.scores[0] + game.turn_total >= lesson.rules.target
    return f"{line} Hold to finish." if can_finish else line


def _after_a_game(room: Room, pupil: Pupil) -> None:
    games, lesson = pupil.games, room.lesson
    result = words.count(games.finished[-1].result, lesson.unit)
    said = f"This game {'scored' if lesson.rounds else 'took'} **{result}**."
    if games.is_done:
        results = words.listing([f"{game.result:,}" for game in games.finished])
        said += f" You have finished, and the board has your {lesson.unit}s: {results}. Keep this page open."
    st.markdown(said)
    if room.is_revealed:
        theory = cached.solve("Solving the game", classroom.theory_of, room.lesson)
        own = classroom.with_theory([pupil.entry], theory)
        found = findings.best(theory), findings.of_a_guess(theory, pupil.guess), findings.split(own, theory, "You")
        layout.finding("\n\n".join(found))
