"""A game in progress is held to the model, and its judge to the general solver."""

import random
import zlib
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import InvalidInput, TooLarge, designs, game, pig, push_luck
from engine.push_luck import Add, Chance, Choice, Game, Rules, model
from engine.record import Record
from engine.review import review

from .turns import Pig, Written, turns


def played_at_random(rules, seed):
    chance = random.Random(seed)
    record = Record(Game(rules, seed))
    while not record.now.result:
        record = record.after(chance.randrange(len(record.now.moves)) if record.now.moves else None)
    return record


def position_of(now):
    return model.Position(now.state, now.turn_total, now.scores, now.mover)


def in_the_model(race, before, event, thrown):
    """Where the model comes with the same move and the same throws: a position, or the payoffs."""
    position = position_of(before)
    if event is not None:
        position = list(race.node(position).moves.values())[event]
    throws = iter(thrown)
    while not isinstance(position, model.Between):
        node = race.node(position)
        if isinstance(node, Choice):
            return position
        is_a_throw = isinstance(before.turn.node(position.state), Chance)
        position = position._replace(state=next(throws)) if is_a_throw else node.outcomes[0][1]
    node = race.node(position)
    return tuple(node.payoffs) if isinstance(node, game.Terminal) else node.outcomes[0][1]


@settings(max_examples=25, deadline=None, phases=[Phase.generate])
@given(turns(is_tame=True), turns(is_tame=True), st.sampled_from(push_luck.ENDINGS), st.integers(0, 99))
def test_each_event_is_one_that_the_model_allows_and_the_review_adds_up(turn, second_turn, ending, seed):
    rules = Rules(turn, 4, ending, second_turn)
    record = played_at_random(rules, seed)
    for before, event, after in record.steps():
        expected = in_the_model(model.Race(rules, overshoot=10**6), before, event, after.thrown)
        assert expected == (after.result or position_of(after))

    judged = review(record, push_luck.ByTheRace(push_luck.solve_race(rules)))
    changes = judged.luck(0) - judged.cost(0) - judged.luck(1) + judged.cost(1)
    assert judged.start + changes == approx(record.now.result[0], abs=1e-9)


@pytest.mark.parametrize("ending", push_luck.ENDINGS)
def test_values_and_costs_are_the_general_solvers(ending):
    rules = Rules(designs.SevenCards(highest_card=3, full_hand=3, bonus=1), 8, ending)
    solved = game.solve(model.Race(rules, overshoot=15))
    judge = push_luck.ByTheRace(push_luck.solve_race(rules))
    steps = [step for seed in range(8) for step in review(played_at_random(rules, seed), judge).steps]
    for step in steps:
        values = solved.value(position_of(step.before))
        assert [judge.value(step.before, seat) for seat in (0, 1)] == approx(values, abs=1e-9)
        if step.event is not None:
            chosen = position_of(step.before)._replace(state=step.before.moves[step.played])
            assert step.cost == approx(values[step.seat] - solved.value(chosen)[step.seat], abs=1e-9)
    assert any(step.cost for step in steps)
    assert any(step.before.is_last_turn for step in steps) == (ending != "first")


def test_the_best_play_makes_no_mistake_and_leaves_a_loop_that_costs_nothing():
    nodes = {
        "choose": Choice(0, {"wait": "choose", "pass": "bank", "roll": "throw"}),
        "throw": Chance([(0.5, "add"), (0.5, "bust")]),
        "add": Add(1, "choose"),
    }
    rules = Rules(Written(nodes), 3)
    judge = push_luck.ByTheRace(push_luck.solve_race(rules))
    record = Record(Game(rules))
    while not record.now.result:
        record = record.after(*judge.turn_of(record.now))
    assert review(record, judge).mistakes == []


def test_throws_come_with_their_chances():
    """Each count is within four standard errors."""
    turn = Written({"throw": Chance([(0.1, "bust"), (0, "wipe"), (0.6, "add"), (0.3, "bank")]), "add": Add(1, "bank")})
    counts = Counter(Game(Rules(turn), seed).after(None).thrown[0] for seed in range(2000))
    assert counts == approx({"bust": 200, "add": 1200, "bank": 600}, abs=88)


def test_links_keep_their_meaning():
    """Pig's own game throws the same die under a seed, and the checksum is of the turn as it is written out here."""
    for seed in range(20):
        assert Game(Rules(Pig()), seed).after(None).thrown == (1 + pig.Game().next_throw(seed),)
    text = "chance 0.5:1 0.5:2;bust;add 2 3;choice [4, 0];bank;"
    assert push_luck.outline_of(Pig(sides=2)) == (zlib.crc32(text.encode()), 2, len("hold"))


def test_words():
    hog = Game(Rules(designs.Hog()), seed=3)
    assert (hog.standing, hog.labels[9]) == ("How many dice?", "throw 10")
    assert hog.after(0).throws[0].startswith("Threw ")
    plain = Game(Rules(Written({("at", 1): Choice(0, {1: "add", "1": "bank"}), "add": Add(1, "bank")})))
    assert (plain.standing, plain.labels) == ("('at', 1)", ("1. 1", "2. 1"))


def test_refusals():
    hog = Game(Rules(designs.Hog(), 1))
    for event in (None, 10, -1, "throw 1"):
        with pytest.raises(InvalidInput, match="The place of a move"):
            hog.after(event)
    with pytest.raises(InvalidInput, match="yet to begin"):
        Game(Rules(Pig())).after(0)
    with pytest.raises(InvalidInput, match="is over"):
        played_at_random(hog.rules, 1).after(0)
    with pytest.raises(InvalidInput, match="other rules"):
        push_luck.ByTheRace(push_luck.solve_race(Rules(Pig(), 2))).value(hog, 0)
    all_but_endless = Written({"spin": Chance([(1 - 1e-12, "spin"), (1e-12, "add")]), "add": Add(1, "bank")})
    with pytest.raises(TooLarge, match="at most 100,000 steps"):
        Game(Rules(all_but_endless), steps=99_000).after(None)
