"""A turn that makes no game gets a message that names the state, and a large game one that names what fits."""

import itertools
from collections import namedtuple
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, game, push_luck
from engine.push_luck import Add, Bank, Chance, Choice, Rules, reader

from .turns import Pig, Written

SOLVERS = [push_luck.solve_turn, push_luck.solve_solitaire, push_luck.solve_race]


@pytest.mark.parametrize("solve", SOLVERS)
@pytest.mark.parametrize(
    ("node", "cause"),
    [
        (Chance([(0.5, "bank"), (0.4, "bust")]), "sum to 0.9, not 1"),
        (Chance([(1.5, "bank"), (-0.5, "bust")]), "from 0 to 1, not -0.5"),
        (Chance([(float("nan"), "bank")]), "from 0 to 1, not nan"),
        (Chance([("bank", 1)]), "a Chance takes a list of pairs"),
        (Chance({"bank": 1}), "a Chance takes a list of pairs"),
        (Chance([(1, ["bank"])]), "hashable"),
        (Add(-1, "bank"), "whole number from 0"),
        (Add(0.5, "bank"), "whole number from 0"),
        (Add(float("inf"), "bank"), "whole number from 0"),
        (Add("1", "bank"), "whole number from 0"),
        (Choice(1, {"hold": "bank"}), "player 0, not 1"),
        (Choice(0, {}), "at least one move"),
        (Choice(0, ["bank"]), "a Choice takes 0 and a dict"),
        (None, "must give a Chance.*not None"),
        (Bank, r"Bank\(\)"),
        (game.Terminal((1,)), "must give a Chance"),
        (Add(0, "odd"), "can never end"),
        (Choice(0, {"wait": "odd"}), "can never end"),
    ],
)
def test_a_bad_node_is_named(solve, node, cause):
    turn = Written({"throw": Chance([(0.5, "point"), (0.5, "odd")]), "point": Add(1, "bank"), "odd": node})
    with pytest.raises(InvalidInput, match=f"State 'odd': .*{cause}"):
        solve(Rules(turn, 5))


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ({"throw": Chance([(0.5, "bank"), (0.5, "lost")]), "lost": Add(1, "bust")}, "'throw': .* can never score"),
        ({"free": Add(1, "choose"), "choose": Choice(0, {"on": "free", "hold": "bank"})}, "'free': .* unbounded"),
        ({"throw": Add(1, "missing")}, "'missing': node\\(\\) raised KeyError"),
    ],
)
def test_a_bad_turn_is_named(nodes, message):
    with pytest.raises(InvalidInput, match=message):
        push_luck.solve_turn(Rules(Written(nodes)))


def test_a_safe_step_that_cannot_be_repeated_for_certain_is_bounded():
    nodes = {"free": Add(1, "throw"), "throw": Chance([(0.5, "again"), (0.5, "last")])}
    nodes |= {"again": Choice(0, {"on": "free"}), "last": Choice(0, {"stay": "last", "hold": "bank"})}
    assert push_luck.solve_turn(Rules(Written(nodes))).expected_score == approx(2)


def test_fractions_and_numpy_numbers_will_do():
    throw = Chance((chance, state) for chance, state in [(Fraction(1, 3), "a"), (np.float64(2 / 3), "b"), (0, "none")])
    turn = Written({"throw": throw, "a": Add(3.0, "bank"), "b": Add(np.int64(6), "bank")})
    assert push_luck.solve_turn(Rules(turn)).expected_score == approx(5)


class Endless:
    start = 0

    def node(self, state):
        return Bank() if state == "bank" else Chance([(0.5, state + 1), (0.5, "bank")])


def test_endless_states_and_outcomes_are_refused(monkeypatch):
    with pytest.raises(TooLarge, match=r"stopped at the state \d+\. Try smaller numbers"):
        push_luck.solve_turn(Rules(Endless()), budget=Budget(memory=1e6))
    monkeypatch.setattr(reader, "MAX_STATES", 5_000)
    monkeypatch.setattr(reader, "MAX_OUTCOMES", 5_000)
    with pytest.raises(TooLarge, match=r"more than 5,000 states.* stopped at the state \d+"):
        push_luck.solve_race(Rules(Endless()))
    with pytest.raises(InvalidInput, match=r"State 'throw': .* at most 5,000 outcomes"):
        push_luck.solve_turn(Rules(Written({"throw": Chance(itertools.repeat((1e-9, "bank")))})))


def test_a_race_past_the_budget_names_the_target_and_the_aims_that_fit():
    budget = Budget(seconds=0.5)
    with pytest.raises(TooLarge, match="One turn and the fewest turns fit") as refusal:
        push_luck.solve_race(Rules(Pig(), 1_500), budget=budget)
    offered = int(str(refusal.value).split("up to a target of ")[1].split(".")[0].replace(",", ""))
    assert 0.5 < push_luck.solve_race(Rules(Pig(), offered), budget=budget).chances()[0] < 0.55
    for solve in SOLVERS[1:]:
        with pytest.raises(TooLarge, match="target") as refusal:
            solve(Rules(Pig(), 1_000_000))
        assert "fewest turns fit" not in str(refusal.value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: Rules(Pig), r"write Pig\(\)"),
        (lambda _: Rules("pig"), "has no start"),
        (lambda _: Rules(Pig(), 0), "target must be from 1"),
        (lambda _: Rules(Pig(), ending="last"), "first, equal_turns, final_round"),
        (lambda _: push_luck.solve_turn(Pig()), "must be a push_luck.Rules"),
        (lambda race: race.chances((0, 40)), "game is over"),
        (lambda race: race.chances((0, 0, 0)), "scores of two players"),
        (lambda race: race.chances((0, -1)), "score must be from 0"),
        (lambda race: race.advise("thrown"), "never comes to the state 'thrown'"),
        (lambda race: race.advise(("throw", [])), "never comes to the state"),
        (lambda race: race.advise("throw"), "not a Choice"),
        (lambda race: race.advise("choose", 3), "multiple of 2"),
    ],
)
def test_a_bad_question_is_refused(call, message):
    with pytest.raises(InvalidInput, match=message):
        call(push_luck.solve_race(Rules(Pig(worth=2), 40)))


def test_moving_the_target_does_not_explore_the_turn_again():
    asked = []

    @dataclass(frozen=True)
    class Counted(Pig):
        def node(self, state):
            asked.append(state)
            return super().node(state)

    for target, ending in zip((10, 20, 30), push_luck.ENDINGS, strict=True):
        push_luck.summarise(Rules(Counted(), target, ending))
    assert len(asked) == len(set(asked)) == 9


def test_a_turn_that_can_change_is_explored_again_only_when_it_has():
    @dataclass
    class Changing:
        points: list
        calls: int = 0
        start = "add"

        def node(self, state):
            self.calls += 1
            return Add(self.points[0], "bank") if state == "add" else Bank()

    turn = Changing([3])
    assert push_luck.solve_turn(Rules(turn)).expected_score == 3
    assert push_luck.solve_solitaire(Rules(turn, 9)).expected_turns == approx(3)
    assert turn.calls == 2
    turn.points[0] = 5
    assert push_luck.solve_turn(Rules(turn)).expected_score == 5


def test_a_remembered_turn_never_gives_another_games_answer():
    @dataclass(frozen=True)
    class Fixed:
        start = "add"
        bonus = 0

        def node(self, state):
            return Add(self.die.points + self.bonus + house["extra"], "bank") if state == "add" else Bank()

    class Loaded(Fixed):  # all of which are equal
        def __init__(self, points):
            self.die = type("Die", (), {})()
            self.die.points = points

    def score(turn):
        return push_luck.solve_turn(Rules(turn)).expected_score

    house = {"extra": 0}
    turn = Loaded(2)
    assert [score(Loaded(1)), score(turn)] == [1, 2]
    turn.die.points = 3
    assert score(turn) == 3
    Fixed.bonus = 10
    assert score(turn) == 13
    house["extra"] = 100
    assert score(turn) == 113


@pytest.mark.parametrize(
    "grow", [lambda state: (state, 1), lambda state: (*state, 1), lambda state: (2**50 * state[0],)]
)
def test_states_that_grow_are_refused_long_before_they_fill_the_memory(grow):
    class Growing:
        start = (1,)

        def node(self, state):
            return Bank() if state == "bank" else Chance([(0.5, grow(state)), (0.5, "bank")])

    with pytest.raises(TooLarge, match=r"grow ever larger\. Exploring stopped at the state"):
        push_luck.solve_turn(Rules(Growing()))


@pytest.mark.parametrize("twins", [(True, 1), (namedtuple("Throw", "dice")(1), namedtuple("Keep", "dice")(1))])
def test_states_that_only_python_takes_for_one_are_refused(twins):
    turn = Written({"throw": Chance([(0.5, state) for state in twins]), twins[0]: Add(1, "bank")})
    with pytest.raises(InvalidInput, match=r"State 'throw': to Python, .* is the same state as"):
        push_luck.solve_turn(Rules(turn))
