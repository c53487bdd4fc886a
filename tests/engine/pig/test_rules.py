"""Rules and the dice builder."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, pig

from .slow import ADD, BUST, FORCE, HALVE, WIPE

effects = st.sampled_from([None, *pig.Effect])


@given(st.integers(1, 3), st.integers(3, 5), effects, effects, effects, effects)
def test_the_builder_agrees_with_counting_every_throw(dice, sides, any_one, all_ones, doubles, at_sum):
    def outcome(faces):
        applying = [
            all_ones if set(faces) == {1} else None,
            at_sum if sum(faces) == 2 * dice else None,
            any_one if 1 in faces else None,
            doubles if dice > 1 and len(set(faces)) == 1 else None,
        ]
        effect = next(filter(None, applying), ADD)
        return pig.Outcome(1, sum(faces) * effect.adds, effect)

    sums = {2 * dice: at_sum} if at_sum else None
    built = pig.Die.of_dice(dice, sides, any_one=any_one, all_ones=all_ones, doubles=doubles, sums=sums)
    assert built == pig.Die(map(outcome, product(range(1, sides + 1), repeat=dice)))


def test_a_safe_first_throw_leaves_only_the_outcomes_that_add():
    rules = pig.Rules(safe_first_throw=True)
    assert [(float(each.weight), each.points) for each in rules.outcomes_at(0)] == [(0.2, face) for face in range(2, 7)]
    assert rules.outcomes_at(2) == rules.die.outcomes


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pig.Outcome(1, 3, HALVE), "must be 0"),
        (lambda: pig.Outcome(1, 0, FORCE), "from 1 to"),
        (lambda: pig.Die([pig.Outcome(1, 2, FORCE)]), "force another"),
        (lambda: pig.Die([pig.Outcome(1, 2, FORCE), pig.Outcome(1, 0, WIPE)]), "cannot score"),
        (lambda: pig.Die([pig.Outcome(1, 0, HALVE)]), "cannot score"),
        (lambda: pig.Rules(minimum_bank=-1), "minimum to bank"),
        (lambda: pig.Rules(safe_first_throw="no"), "true or false"),
        (lambda: pig.Rules(9, pig.Die([pig.Outcome(1, 2, BUST)]), safe_first_throw=True), "for ever"),
        (lambda: pig.Die.of_dice(2, 6, sums={13: BUST}), "from 2 to 12"),
        (lambda: pig.Die.of_dice(2, 6, doubles="again"), "effect"),
        (lambda: pig.Die.of_dice(10, 100), "too many throws"),
    ],
)
def test_bad_rules_name_their_cause(call, cause):
    with pytest.raises(InvalidInput, match=cause):
        call()


@pytest.mark.parametrize("name", ["last_turn", "safe_first_throw"])
def test_a_switch_that_is_written_as_a_number_becomes_true_or_false(name):
    assert getattr(pig.Rules(**{name: 1.0}), name) is True
    assert getattr(pig.Rules(**{name: 0}), name) is False
