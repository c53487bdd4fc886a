from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, cant_stop
from engine.cant_stop import Position, Rules
from engine.cant_stop.notation import write_heights
from engine.cant_stop.rules import legal_plays, needs_of
from engine.reading.dice import read_faces

from .positions import boards, positions


def plays(progress, markers, dice):
    return list(legal_plays(*needs_of(Rules(), Position.parse(progress, markers)), dice))


def test_the_real_board():
    assert Rules().lengths == (3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3)
    assert Rules(np.int64(6), np.int8(3)) in {Rules()}


@pytest.mark.parametrize(
    ("progress", "markers", "dice", "expected"),
    [
        pytest.param("", "", (1, 3, 4, 6), [(4, 10), (5, 9), (7, 7)], id="both sums are played"),
        pytest.param("", "2:1 7:1", (1, 3, 4, 6), [(4,), (5,), (7, 7), (9,), (10,)], id="one marker for two sums"),
        pytest.param("", "4:1 6:1", (1, 3, 4, 6), [(4, 10), (5,), (7, 7), (9,)], id="a marked sum needs no marker"),
        pytest.param("4:7", "", (1, 3, 4, 6), [(5, 9), (7, 7), (10,)], id="a finished column cannot move"),
        pytest.param("7:12", "", (3, 4, 3, 4), [(6, 8), (7,)], id="a double stops at the top"),
        pytest.param("", "2:1 7:13 12:1", (3, 4, 3, 4), [], id="a marker at the top cannot move"),
        pytest.param("2:3", "", (1, 1, 1, 1), [], id="a bust on the first throw"),
    ],
)
def test_legal_plays(progress, markers, dice, expected):
    assert plays(progress, markers, dice) == expected


def test_six_seven_eight_advance_on_1192_throws():
    """Counted by an independent solver, and again below, throw by throw."""
    assert cant_stop.advance_probability([6, 7, 8]) == cant_stop.advance_probability(np.array([8, 7, 6, 6]))
    assert cant_stop.advance_probability([6, 7, 8]) == 1192 / 1296


def test_all_165_sets_against_a_plain_count():
    sums = [{a + b, a + c, a + d, b + c, b + d, c + d} for a, b, c, d in product(range(1, 7), repeat=4)]
    table = cant_stop.advance_table()
    assert table["columns"].nunique() == len(table) == 165
    assert table.throws.is_monotonic_decreasing
    for columns, throws, advance, bust in table.itertuples(index=False):
        assert throws == sum(not made.isdisjoint(map(int, columns.split())) for made in sums)
        assert (advance, bust) == pytest.approx((throws / 1296, 1 - throws / 1296))


@given(st.data(), boards)
def test_a_bust_is_a_throw_with_no_play(data, rules):
    position = data.draw(positions(rules))
    needs = needs_of(rules, position)
    busts = sum(not legal_plays(*needs, dice) for dice in product(range(1, rules.sides + 1), repeat=4))
    assert cant_stop.bust_probability(position, rules) == busts / rules.sides**4


@pytest.mark.parametrize(
    ("progress", "markers", "cause"),
    [
        ("7:14", "", "Column 7 ends at 13"),
        ("", "2:4", "Column 2 ends at 3"),
        ("13:1", "", "from 2 to 12, not 13"),
        ("7:1 7:2", "", "twice"),
        ("", "2:1 3:1 4:1 5:1", "3 markers, not 4"),
        ("7:4", "7:4", "above the progress"),
        ("2:3", "2:3", "above the progress"),
        ("2:3 3:5 12:3", "7:1", "no markers"),
        ("2:3 3:5 12:3", "", "game is over"),
        ("2:3 3:5 4:7 10:7 11:5 12:3", "", "6 finished columns"),
        ("7", "", "not a column and its height"),
        ("7:-1", "", "not a column and its height"),
    ],
)
def test_impossible_positions_name_their_cause(progress, markers, cause):
    with pytest.raises(InvalidInput, match=cause):
        cant_stop.Heuristic().decide(Position.parse(progress, markers))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Rules(sides=1),
        lambda: Rules(sides=7),
        lambda: Rules(shortest=0),
        lambda: Rules(step=1.5),
        lambda: Position([3, 4]),
        lambda: Position("7:4"),
        lambda: Position({7: 1.5}),
        lambda: Position.parse(None),
        lambda: cant_stop.solve((3, 1)),
        lambda: cant_stop.solve(Rules(3, 1), {4: 1}),
        lambda: cant_stop.solve(Rules(3, 1), Position({7: 1})),
        lambda: cant_stop.advance_probability(7),
        lambda: cant_stop.advance_probability([1, 7]),
        lambda: cant_stop.Heuristic().advise(Position(), [1, 2, 3]),
        lambda: cant_stop.Heuristic().advise(Position(), [1, 2, 3, 7]),
        lambda: cant_stop.Heuristic().advise(Position(), None),
        lambda: cant_stop.Heuristic().iterations(guess=float("nan")),
        lambda: cant_stop.RuleOf28(Rules(sides=4)),
        lambda: cant_stop.RuleOf28().choose(Position({2: 3}), [1, 1, 1, 1]),
        lambda: cant_stop.simulate("heuristic"),
        lambda: cant_stop.simulate(cant_stop.RuleOf28(), games=0),
        lambda: cant_stop.simulate(cant_stop.RuleOf28(), roll=False),
    ],
)
def test_bad_arguments_are_invalid_input(call):
    with pytest.raises(InvalidInput):
        call()


@pytest.mark.parametrize(
    "text",
    ["6:11 7:4", "7:4,6:11", " 6 : 11;\u00a07=4\r\n", "{6: 11, 7: 4}", "\ufeff6:11+7:04 8:0", "\uff16\uff1a11 7:4"],
)
def test_heights_as_people_type_them(text):
    assert Position.parse(text).progress == ((6, 11), (7, 4))


@pytest.mark.parametrize("text", ["1346", "1 3 4 6", "1,3, 4,6", "1-3-4-6", "(1, 3, 4, 6)", "13 46"])
def test_dice_as_people_type_them(text):
    assert read_faces(text) == (1, 3, 4, 6)


@given(st.text() | st.text("0123456789:= ,-\u00b2\u0663"))
def test_mangled_text_gives_a_value_or_invalid_input(text):
    with suppress(InvalidInput):
        position = Position.parse(text)
        assert Position.parse(write_heights(position.progress)) == position
    with suppress(InvalidInput):
        assert all(0 <= face <= 9 for face in read_faces(text))
