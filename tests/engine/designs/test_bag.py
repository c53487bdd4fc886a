"""The bag, against a brute force that handles each token by itself, and against games whose values are known."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from engine import designs, push_luck
from engine.designs import Bag, Token
from engine.errors import REFUSALS, InvalidInput, TooLarge
from engine.push_luck import Rules
from tests.mangle import mangled

STORED = (Path(__file__).parents[2] / "stored" / "bag-1.toml").read_text(encoding="utf-8")
STORED_TOKENS = [Token("Coin", 5, 1), Token("Cursed gem", 2, 4, 1), Token("Skull", 2, 0, 2)]
AWKWARD_NAMES = ["a.b.1.2", "50% ~off~ %7E", "🧠", '"It’s" \\ud83e\\udde0', "# {x} = [1]", "=1+1", "1,000", "Ż"]
FAR = 400  # the brute force banks from this total, which no turn here has a chance of 1e-9 of reaching


def brute_force(bag):
    """The best expected score, with each draw made all at once."""
    whole_bag = tuple(token for token in bag.tokens for _ in range(token.count))

    @cache
    def draws(left):
        if bag.put_back:
            return Counter(product(left, repeat=bag.draw))
        return Counter(combinations(left, min(bag.draw, len(left))))

    @cache
    def drawing(left, names, strikes, total):
        worth = 0
        for drawn, ways in draws(left).items():
            seen = sorted([*names, *(token.name for token in drawn)]) if bag.repeat_busts else []
            struck = strikes + sum(token.strikes for token in drawn)
            if struck >= bag.strikes or len(set(seen)) < len(seen):
                continue
            rest = left if bag.put_back else tuple((Counter(left) - Counter(drawn)).elements())
            points = total + sum(token.points for token in drawn)
            worth += ways * max(points, drawing(rest, tuple(seen), struck, points) if rest and points < FAR else 0)
        return worth / draws(left).total()

    return drawing(whole_bag, (), 0, 0)


def one_turn(bag):
    return push_luck.solve_turn(Rules(bag)).expected_score


@given(
    rows=st.lists(st.tuples(st.integers(1, 3), st.integers(0, 2), st.integers(0, 2)), min_size=2, max_size=4),
    draw=st.integers(1, 3),
    strikes=st.integers(1, 4),
)
@pytest.mark.parametrize(("put_back", "repeat_busts"), [(False, False), (False, True), (True, True)])
def test_a_bag_that_runs_out_agrees_with_brute_force(put_back, repeat_busts, rows, draw, strikes):
    tokens = [Token(str(place), *row) for place, row in enumerate(rows)]
    bag = Bag(tokens, draw, strikes, put_back, repeat_busts)
    assume(brute_force(bag) > 0)
    bag.require_a_game()
    assert one_turn(bag) == approx(brute_force(bag))


@pytest.mark.parametrize(("draw", "strikes"), [(1, 1), (2, 3), (3, 2)])
def test_a_bag_that_never_runs_out_agrees_with_brute_force(draw, strikes):
    bag = Bag([*STORED_TOKENS[1:], Token("Coin", 2, 3), Token("Ring", 1, 3)], draw, strikes, put_back=True)
    assert one_turn(bag) == approx(brute_force(bag))


def test_a_dies_faces_are_pig():
    """Neller and Presser, Optimal Play of the Dice Game Pig (2004)."""
    faces = [Token("1", strikes=1), *(Token(str(face), points=face) for face in range(2, 7))]
    rules = Rules(Bag(faces, put_back=True))
    assert push_luck.solve_turn(rules).expected_score == approx(8.1417948937, abs=1e-9)
    assert push_luck.solve_solitaire(rules).expected_turns == approx(12.545, abs=5e-4)
    assert push_luck.solve_race(rules).chances()[0] == approx(0.5306, abs=5e-5)


def test_a_deck_in_which_a_repeat_busts_is_seven_cards_without_its_bonus():
    deck = [Token(str(card), max(card, 1), card) for card in range(7)]
    assert one_turn(Bag(deck, repeat_busts=True)) == approx(one_turn(designs.SevenCards(6, 7, bonus=0)))


def test_the_last_draw_takes_what_is_left_and_the_empty_bag_banks():
    assert one_turn(Bag([Token("Coin", 7, 2)], draw=3)) == approx(14)


def test_tokens_that_act_alike_add_no_hands():
    coins = [Token(f"Coin {number}", 2, 1) for number in range(20)]
    traps = [Token("Pit", 1, 0, 1), Token("Gilded pit", 1, 9, 2)]
    assert Bag([*coins, *traps]).hands == 41
    assert Bag([*coins, *traps], repeat_busts=True).hands == 21
    assert Bag([*coins, *traps], strikes=2).hands == 2 * 41


def test_its_numbers_can_be_swept():
    bag = Bag(STORED_TOKENS, strikes=3)
    swept = push_luck.sweep(Rules(bag, 10), "draw", [1, 3], fields=["turn_score"])
    assert list(swept["turn_score"]) == approx([brute_force(bag), brute_force(replace(bag, draw=3))])


@pytest.mark.parametrize(
    ("bag", "solvers_say", "bag_says"),
    [
        (Bag([Token("Coin", 1, 1)], put_back=True), "unbounded", "without limit"),
        (Bag([Token("Dust"), Token("Trap", 1, 5, 1)]), "never score", "No turn can score"),
        (Bag([Token("Coin", 3, 1), Token("Gem", 3, 2)], draw=3, repeat_busts=True), "never score", "draw of 3 busts"),
        (Bag([Token("Coin", 3, 1), Token("Trap", 3, 0, 1)], draw=5, strikes=2), "never score", "draw of 5 busts"),
    ],
)
def test_a_bag_that_makes_no_game(bag, solvers_say, bag_says):
    with pytest.raises(InvalidInput, match=solvers_say):
        one_turn(bag)
    with pytest.raises(InvalidInput, match=bag_says):
        bag.require_a_game()


@pytest.mark.parametrize(
    ("make", "refusal", "cause"),
    [
        (lambda: Token(" "), InvalidInput, "needs a name"),
        (lambda: Token("a\0"), InvalidInput, "cannot be shown"),
        (lambda: Token("a", points=-1), InvalidInput, "points must be from 0"),
        (lambda: Token("a", count=1.5), InvalidInput, "count must be a whole"),
        (lambda: Bag([("a", 1, 1, 0)]), InvalidInput, "list of Token"),
        (lambda: Bag([Token("a", 0)]), InvalidInput, "is empty"),
        (lambda: Bag([Token("a"), Token("a ")]), InvalidInput, "2 rows are called 'a'"),
        (lambda: Bag([Token("a")], draw=0), InvalidInput, "drawn at a time"),
        (lambda: Bag([Token("a")], put_back="no"), InvalidInput, "true or false"),
        (lambda: Bag([Token(str(row)) for row in range(31)]), TooLarge, "at most 30 rows"),
        (lambda: Bag([Token(str(row), 999, row) for row in range(3)]), TooLarge, "1,000,000,000 different hands"),
    ],
)
def test_refusals(make, refusal, cause):
    with pytest.raises(refusal, match=cause):
        make()


def test_a_stored_file_and_a_stored_link_are_read_as_they_were_written():
    rules = Rules(Bag(STORED_TOKENS, draw=2, strikes=3), 20, "equal_turns")
    assert designs.bag_from_toml(STORED) == rules
    assert designs.bag_to_toml(rules) == STORED
    assert designs.tokens_from_link("v1~Coin.5.1.0~Cursed gem.2.4.1~Skull.2.0.2") == rules.turn.tokens


def test_names_stay_text_in_a_file_and_in_a_link():
    bag = Bag([Token(name) for name in AWKWARD_NAMES], put_back=True, repeat_busts=True)
    assert designs.bag_from_toml(designs.bag_to_toml(Rules(bag)).encode()).turn == bag
    assert [token.name for token in designs.tokens_from_link(designs.tokens_to_link(bag.tokens))] == AWKWARD_NAMES


def test_a_file_as_somebody_would_type_it():
    typed = "Version = 1\r\ngame = Bag\r\nending = Final round\r\nput_back = Yes\r\n"
    typed += "[[tokens]]\r\nname = “Gem”\r\nCount = 1,000"
    assert designs.bag_from_toml(typed.encode("utf-16")) == Rules(
        Bag([Token("Gem", 1000)], put_back=True), 100, "final_round"
    )


def test_a_bag_that_fits_only_under_its_own_settings_is_read():
    rules = Rules(Bag([Token(str(row), 100, row) for row in range(9)], put_back=True))
    assert designs.bag_from_toml(designs.bag_to_toml(rules)) == rules


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "Line 2: .* version 2"),
        ('"bag"', '"farkle"', "not a bag's file"),
        ("draw = 2", "draw = 0", "Line 6: The number drawn"),
        ("strikes = 3", "strikes = many", "Line 7: 'many' is not a number"),
        ("count = 5", "count = 1.000", "Line 11, count: .* decimals or thousands"),
        ("points = 4", "pints = 4", "Line 12: .* not 'pints'"),
    ],
)
def test_a_mistake_in_a_file_is_given_its_line(old, new, cause):
    with pytest.raises(InvalidInput, match=cause):
        designs.bag_from_toml(STORED.replace(old, new))


@pytest.mark.parametrize(("link", "cause"), [("v2~a.1.1.1", "format 'v2'"), ("v1~a.1.1.1~b.2.", "cut short")])
def test_a_link_that_cannot_be_read(link, cause):
    with pytest.raises(InvalidInput, match=cause):
        designs.tokens_from_link(link)


@given(mangled(STORED))
def test_a_damaged_file_is_refused_or_else_can_be_saved_again(text):
    try:
        rules = designs.bag_from_toml(text)
    except REFUSALS:
        return
    assert designs.bag_from_toml(designs.bag_to_toml(rules)) == rules
