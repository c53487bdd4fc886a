"""A progress bar never goes back, and is full when the answer comes."""

from functools import partial

import pytest

from engine import pig

HOLD_AT_8 = pig.HoldAt(8)
RULES = {
    "plain": pig.Rules(16),
    "wipes": pig.Rules(16, pig.PRESETS["two-dice"].rules.die),
    "cannot bust": pig.Rules(16, pig.Die.fair(bust=[])),
}
CALLS = {
    "turns_to_target": partial(pig.turns_to_target, HOLD_AT_8),
    "threshold_averages": pig.threshold_averages,
    "simulate": partial(pig.simulate, HOLD_AT_8),
    "score_paths": partial(pig.score_paths, HOLD_AT_8),
    "solve_turn": pig.solve_turn,
    "solve_solitaire": pig.solve_solitaire,
    "solve_deadline": pig.solve_deadline,
    "solve_race": pig.solve_race,
    "solve_race for three": partial(pig.solve_race, players=3),
    "solve_horizon": pig.solve_horizon,
    "approximate_race": pig.approximate_race,
    "match": partial(pig.match, [HOLD_AT_8, HOLD_AT_8]),
    "a blind match's chances": lambda rules, progress: pig.match([HOLD_AT_8] * 2, rules).chances(progress=progress),
    "a match's chances": lambda rules, progress: pig.match([pig.KeepPace()] * 2, rules).chances(progress=progress),
    "simulate_match": partial(pig.simulate_match, [HOLD_AT_8, pig.KeepPace()], games=100),
    "a blind round_robin": partial(pig.round_robin, [HOLD_AT_8]),
    "round_robin": partial(pig.round_robin, [HOLD_AT_8, pig.KeepPace()]),
    "best_response": partial(pig.best_response, HOLD_AT_8),
    "audit": partial(pig.audit, HOLD_AT_8),
    "strategy_card": pig.strategy_card,
    "summarise": pig.summarise,
    "fairness": pig.fairness,
}


def assert_fills_up(call, rules):
    done = []
    call(rules, progress=done.append)
    assert done == sorted(done)
    assert done[0] >= 0
    assert done[-1] == 1


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("call", CALLS)
def test_progress_rises_to_1(call, rules):
    assert_fills_up(CALLS[call], RULES[rules])


@pytest.mark.parametrize("turns", [1, 60])
@pytest.mark.parametrize("die", ["pig", "two-dice", "pass-the-pigs"])
def test_progress_rises_to_1_in_a_game_without_a_target(die, turns):
    assert_fills_up(partial(pig.solve_fixed_turns, turns=turns), pig.PRESETS[die].rules)
