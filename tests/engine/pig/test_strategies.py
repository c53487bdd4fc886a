"""A strategy means the same wherever it is used. None of these subclasses is shipped."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from engine import pig
from engine.pig.core.as_strategy import ask

from . import slow

RULES = pig.Rules(10)


class AlwaysRolls(pig.Strategy):
    def chance_of_rolling(self, position, rules):
        return 1


class Greedy(pig.Strategy):
    stop_at_target = False
    reads = frozenset()

    def chance_of_rolling(self, position, rules):
        return position.turn_total < 14


class HoldsSooner(pig.HoldAt):
    def chance_of_rolling(self, position, rules):
        return position.turn_total < self.threshold - 15


class TwoThrows:
    def chance_of_rolling(self, position, rules):
        return position.throws < 2


class MixedIn(TwoThrows, pig.KeepPace):
    """It counts throws, although the class that it extends says that it does not."""


class Peeks(pig.Strategy):
    reads = frozenset({"score"})

    def chance_of_rolling(self, position, rules):
        return position.turn_total < 4 + position.seat + sum(position.scores[1:]) + position.throws


ALIKE = [
    (AlwaysRolls(), pig.HoldAt(10)),
    (Greedy(), pig.HoldAt(14, stop_at_target=False)),
    (HoldsSooner(20), pig.HoldAt(5)),
    (MixedIn(), pig.HoldAfter(2)),
    (Peeks(), pig.HoldAt(5)),
]


@pytest.mark.parametrize("rules", [RULES, replace(RULES, minimum_bank=7, safe_first_throw=True)])
@pytest.mark.parametrize(("own", "shipped"), ALIKE)
def test_a_subclass_is_obeyed_everywhere(own, shipped, rules):
    def everywhere(strategy):
        other = pig.HoldAt(5)
        return [
            pig.turn_scores(strategy, rules, score=3).mean,
            pig.turns_to_target(strategy, rules).mean,
            *pig.simulate(strategy, rules, games=20).results,
            *pig.replay(strategy, rules, game=3).points,
            *pig.match([other, strategy], rules).chances(),
            *(share.mean for share in pig.simulate_match([strategy, other], rules, games=200)),
            *pig.round_robin([strategy, other], rules).as_first.ravel(),
            pig.best_response(strategy, rules).as_first,
            pig.audit(strategy, rules).lost,
            *(ask(strategy, pig.Position((2, 7), total, 2, None, 1), rules) for total in range(20)),
            *(pig.Game(rules, scores=(1, 3)).play_turn(strategy, seed).scores[0] for seed in range(10)),
        ]

    assert everywhere(own) == approx(everywhere(shipped), abs=1e-12)


def test_a_strategy_is_asked_only_where_it_may_hold():
    asked = set()
    rules = pig.Rules(
        30, pig.Die([pig.Outcome(1, 0, "bust"), pig.Outcome(1, 2), pig.Outcome(1, 101, "force")]), minimum_bank=6
    )
    pig.turn_scores(lambda scores, total: asked.add(total) or total < 9, rules)
    assert asked == {6, 8, 10}


def test_subclasses_that_compare_equal_keep_their_own_seats():
    class Stateful(pig.HoldAt):
        def chance_of_rolling(self, position, rules):
            return position.turn_total < self.total

    seated = [Stateful(20), Stateful(20)]
    seated[0].total, seated[1].total = 3, 8
    assert pig.match(seated, RULES).chances() == approx(slow.match(seated, RULES)[(0, 0), 0])


def test_a_solution_advises_only_what_the_rules_allow():
    race = pig.solve_race(pig.Rules(10, minimum_bank=14))
    assert [move.action for move in race.advise((5, 5), 13)] == ["roll"]
    assert [move.action for move in race.advise((5, 5), 14, forced=True)] == ["roll"]
    hold, roll = race.advise((5, 5), 14)
    assert (hold.value, hold.cost, roll.cost) == (1, 0, approx(1 - roll.value))
    assert race.chances((5, 5), 14, forced=True)[0] == approx(roll.value)
    assert (race.hold_at((5, 5)), race.roll_map([5]).shape, np.all(race.roll_map([5]))) == (14, (10, 14), True)
