"""The four games. Their values come from value iteration on separately written models of whole games."""

from dataclasses import replace

import pytest
from pytest import approx

from engine import designs, push_luck
from engine.push_luck import Chance, Choice

SHIPPED = ["hog", "two_sixes", "zombie_dice", "seven_cards"]


def rules_of(game, **changes):
    return replace(designs.GAMES[game].rules, **changes)


@pytest.mark.parametrize(
    ("game", "one_turn", "fewest_turns"),
    [
        ("hog", 8.0375514403, 13.0389055005),
        ("two_sixes", 7.2807635628, 14.9265306692),
        ("zombie_dice", 2.2591498606, 6.2152236824),
        ("seven_cards", 18.5652176141, 1.9652777757),
    ],
)
def test_one_player(game, one_turn, fewest_turns):
    assert push_luck.solve_turn(rules_of(game)).expected_score == approx(one_turn, abs=1e-9)
    assert push_luck.solve_solitaire(rules_of(game)).expected_turns == approx(fewest_turns, abs=1e-9)


@pytest.mark.parametrize(
    ("game", "changes", "first_player"),
    [
        ("hog", {}, 0.5306649245),
        ("hog", {"target": 30}, 0.5575602698),
        ("hog", {"target": 30, "ending": "equal_turns"}, 0.4540048093),
        ("two_sixes", {}, 0.5287840789),
        ("zombie_dice", {}, 0.5656811269),
        ("zombie_dice", {"target": 2}, 0.7762331811),
        ("zombie_dice", {"target": 5}, 0.6088009567),
        ("zombie_dice", {"target": 4, "ending": "equal_turns"}, 0.4445035325),
    ],
)
def test_two_players(game, changes, first_player):
    assert push_luck.solve_race(rules_of(game, **changes)).chances()[0] == approx(first_player, abs=1e-9)


@pytest.mark.parametrize(
    ("turn", "by_hand"),
    [
        (designs.Hog(most_dice=1, sides=4), (2 + 3 + 4) / 4),
        (designs.TwoSixes(sides=2), 2 / 2),  # after a 2, either face ends the turn
        # The deck is 0, 1, 2, 2. With a 0 or a 1 no card busts, and with a 2 two draws in three are worth having.
        (designs.SevenCards(highest_card=2, full_hand=2, bonus=9), (32 / 3 + 34 / 3 + 2 * 23 / 3) / 4),
        # One red die is a brain once for every three shots. With a brain, another throw would keep only 2 / 4.
        (designs.ZombieDice(green=0, yellow=0, red=1, shots=1), 1 / 6 / (1 - 2 / 6)),
        # If a shot does not bust, it only takes the die away, after a third of a brain on average.
        (designs.ZombieDice(green=0, yellow=0, red=1), 1 / 3),
    ],
)
def test_the_numbers_change_the_game(turn, by_hand):
    assert push_luck.solve_turn(push_luck.Rules(turn)).expected_score == approx(by_hand)


@pytest.mark.parametrize("game", designs.GAMES)
def test_every_choice_and_every_outcome_is_put_in_words(game):
    turn = designs.GAMES[game].rules.turn
    states, situations = [turn.start], set()
    seen = set(states)
    for state in states:
        node = turn.node(state)
        following = [node.next] if hasattr(node, "next") else []
        if isinstance(node, Choice):
            following = node.moves.values()
            situations.add(turn.situation(state))
            assert turn.describe(state)
        if isinstance(node, Chance):
            following = [after for _, after in node.outcomes]
            assert all(turn.describe(after) for after in following if after not in seen)
        states += set(following) - seen
        seen.update(following)
    assert 1 <= len(situations) <= 12
    assert len(states) < 45_000


@pytest.mark.parametrize("game", designs.GAMES)
def test_the_line_of_rules_follows_every_number(game):
    rules = designs.GAMES[game].rules
    others = [replace(rules, target=7), replace(rules, ending="equal_turns"), replace(rules, ending="final_round")]
    for number in designs.numbers_of(rules.turn):
        others.append(designs.with_numbers(rules, {number.name: number.high}))
    lines = [designs.in_words(each) for each in [rules, *others]]
    assert len(set(lines)) == len(lines)
