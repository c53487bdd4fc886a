"""A game played move by move, and its review."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import InvalidInput, pig
from engine.numerics.streams import uniforms
from engine.record import Record
from engine.review import review

from . import slow


def played(rules, strategies, seed):
    game = pig.Game(rules)
    while not game.result:
        game = game.play_turn(strategies[game.mover], seed)
    return game


@given(slow.small_rules(8), st.booleans(), st.integers(0, 99))
def test_luck_and_mistakes_add_up_to_the_result(rules, last_turn, seed):
    rules = replace(rules, last_turn=last_turn)
    race = pig.solve_race(rules)
    game = played(rules, [race, pig.HoldAt(2)], seed)
    moves = pig.review(game, race)
    gains = (moves.luck - moves.cost) * (1 - 2 * moves.seat)
    assert race.chances()[0] + gains.sum() == approx(game.result[0], abs=1e-8)
    assert moves.cost[moves.seat == 0].sum() == 0, "optimal play makes no mistakes"


def test_a_winning_hold_from_starting_scores_costs_nothing():
    rules = pig.Rules(10)
    moves = pig.review(pig.Game(rules, scores=(8, 0)).after(3, "hold"), pig.solve_race(rules))
    assert (moves.score.tolist(), moves.cost.tolist(), moves.chance_0.iloc[-1]) == ([8, 8], [0, 0], 1)


@given(st.integers(0, 9), st.integers(0, 9), st.integers(0, 1), st.integers(0, 5), st.integers(0, 99))
def test_a_review_adds_up_from_any_start(first, second, mover, turn_total, seed):
    race = pig.solve_race(pig.Rules(10))
    game = start = pig.Game(race.rules, scores=(first, second), mover=mover, turn_total=turn_total, throws=turn_total)
    while not game.result:
        game = game.play_turn(pig.HoldAt(3), seed)
    moves = pig.review(game, race)
    gains = (moves.luck - moves.cost).where(moves.seat == mover, moves.cost - moves.luck)
    assert game.start == start
    assert race.chances(start.position.scores, turn_total)[0] + gains.sum() == approx(game.result[mover], abs=1e-8)


def test_a_correction_keeps_the_turn_and_the_dice_to_come():
    game = pig.Game().after(5, "hold", 3)
    corrected = game.corrected((20, 7), 0)
    assert (corrected.scores, corrected.mover, corrected.turn_total) == ((20, 7), 0, 4)
    assert [corrected.roll(seed).events[-1] for seed in range(9)] == [game.roll(seed).events[-1] for seed in range(9)]


@pytest.mark.parametrize(
    ("scores", "mover", "cause"),
    [((5, 6), 0, "from 0 to 4"), ((0, 6, 0), 0, "from 2 to 2"), ((0, 6), 2, "from 0 to 1"), ((0, 6), 1, "no turn")],
)
def test_a_correction_that_makes_no_game_is_refused(scores, mover, cause):
    over = pig.Game(pig.Rules(5, last_turn=True)).after(0, 5, "hold")
    with pytest.raises(InvalidInput, match=cause):
        over.corrected(scores, mover)


def test_a_review_keeps_the_mistakes_before_a_correction_and_refuses_a_game_that_was_changed_otherwise():
    race, game = pig.solve_race(pig.Rules(10)), pig.Game(pig.Rules(10)).after(1, "hold")
    assert pig.review(game.corrected((7, 0), 1).after(0), race).cost.gt(0).tolist() == [False, True, False]
    with pytest.raises(InvalidInput, match="do not lead to its position"):
        pig.review(replace(game, scores=(7, 0)), race)


def test_a_long_game_can_be_copied_and_knows_its_history():
    game = pig.Game().after(*[0] * 2_000)
    assert pickle.loads(pickle.dumps(game)) == game
    assert pig.Game().after(1, 2) != pig.Game().after(2, 1)


def test_played_games_agree_with_the_exact_match():
    rules, seated = pig.Rules(25, pig.PRESETS["two-dice"].rules.die), [pig.HoldAfter(1), pig.KeepPace()]
    wins = sum(played(rules, seated, seed).result[0] for seed in range(1500))
    assert wins / 1500 == approx(pig.match(seated, rules).chances()[0], abs=0.04)


TWISTED = pig.Die(
    [pig.Outcome(1, 0, "bust"), pig.Outcome(1, 0, "halve"), pig.Outcome(1, 2, "force"), pig.Outcome(3, 3)]
)


def test_played_games_honour_every_twist():
    rules = pig.Rules(12, TWISTED, minimum_bank=5, safe_first_throw=True)
    race, seated = pig.solve_race(rules), [pig.HoldAt(1), pig.HoldAt(11)]
    games = [played(rules, seated, seed) for seed in range(2000)]
    assert sum(game.result[0] for game in games) / 2000 == approx(pig.match(seated, rules).chances()[0], abs=0.035)
    for game in games[:20]:
        moves = pig.review(game, race)
        assert race.chances()[0] + ((moves.luck - moves.cost) * (1 - 2 * moves.seat)).sum() == approx(game.result[0])


def test_twists_forbid_holding():
    bust, halve, force, add = (
        [each.effect for each in TWISTED.outcomes].index(effect) for effect in ("bust", "halve", "force", "add")
    )
    game = pig.Game(pig.Rules(50, TWISTED, minimum_bank=5, safe_first_throw=True))
    assert game.after(bust, add, add, add, halve).scores == (4, 0)
    with pytest.raises(InvalidInput, match="less than 5"):
        game.after(add, "hold")
    with pytest.raises(InvalidInput, match="forces another"):
        game.after(add, add, force, "hold")


def test_a_last_turn_can_tie():
    game = pig.Game(pig.Rules(5, last_turn=True)).after(5, "hold")
    assert (game.result, game.after(5, "hold").result, game.after(0).result) == (None, (0.5, 0.5), (1, 0))


@pytest.mark.parametrize(
    ("events", "cause"), [(["hold"], "starts with a throw"), ([6], "from 0 to 5"), ([5, "hold", 1], "over")]
)
def test_illegal_moves(events, cause):
    with pytest.raises(InvalidInput, match=cause):
        pig.Game(pig.Rules(5)).after(*events)


@given(st.integers(0, 2**53 - 1), st.integers(0, 3_000))
def test_a_throw_has_the_luck_of_the_compiled_stream(seed, moves):
    die = pig.Die.fair(1_000)
    assert pig.GameState(pig.Rules(die=die), moves=moves).next_throw(seed) == int(1_000 * uniforms(seed, moves, 1)[0])


def played_alone(rules, strategy, seed):
    record = Record(pig.SoloGame(rules))
    while not record.now.result:
        record = record.after(*record.now.turn_of(strategy, seed))
    return record


@given(slow.small_rules(8), st.integers(0, 99))
def test_a_solo_review_leads_from_the_best_average_to_the_turns_taken(rules, seed):
    best = pig.solve_solitaire(rules)
    record = played_alone(rules, best, seed)
    judged = review(record, pig.ByTheTurns(best))
    assert judged.cost(0) == approx(0, abs=1e-9)
    assert best.expected_turns - judged.luck(0) == approx(record.now.turns)
    assert judged.turns == list(range(1, record.now.turns + 1))


def test_solo_games_agree_with_the_exact_lengths_and_their_mistakes_with_what_the_strategy_loses():
    rules, timid = pig.Rules(12, TWISTED, minimum_bank=2, safe_first_throw=True), pig.HoldAt(3)
    best, exact = pig.solve_solitaire(rules), pig.turns_to_target(timid, rules)
    judge = pig.ByTheTurns(best)
    records = [played_alone(rules, timid, seed) for seed in range(1500)]
    turns = [record.now.turns for record in records]
    assert sum(turns) / 1500 == approx(exact.mean, abs=0.1)
    costs = [review(record, judge).cost(0) for record in records]
    assert sum(costs) / 1500 == approx(exact.mean - best.expected_turns, rel=0.1)
    slower = sum(each > turns[0] for each in turns) / 1500
    assert records[0].now.quicker_than(exact) == approx(slower, abs=0.04)


def test_a_solo_game_has_one_player_and_no_last_turn():
    with pytest.raises(InvalidInput, match="from 1 to 1"):
        pig.SoloGame(scores=(0, 0))
    with pytest.raises(InvalidInput, match="last-turn rule"):
        pig.SoloGame(pig.Rules(last_turn=True))


def test_a_plain_turns_prices_agree_with_the_table_of_one_turn():
    table, judge = pig.solve_turn(max_throws=30), pig.ByThePoints()
    assert judge.value(pig.GameState(), 0) == approx(492303203 / 60466176)
    for total in range(2, 61):
        throws = -(-total // 6)
        game = pig.GameState(turn_total=total, throws=throws)
        rolling = sum(term.chance * term.value for term in table.terms(throws, total))
        assert judge.price(game, 0).cost == approx(max(total - rolling, 0), abs=1e-12)
        assert judge.price(game, "hold").cost == approx(max(rolling - total, 0), abs=1e-12)
    with pytest.raises(InvalidInput, match="plain Pig"):
        judge.price(pig.GameState(pig.Rules(minimum_bank=5)), 0)


def test_gain_less_risk_is_what_a_throw_adds_and_they_cross_at_20():
    stakes = pig.gain_and_risk(80)
    assert (stakes.gain - stakes.risk).tolist() == approx(pig.throw_gains(pig.Rules(), stakes.turn_total.to_numpy()))
    assert stakes.turn_total[stakes.gain == stakes.risk].tolist() == [20]
