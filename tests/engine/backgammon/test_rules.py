import numpy as np
import pytest
from hypothesis import given, settings

from engine import InvalidInput
from engine.backgammon import Position
from engine.backgammon.board import BAR, HOME, ROLLS
from engine.backgammon.play_table import SIDE_SHIFT, contact_plays
from engine.backgammon.race_table import list_plays
from engine.backgammon.rules import plays_or_pass
from engine.backgammon.sides import Sides

from .positions import home_sides, positions, rolls

THREE, SIX = Sides.of(3, BAR), Sides.of(6, HOME)


def written(mover, opponent, roll):
    return {str(play) for play in Position(mover, opponent).legal_plays(roll)}


@pytest.mark.parametrize(("roll", "count"), [((6, 5), 7), ((2, 1), 15), ((1, 1), 42), ((4, 4), 52), ((6, 6), 11)])
def test_opening_plays(roll, count):
    """Counted by GNU Backgammon 1.07."""
    assert len(Position.parse("4HPwATDgc/ABMA").legal_plays(roll)) == count


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "plays"),
    [
        pytest.param({25: 1, 8: 1}, {6: 2}, (6, 1), {"bar/18", "bar/24 8/2"}, id="enter first"),
        pytest.param({25: 2, 8: 1}, {6: 2}, (6, 1), {"bar/24"}, id="one stays on the bar"),
        pytest.param({25: 1, 8: 1}, {6: 2}, (6, 6), set(), id="no entry"),
        pytest.param({24: 1}, {12: 2}, (6, 5), {"24/18"}, id="the larger die"),
        pytest.param({24: 1}, {12: 2, 7: 2}, (6, 5), {"24/19"}, id="the smaller if the larger is blocked"),
        pytest.param({24: 1, 9: 1}, {7: 2, 12: 2}, (6, 5), {"24/19 9/3"}, id="both dice if there is a way"),
        pytest.param({24: 1}, {13: 2}, (4, 4), {"24/16"}, id="part of a double"),
        pytest.param({13: 1}, {18: 1}, (6, 5), {"13/2", "13/7*/2"}, id="a hit on the way is another play"),
        pytest.param({8: 2}, {21: 1, 1: 1}, (2, 2), {"8/4*(2)", "8/4*/2 8/6"}, id="pairs"),
        pytest.param({7: 1, 2: 1}, {1: 1}, (6, 2), {"7/1 2/off", "7/off"}, id="home before bearing off"),
        pytest.param({4: 1, 2: 1}, {1: 1}, (6, 5), {"4/off 2/off"}, id="a high die takes the rearmost"),
        pytest.param({6: 1, 1: 1}, {23: 2}, (4, 4), set(), id="a blocked rearmost checker holds the rest"),
        pytest.param({1: 1}, {}, (2, 1), set(), id="the game is over"),
    ],
)
def test_the_rules(mover, opponent, roll, plays):
    assert written(mover, opponent, roll) == written(mover, opponent, roll[::-1]) == plays


@given(positions(), rolls)
def test_results_are_valid_and_distinct(position, roll):
    results = [play.result for play in position.legal_plays(roll)]
    assert len(set(results)) == len(results)
    assert results == [Position(result.mover, result.opponent) for result in results]
    assert all(sum(result.mover) == sum(position.opponent) for result in results)


@pytest.fixture(scope="module")
def three_checker_plays():
    return contact_plays(THREE)


@settings(max_examples=300)
@given(position=positions(most=3))
def test_the_kernels_contact_plays_are_the_legal_ones(three_checker_plays, position):
    (spans, plays), (blocks, blots, after_hits) = three_checker_plays
    mover, opponent = THREE.index(position.mover), THREE.index(position.opponent)
    for roll, (start, stop) in zip(ROLLS, spans[blocks[opponent], mover], strict=True):
        hits = (plays[start:stop, None] & blots[opponent] != 0) @ [1, 2, 4]
        tabulated = zip(
            THREE.counts[after_hits[opponent, hits]], THREE.counts[plays[start:stop] >> SIDE_SHIFT], strict=True
        )
        assert {Position(*sides) for sides in tabulated} == {play.result for play in plays_or_pass(position, roll)}


@given(home_sides(6))
def test_the_race_tables_plays_are_the_legal_ones(side):
    first_play, plays = list_plays(SIX)
    for roll, (start, stop, *_) in zip(ROLLS, first_play[:, SIX.index(side) :], strict=True):
        legal = [list(play.result.opponent[:HOME]) for play in Position(side, (1,)).legal_plays(roll)]
        assert SIX.counts[np.sort(plays[start:stop])].tolist() == legal


def test_sides_come_as_lists_mappings_or_arrays():
    position = Position(np.array([1, 0, 2]), {np.int64(6): 1})
    assert position == Position([1, 0, 2, 0, 0, 0], (0, 0, 0, 0, 0, 1))
    assert position.pips == (7, 6)
    assert position.legal_plays(np.array([1, 2])) == position.legal_plays([2, 1])


def test_contact_ends_when_the_rearmost_checkers_pass():
    assert Position({13: 1}, {13: 1}).has_contact
    assert not Position({12: 1}, {12: 1}).has_contact


CLOSED = {25: 1} | dict.fromkeys(range(1, 7), 2)


@pytest.mark.parametrize(
    ("mover", "opponent", "cause"),
    [
        ((8, 8), (1,), "mover has 16 checkers"),
        ((1,), (-1,), "opponent's checkers on the 1-point must be from 0"),
        ((1.5,), (1,), "whole number"),
        ({26: 1}, (1,), "point"),
        ({24: 1}, (1,), "24-point of the mover is the 1-point of the opponent"),
        ((), (), "no checkers"),
        (CLOSED, CLOSED, "closed board"),
        ("123", (1,), "counts from the 1-point"),
        (None, (1,), "counts from the 1-point"),
    ],
)
def test_impossible_positions(mover, opponent, cause):
    with pytest.raises(InvalidInput, match=cause):
        Position(mover, opponent)


@pytest.mark.parametrize("roll", [(0, 1), (7, 1), (1,), (1, 2, 3), 65, "655", None, (1.0, 2)])
def test_impossible_rolls(roll):
    with pytest.raises(InvalidInput, match=r"die|dice"):
        Position.start().legal_plays(roll)
