"""A card's turns are held to the general solver's value for a player who reads the printed cells."""

import re
from dataclasses import dataclass, replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, designs, game, pig, push_luck
from engine.push_luck import Add, Bank, Chance, Choice, Rules, model

from .turns import Pig, Written, turns


def banked_by(turn, state):
    """The points that are added on a sure way from a state to a Bank, or None if there is no such way."""
    match turn.node(state):
        case Bank():
            return 0
        case Add(points, following) if (later := banked_by(turn, following)) is not None:
            return points + later
        case Chance([(_, following)]):
            return banked_by(turn, following)
        case Choice(_, moves) if len(moves) == 1:
            return banked_by(turn, *moves.values())
    return None


def read(cell):
    """The move that a cell names, if any, and the total from which it banks."""
    if cell.startswith("Bank"):
        return cell.partition("or else ")[2], 0
    if numbered := re.fullmatch(r"(?:(.+) until )?([\d,]+)", cell):
        return numbered[1], int(numbered[2].replace(",", ""))
    return (None if cell == "Go on" else cell), float("inf")


def reader_of(card, rules, row_of):
    """A policy that asks the library only about the choices that the card says it leaves to the best play."""
    turn = rules.turn
    printed = card.cells
    left_out = {card.best.turn.graph.states[node] for node in card.rows.left_out.nodes}

    def best_play(state, total, score, among):
        assert card.left_to_best_play or not printed
        move = card.move(state, total, score)
        assert move in among
        return move

    def policy(position):
        state, total, (score,), _ = position
        total += -total % card.best.turn.unit  # the model cuts a total off at the target
        moves = turn.node(state).moves
        banks = {name: points for name, to in moves.items() if (points := banked_by(turn, to)) is not None}
        if state in left_out:
            move = best_play(state, total, score, moves)
            assert {each.name: each.cost for each in card.best.advise(state, total, score)}[move] < 1e-9
            return move
        if score + total >= rules.target:
            return max(banks, key=banks.get) if banks else best_play(state, total, score, moves)
        column = next(place for place, band in enumerate(card.bands) if score in band)
        named, hold_at = read(printed[row_of(state)][column])
        others = [name for name in moves if name not in banks]
        if banks and others and total >= hold_at:
            return max(banks, key=banks.get)
        if len(others) == 1:
            return others[0]
        return named or best_play(state, total, score, others or moves)

    return policy


def measured(rules, row_of=None):
    card = push_luck.strategy_card(rules)
    row_of = row_of or getattr(rules.turn, "situation", str)
    solitaire = model.Solitaire(rules)
    (value,) = game.evaluate(solitaire, {0: reader_of(card, rules, row_of)}).value(solitaire.start)
    assert card.expected_turns == approx(-value, rel=1e-9)
    assert card.expected_turns >= push_luck.solve_solitaire(rules).expected_turns * (1 - 1e-9)
    return card


@pytest.mark.parametrize(
    "rules",
    [
        Rules(designs.Hog(most_dice=5), 45),
        Rules(designs.TwoSixes(), 42),
        Rules(designs.ZombieDice(green=2, yellow=1, red=1, shots=2), 6),
        Rules(designs.SevenCards(highest_card=5, full_hand=4, bonus=3), 22),
        Rules(designs.GAMES["bag"].rules.turn, 12),
        Rules(Pig(worth=10), 415),
    ],
    ids=lambda rules: type(rules.turn).__name__,
)
def test_a_card_makes_every_choice_and_loses_little(rules):
    card = measured(rules)
    assert card.cells
    assert card.left_to_best_play == []
    assert card.expected_turns < 1.03 * card.best.expected_turns
    assert len(card.bands) <= 5
    assert [score for band in card.bands for score in band] == list(card.best.frame().score)


@settings(max_examples=100, deadline=None, phases=[Phase.generate])
@given(turns(is_tame=False), st.integers(1, 7), st.booleans())
def test_random_turns_with_a_row_for_each_choice_or_one_for_all(turn, target, is_lumped):
    if is_lumped:
        turn.situation = lambda state: "Any"
    measured(Rules(turn, target))


@dataclass(frozen=True)
class Unnamed:
    """It has many Choices, and says nothing about them."""

    cards = designs.SevenCards(highest_card=5, full_hand=5, bonus=3)
    start = cards.start

    def node(self, state):
        return self.cards.node(state)


def test_many_nameless_choices_are_grouped_by_their_risk():
    """A draw busts on another copy of a card in the hand, of the 16 in the deck."""

    def row_of(state):
        _, hand = state
        percent = 100 * sum(max(card, 1) - 1 for card in hand) // (16 - len(hand))
        return next(row for row in card.cells if percent in range(*map(int, re.findall(r"\d+", row))))

    rules = Rules(Unnamed(), 20)
    card = push_luck.strategy_card(rules)
    assert card.rows.heading == "Chance that going on busts"
    assert 3 < len(measured(rules, row_of).cells) <= 12


def test_a_game_without_choices_has_no_card():
    card = measured(Rules(Written({"throw": Chance([(0.5, "add"), (0.5, "bust")]), "add": Add(1, "bank")}), 3))
    assert (card.cells, card.expected_turns, card.instructions) == ({}, approx(6), "This game has no choices.")


def test_many_choices_that_cannot_bank_do_not_fit():
    nodes = {"deal": Chance([(1 / 13, hand) for hand in range(13)]), "add": Add(1, "bank")}
    nodes |= {hand: Choice(0, {"toss": "toss", "give up": "bust"}) for hand in range(13)}
    card = measured(Rules(Written(nodes | {"toss": Chance([(0.5, "add"), (0.5, "bust")])}), 2))
    assert card.cells == {}
    assert "do not fit" in card.instructions


def test_a_card_never_asks_for_a_move_that_goes_round_in_circles():
    """To wait, or to cross and come back, is worth just as much as to roll."""
    nodes = {
        "throw": Chance([(0.75, "add"), (0.25, "bust")]),
        "add": Add(1, "here"),
        "here": Choice(0, {"wait": "here", "cross": "there", "roll": "throw", "hold": "bank"}),
        "there": Choice(0, {"back": "here", "hold": "bank"}),
    }
    card = measured(Rules(Written(nodes), 12))
    assert list(card.cells) == ["here"]
    assert all(cell.startswith("roll") for cell in card.cells["here"])
    assert "round in circles" in card.left_to_best_play[0]


def test_a_small_regret_that_would_be_paid_again_and_again_is_avoided():
    """The smallest bet loses little at any one Choice, but a player who always makes it takes twice the turns."""
    bets = range(1, 23)
    nodes = {"pick": Choice(0, {"hold": "bank"} | {f"bet {bet}": bet for bet in bets})}
    for bet in bets:
        chance = (bet + 1) ** -0.5
        nodes |= {bet: Chance([(chance, -bet), (1 - chance, "bust")]), -bet: Add(bet, "pick")}
    card = measured(Rules(Written(nodes), 30))
    assert card.expected_turns < 1.03 * card.best.expected_turns


def test_the_holds_of_pig_are_those_of_pigs_own_solver():
    alone = pig.solve_solitaire(pig.Rules(target=60))
    holds = push_luck.strategy_card(Rules(Pig(), 60)).holds()
    for score, hold_at in zip(holds.score, holds.hold_at, strict=True):
        assert alone.advise(score, hold_at - 1)[0].action == "roll"
        assert score + hold_at == 60 or alone.advise(score, hold_at)[0].action == "hold"


@pytest.mark.parametrize("ending", ["first", "equal_turns"])
def test_the_cost_of_a_reply_is_that_of_following_it_for_one_turn(ending):
    """The general solver values one turn of the printed cells, whose ends are worth what the race says."""
    rules = Rules(designs.SevenCards(highest_card=5, full_hand=5, bonus=3), 30, ending)
    race = push_luck.solve_race(rules)
    reply = push_luck.strategy_card(rules).against(race, (2, 4))

    class OneTurn(model.OneTurn):
        def between_turns(self, scores, mover):
            if ending == "first" and 2 + scores[0] >= 30:
                return game.Terminal((1,))
            return game.Terminal((race.chances((4, 2 + scores[0]), seat=1)[1],))

    def policy(position):
        _, hold_at = read(reply.cells[rules.turn.situation(position.state)])
        return "stay" if position.turn_total >= hold_at else "hit"

    turn = OneTurn(rules)
    (value,) = game.evaluate(turn, {0: policy}).value(turn.start)
    assert reply.cost == approx(race.chances((2, 4))[0] - value, abs=1e-12)
    assert 0 < reply.cost < 0.01


def test_refusals():
    with pytest.raises(TooLarge, match="The highest target that fits is"):
        push_luck.strategy_card(Rules(Pig(), 5_000), budget=Budget(seconds=1))
    with pytest.raises(InvalidInput, match="another turn"):
        push_luck.strategy_card(Rules(Pig(), 10)).against(push_luck.solve_race(Rules(Pig(4), 10)))


def test_against_an_opponent_a_total_that_cannot_be_reached_is_not_printed():
    """With no strike, a draw from this bag has no risk."""
    rules = replace(designs.GAMES["bag"].rules, ending="final_round")
    reply = push_luck.strategy_card(rules).against(push_luck.solve_race(rules), (20, 25))
    assert reply.cells["0 strikes"] == "Go on"
