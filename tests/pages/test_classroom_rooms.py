"""What a room keeps, refuses and forgets. A restart is a new `Rooms`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from engine.errors import InvalidInput, TooLarge
from engine.pig.classroom import Lesson
from ui.pig.classroom.keys import Keys, read_code
from ui.pig.classroom.room import MAX_PUPILS, Room
from ui.pig.classroom.rooms import LIFE_HOURS, MAX_ROOMS, Rooms

KEYS = Keys("5" * 32, "settings")


def empty_room(**settings):
    return Room(KEYS, Lesson(**settings), opened=0)


def slip_after(room, pupil, moves):
    for move in moves:
        pupil = room.play(pupil.identity, move)
    return room.slip_of(pupil)


def test_a_changed_teachers_link_is_refused_and_other_settings_are_another_room():
    assert Keys.read(KEYS.written, "settings") == KEYS
    for written, settings in [(KEYS.written, "other"), (KEYS.written[:-1], "settings"), (KEYS.code, "settings")]:
        with pytest.raises(InvalidInput, match="has been changed"):
            Keys.read(written, settings)
    assert Keys(KEYS.secret, "other").code != KEYS.code == read_code(" - ".join(KEYS.code.lower()))


def test_a_reported_throw_stands():
    room = empty_room()
    ann = room.join("Ann", 20)
    early, late = slip_after(room, ann, "r"), slip_after(room, ann, "rr")
    for slip in (early, late._replace(guess=21), late._replace(name="Bo"), late._replace(moves="rrrr")):
        assert room.slip_of(room.report(slip)) == late


def test_after_a_restart_a_slip_gives_the_same_games_unless_it_was_changed():
    room = empty_room(rounds=1)
    ann = room.join("Ann", 20)
    early, late = slip_after(room, ann, "r"), slip_after(room, ann, "r" * 80 + "nr")
    for change in ({"guess": 21}, {"guess": None}, {"name": "Bo"}, {"moves": "rh"}, {"identity": "0"}, {"seal": "é"}):
        with pytest.raises(InvalidInput, match="has been changed"):
            empty_room(rounds=1).report(late._replace(**change))
    for slips in ((early, late), (late, early)):
        restarted = empty_room(rounds=1)
        for slip in slips:
            restarted.report(slip)
        assert restarted.pupils() == room.pupils()


@pytest.mark.parametrize("same_dice", [True, False])
def test_pupils_share_their_dice_only_if_the_teacher_says_so(same_dice):
    room = empty_room(same_dice=same_dice)
    for name in ("Ann", "Bo"):
        slip_after(room, room.join(name, 20), "r" * 30)
    ann, bo = room.pupils()
    assert (ann.games.events == bo.games.events) == same_dice


def test_a_newcomer_needs_a_free_nickname_and_a_place_but_one_who_returns_does_not():
    before, room = empty_room(), empty_room()
    returning = before.slip_of(before.join("Ann", 20))
    room.join("Ann", 5)
    for name, guess, message in [
        (" a\u200bNN", 9, "already called"),
        ("\u200b ", 9, "Give a nickname"),
        ("x" * 21, 9, "20 letters"),
        ("Bo", 101, "from 1 to 100"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            room.join(name, guess)
    for number in range(MAX_PUPILS - 1):
        room.join(f"Pupil {number}", 9)
    with pytest.raises(TooLarge, match="full"):
        room.join("Bo", 9)
    assert room.report(returning).guess == 20


def test_threads_lose_no_move_and_share_no_nickname():
    room = empty_room()
    ann = room.join("Ann", 20)

    def act(number):
        room.play(ann.identity, "r")
        with suppress(InvalidInput):
            room.join(f"Pupil {number // 8}", 9)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(act, range(400)))
    finally:
        sys.setswitchinterval(usual)
    assert (len(room.pupil(ann.identity).games.moves), len(room.pupils())) == (400, 51)


def test_a_room_expires_and_its_link_cannot_open_it_again():
    now = [0]
    rooms = Rooms(lambda: now[0])
    room = rooms.open(KEYS, Lesson(), 0)
    now[0] = 3600 * LIFE_HOURS - 1
    assert rooms.find(KEYS.code) is room
    now[0] += 1
    assert (rooms.find(KEYS.code), rooms.has_expired(KEYS.code)) == (None, True)
    with pytest.raises(InvalidInput, match="expired"):
        Rooms(lambda: now[0]).open(KEYS, Lesson(), 0)


def test_on_a_full_server_only_an_unused_room_gives_way():
    now = [0]
    rooms = Rooms(lambda: now[0])
    *watched, played_in, empty = [rooms.open(Keys("5" * 32, str(place)), Lesson(), 0) for place in range(MAX_ROOMS)]
    played_in.join("Ann", 20)
    with pytest.raises(TooLarge, match="20 rooms"):
        rooms.open(KEYS, Lesson(), 0)
    now[0] = 300
    assert [rooms.find(room.code) for room in watched] == watched
    rooms.open(KEYS, Lesson(), 0)
    assert rooms.find(empty.code) is None
    with pytest.raises(TooLarge, match="20 rooms"):
        rooms.open(Keys("6" * 32, ""), Lesson(), 0)
