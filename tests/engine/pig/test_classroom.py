"""The mathematics of a lesson, against the slow twins in slow.py, and its dice and sheets."""

import random
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import pig
from engine.errors import InvalidInput, TooLarge
from engine.pig import classroom
from engine.pig.classroom import Dice, Entry, Lesson, PupilsGames, read_sheet, theory_of
from engine.pig.classroom.pupils_games import MAX_MOVES, Finished

from . import slow

SKUNK = Lesson(pig.PRESETS["skunk"].rules, rounds=5)
FAR = 70  # no small die of slow.py is worth rolling on from this turn total


def start(lesson, key=b"key"):
    return PupilsGames.start(lesson, Dice(lesson.rules.die, key))


def played(games, holds):
    """To the end of the game in hand. `holds` is asked wherever there is a choice."""
    while not games.now.result:
        games = games.after("h" if games.now.may_hold and holds(games.now) else "r")
    return games


def slow_anchors(lesson):
    """The value of the start of a turn, by its score and the turns before it. More is better, so turns are negated."""
    rules = lesson.rules
    if lesson.rounds:

        @cache
        def final_score(score, turns):
            if turns == lesson.rounds:
                return score
            return slow.best_turn(rules, score, lambda after: final_score(after, turns + 1), FAR)

        return final_score

    def update(values, score):
        return slow.best_turn(rules, score, lambda after: values.get((after,), 0), rules.target - score) - 1

    to_come = slow.iterate([(score,) for score in reversed(range(rules.target))], update)
    return lambda score, turns: to_come.get((score,), 0) - turns


def slow_split(lesson, events):
    """Luck and skill by their definitions, in the lesson's unit."""
    rules, anchor = lesson.rules, slow_anchors(lesson)

    @cache
    def rolling(score, turns, total):
        return sum(
            chance * (anchor(after, turns + 1) if reached is None else best(score, turns, reached, after))
            for chance, reached, after in slow.throw(rules, score, total)
        )

    def best(score, turns, total, is_forced):
        held = anchor(score + total, turns + 1)
        if total > 2 * FAR:
            return held
        may_hold = not is_forced and total >= max(rules.minimum_bank, 1)
        return max(rolling(score, turns, total), held if may_hold else -np.inf)

    def value(game):
        place = game.scores[0], game.turns
        return anchor(*place) if game.result else best(*place, game.turn_total, game.forced)

    game, luck, skill = lesson.new_game(), 0, 0
    for event in events:
        after = game.after(event)
        chosen = value(after) if event == "hold" else rolling(game.scores[0], game.turns, game.turn_total)
        skill += chosen - value(game)
        luck += value(after) - chosen
        game = after
    return (luck, skill) if lesson.rounds else (-luck, -skill)


def slow_results(lesson, threshold):
    """The chance of each result, a turn at a time."""
    strategy = pig.HoldAt(threshold, stop_at_target=not lesson.rounds)
    if not lesson.rounds:
        moves, left = slow.chain(strategy, lesson.rules), np.eye(lesson.rules.target)[0]
        chances = {}
        for turns in range(1, 60):
            chances[turns] = left.sum() - (left @ moves).sum()
            left = left @ moves
        return chances
    chances = {0: 1.0}
    for _ in range(lesson.rounds):
        before, chances = chances, defaultdict(float)
        for score, chance in before.items():
            for after, share in slow.turn(strategy, lesson.rules, (score,)).items():
                chances[after] += chance * share
    return chances


@st.composite
def small_lessons(draw):
    rules = draw(slow.any_rules(highest=8))
    assume(sum(outcome.weight for outcome in rules.die.failing) > 0.25)
    return Lesson(rules, draw(st.sampled_from([None, 1, 2])))


@settings(max_examples=8)
@given(small_lessons(), st.integers(0, 99))
def test_luck_and_skill_are_as_a_slow_twin_has_them_and_add_up_to_the_result(lesson, seed):
    chance, theory = random.Random(seed), theory_of(lesson)
    [game] = played(start(lesson, bytes([seed])), lambda _: chance.random() < 0.4).finished
    luck, skill = theory.split(1, *game)
    assert (luck, skill) == approx(slow_split(lesson, game.events), abs=1e-7)
    assert theory.best_play + luck + skill == approx(game.result, abs=1e-9)


@settings(max_examples=12)
@given(small_lessons(), st.lists(st.integers(1, 6), min_size=1, max_size=3))
def test_the_exact_histogram_is_the_mixture_of_each_games_threshold(lesson, thresholds):
    thresholds = [min(threshold, lesson.highest_threshold) for threshold in thresholds]
    each = [slow_results(lesson, threshold) for threshold in thresholds]
    expected = [np.mean([chances.get(result, 0) for chances in each]) for result in range(60)]
    assert classroom.exact_results(lesson, thresholds)[:60] == approx(expected, abs=1e-12)
    if lesson.rounds:
        assert theory_of(lesson).mean_of(thresholds[0]) == approx(sum(r * chance for r, chance in each[0].items()))


def test_skunks_best_play_beats_every_threshold():
    """The best play's value is from scripts/pig_reference.py."""
    theory = theory_of(SKUNK)
    assert theory.best_play == approx(36.2915331396, abs=1e-9)
    assert theory.mean_of(theory.best_threshold) == theory.means.max() < theory.best_play


def test_the_best_play_has_no_cost():
    theory = theory_of(SKUNK)
    games = played(
        start(SKUNK), lambda now: not theory.solution.should_roll(now.scores, now.turn_total, turns_left=5 - now.turns)
    )
    assert theory.split(1, *games.finished[0]).skill == 0


def test_the_same_dice_give_each_round_the_same_throws_whatever_was_done_before():
    def rounds(games):
        throws, game = defaultdict(list), SKUNK.new_game()
        for event in games.events:
            throws[game.turns] += [event] if event != "hold" else []
            game = game.after(event)
        return list(throws.values())

    timid, reckless = rounds(played(start(SKUNK), lambda _: True)), played(start(SKUNK), lambda _: False)
    assert timid == [throws[:1] for throws in rounds(reckless)] != rounds(reckless)
    assert played(start(SKUNK, b"another key"), lambda _: False).events != reckless.events
    assert played(reckless.after("n"), lambda _: False).events != reckless.events


def test_the_dice_are_fair():
    die = SKUNK.rules.die
    dice, throws = Dice(die, b"key"), 20**3
    counts = Counter(dice.throw(*place) for place in np.ndindex(20, 20, 20))
    for place, outcome in enumerate(die.outcomes):
        expected = throws * float(outcome.weight)
        assert abs(counts[place] - expected) < 4 * expected**0.5


def test_a_safe_first_throw_is_thrown_anew():
    lesson = Lesson(pig.Rules(die=pig.Die.fair(6, bust=[1, 2, 3, 4, 5]), safe_first_throw=True), rounds=5)
    assert played(start(lesson), lambda _: True).finished[0].result == 5 * 6


def test_moves_are_checked_and_limited():
    lesson = Lesson(rounds=1, games=1)
    for moves in ("h", "n", "x", "rhr", "rhn"):
        with pytest.raises(InvalidInput, match="is not allowed"):
            start(lesson).after(moves)
    with pytest.raises(TooLarge, match="2,000 moves"):
        start(Lesson()).after("r" * (MAX_MOVES + 1))


def test_a_lesson_that_cannot_be_played_is_refused():
    with pytest.raises(InvalidInput, match="cannot bust"):
        Lesson(pig.Rules(die=pig.Die.fair(6, bust=[])))
    with pytest.raises(InvalidInput, match="Lower the target"):
        Lesson(pig.Rules(5_000))
    with pytest.raises(TooLarge, match="no more than 2 of them"):
        classroom.require_time_for(theory_of(Lesson(pig.Rules(500))))
    for preset in pig.PRESETS.values():
        classroom.require_time_for(theory_of(Lesson(preset.rules, preset.turns)))


def test_a_sheets_luck_and_skill_come_from_its_thresholds_exact_mean():
    entries = [Entry("Ann", 10, (Finished(11), Finished(20))), Entry("Bo", 25)]
    ann, bo = classroom.pupils_table(classroom.with_theory(entries, theory_of(Lesson()))).itertuples()
    mean, best = pig.turns_to_target(pig.HoldAt(10)).mean, pig.solve_solitaire().expected_turns
    assert (ann.games, ann.result, ann.luck, ann.skill) == approx((2, 15.5, 15.5 - mean, mean - best))
    assert bo.games == 0
    assert np.isnan([bo.result, bo.luck, bo.skill]).all()


def test_one_reckless_guess_does_not_squeeze_the_histogram():
    bars = classroom.bars([12] * 9 + [30], classroom.exact_results(Lesson(), [20] * 9 + [100]))
    assert (bars["first"] == bars["last"]).all()
    assert bars.games.sum() == 10
    assert 9 < bars.expected.sum() < 9.5


@pytest.mark.parametrize(
    "text",
    [
        "Name,Hold at,Turns\nMary Ann,20,11\nBo,15,\nmary ann,20,9",
        "Year 9\nTurns;Guess;Pupil;Notes\n11;20;Mary Ann;late\n9;20;Mary Ann\n;15;Bo",
        "Student\tThreshold\tGame 1\tGame 2\nMary Ann\t20\t11\t9\nBo\t15",
        "| name | threshold | turns |\n|---|---|---|\n| Mary Ann | 20 | 11 |\n| Mary Ann | 20 | 9 |\n| Bo | 15 | |",
        "Name  Hold at  Game 1  Game 2\nMary Ann  20  11  9\nBo  15",
        "Hold at  Turns  Name\n20 11 Mary Ann\n20 9 Mary Ann",
        "Mary Ann, 20, 11\nMary Ann, 20, 9\nBo, 15",
        "Name,Hold at,Turns\r\nMary Ann,20,11.0\r\nMary Ann,20,9\r\n".encode("utf-16"),
    ],
)
def test_a_sheet_may_have_any_separator_and_order(text):
    ann, *others = read_sheet(text, Lesson())
    assert ann == Entry("Mary Ann", 20, (Finished(11), Finished(9)))
    assert others in ([], [Entry("Bo", 15)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,threshold,turns\nAnn,20,11\nBo,lots,9", "Line 3, threshold: 'lots' is not a number"),
        ("name,threshold,turns\nAnn,101,11", "Line 2, threshold: It must be from 1 to 100"),
        ("Ann,20,11\nBo,20,0", "Line 2, turns: It must be from 1"),
        ("name,threshold,turns\n,20,11", "Line 2: the name is missing"),
        ("name,turns\nAnn,11", "Line 1: there is no column threshold"),
        ("name,threshold,points\nAnn,20,40", "has points, but these games count turns"),
        ("name,threshold,turns", "no line for any pupil"),
        ("Ann 11", "a name, a threshold and the turns"),
        ("Table 1 20 11", "begin with a header"),
        ("Ann,20,11\n" * 1_001, "at most 1,000 rows"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_sheet_is_refused_by_line(text, message):
    with pytest.raises((InvalidInput, TooLarge), match=message):
        read_sheet(text, Lesson())
