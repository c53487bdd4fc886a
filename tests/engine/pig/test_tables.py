"""A table is a strategy. The truth is the strategy that the table was written from."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from pytest import approx

from engine import InvalidInput, TooLarge, pig
from engine.charts.pig_maps import RollMap
from engine.pig.core.tables import reading
from ui.pig import chart_tables

RULES = pig.Rules(30)
RACE = pig.solve_race(RULES)
POLICY = RACE.policy()
MOVES = POLICY[["score", "opponent", "turn_total", "move"]]
TOTALS = pd.DataFrame(np.array([pig.KeepPace().holds_at(RULES, np.array([[own, other] for other in range(30)]))
                                for own in range(30)]))  # fmt: skip


def chances(strategy, rules=RULES):
    return pig.match([strategy, pig.HoldAt(9)], rules).chances()


def from_text(text):
    return chances(pig.read_table(text))


def test_the_whole_policy_is_optimal_play():
    """Neller and Presser (2004): the first player wins 53.06%."""
    audit = pig.audit(pig.solve_race().policy())
    assert audit.against_optimal[0] == approx(0.5306, abs=5e-5)
    assert audit.against_best_response == approx(audit.against_optimal)
    assert not audit.mistakes


@pytest.mark.parametrize(
    "rules",
    [
        pig.Rules(15, minimum_bank=6),
        pig.Rules(15, safe_first_throw=True),
        pig.Rules(20, pig.Die.of_dice(2, 6, all_ones=pig.Effect.WIPE, doubles=pig.Effect.FORCE)),
        pig.Rules(1),
    ],
)
def test_a_policy_and_a_card_play_as_their_sources_under_house_rules(rules):
    race, card = pig.solve_race(rules), pig.strategy_card(rules, 4)
    values = race.policy().drop(columns=["move", "roll_probability"])
    assert chances(pig.read_table(race.policy().to_csv()), rules) == approx(chances(race, rules), abs=1e-12)
    assert chances(card.frame(), rules) == approx(chances(card, rules), abs=1e-12)
    assert chances(values, rules) == approx(chances(race, rules), abs=1e-9)


def test_a_table_is_taken_wherever_a_strategy_is():
    alone = pig.solve_solitaire(RULES)
    uses = [
        lambda it: pig.turns_to_target(it, RULES).mean,
        lambda it: pig.turn_scores(it, RULES, score=4).mean,
        lambda it: pig.simulate(it, RULES, games=50).results.tolist(),
        lambda it: pig.replay(it, RULES).to_dict(),
        lambda it: pig.best_response(it, RULES).as_first,
        lambda it: pig.match([it, it, RACE], RULES).chances(),
        lambda it: pig.simulate_match([it, RACE], RULES, games=50)[0].mean,
        lambda it: pig.Game(RULES, scores=(0, 3)).play_turn(it, 4).events,
    ]
    for use in uses:
        assert use(alone.policy()) == use(alone)


def test_a_policy_for_three_players():
    rules = pig.Rules(8)
    race = pig.solve_race(rules, 3)
    assert pig.match([race.policy(), race, race], rules).chances() == approx(race.chances())
    with pytest.raises(InvalidInput, match="for 3 players, not 2"):
        pig.audit(race.policy(), rules)


@settings(max_examples=15)
@given(some.integers(2, 9), some.integers(0, 10**6))
def test_any_table_plays_as_a_function_that_looks_it_up(target, seed):
    rng, rules = np.random.default_rng(seed), pig.Rules(target, pig.Die.fair(3))
    rolls = rng.choice([0, 0.25, 1], (target,) * 3)
    i, j, k = np.indices(rolls.shape).reshape(3, -1)
    table = pd.DataFrame({"k": k, "roll_probability": rolls.ravel(), "j": j, "i": i}).sample(frac=1, random_state=seed)
    assert chances(table, rules) == approx(chances(lambda scores, total: rolls[(*scores, total)], rules))


IS_ROLL = MOVES.move == "roll"
CSV = MOVES.to_csv(index=False)
HEADER, BODY = CSV.split("\n", 1)
WRITINGS = {
    "semicolons and an index": POLICY.to_csv(sep=";", decimal=","),
    "tabs in UTF-16": MOVES.to_csv(sep="\t", lineterminator="\r\n").encode("utf-16"),
    "printed": "i j k action\n" + BODY.replace(",", " ").upper(),
    "printed by pandas": MOVES.to_string(),
    "markdown": "| " + CSV.replace(",", " | ").replace("\n", " |\n| ")[:-2].replace("|\n", "|\n|-|-|-|-|\n", 1),
    "a title, notes and blanks": f"My score and opponent table\n\n{HEADER}\n# done\n\n{BODY}{HEADER}\n,,,\n",
    "other names and order": MOVES.iloc[::-1, ::-1]
    .set_axis(["Action", "Turn Total", "oppScore", "me"], axis=1)
    .to_csv(),
    "True to roll": MOVES.drop(columns="move").assign(roll=IS_ROLL).to_csv(),
    "1 to hold": MOVES.drop(columns="move").assign(hold=1 - IS_ROLL).to_csv(),
    "only where there is a choice": MOVES[MOVES.turn_total > 1].to_csv(),
    "won positions too": f"{CSV}29,0,5,roll\n30,0,0,hold\n",
}


@pytest.mark.parametrize("name", WRITINGS)
def test_moves_as_people_write_them(name):
    assert from_text(WRITINGS[name]) == chances(RACE)


def test_a_grid_as_people_write_it():
    by_rows = TOTALS.rename_axis(index="score", columns="opponent")
    texts = [TOTALS.to_csv(), TOTALS.to_string(), by_rows.T.to_csv(sep=";"), by_rows.iloc[::-1, ::-1].to_csv()]
    frames = [TOTALS, by_rows.T, by_rows.stack().rename("hold_at").to_frame(), by_rows.reset_index()]
    for table in [*map(pig.read_table, texts), *frames]:
        assert chances(table) == chances(pig.KeepPace())


def test_blocks_of_scores():
    def by_hand(scores, total):
        return scores[1] >= 20 or total < (12 if scores[0] < 10 else 8)

    ranges = "You \\ them,0–19,20–29\n0–9,12,Win\n10–29,8,win"
    corners = "score,0,10,20\n0,12,12,99\n10,8,8,99\n20,8,8,99"
    assert from_text(ranges) == from_text(corners) == approx(chances(by_hand))


def test_the_csv_of_a_roll_map():
    alone = pig.solve_solitaire()
    assert pig.turns_to_target(chart_tables.roll_map(RollMap.of(alone))).mean == approx(alone.expected_turns)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace("\n3,4,5,roll", ""), "missing a position: score 3, opponent 4, turn total 5."),
        (CSV.replace("\n3,4,5,roll", "\n3,4,5,"), "missing a position: score 3, opponent 4, turn total 5."),
        (CSV.removesuffix("29,29,0,roll\n"), "missing a position: score 29, opponent 29, turn total 0."),
        (CSV + "0,0,2,hold\n", "Line 13,952 repeats score 0, opponent 0, turn total 2, from line 4."),
        (CSV.replace("0,0,2,roll", "0,0,2,rol", 1), "Line 4, move: 'rol' is neither roll nor hold."),
        (CSV.replace("0,0,2,roll", "0,0,2.5,roll", 1), "Line 4, turn_total: '2.5' is not a whole number."),
        (CSV.replace("0,0,2,roll", "0,,2,roll", 1), "Line 4: the opponent is missing."),
        (CSV.replace("0,0,2,roll", "0,0,2,roll,1", 1), "Line 4 has more cells than the header"),
        (CSV.replace("0,0,2,roll", "0,0,2,roll,1,2", 1), "Line 4 has more cells than the header"),
        (CSV.replace("0,0,0,roll", "0,0,0,roll,1,2", 1), "Line 2 has more cells than the header"),
        (CSV.replace("roll", "1").replace("hold", "0"), "'1' could mean roll or hold"),
        (POLICY.assign(move="roll", roll_probability=0).to_csv(), "roll_probability and move disagree"),
        (MOVES.assign(i=1).to_csv(), "'score' and 'i' could each be the score"),
        (MOVES[MOVES.score < 20].to_csv(), "scores stop at 19, so those from 20 to 29 are missing"),
        (CSV + "99,0,0,roll\n", "scores up to 99, but the target is 30"),
        (TOTALS.drop(index=7).to_csv(), "missing a position: score 7, opponent 0, and 29 more"),
        ("score,0,10,20\n0,5,5,5\n10,5,5,5\n10,5,5,5", "Line 4 repeats score 10, opponent 0, from line 3"),
        ("score,0-29\n0-19,5\n10-29,5", "Line 3 repeats score 10"),
        (pd.DataFrame(RACE.roll_map((0,))).to_csv(), "only 0s and 1s"),
        (BODY, "A table needs a header"),
        (TOTALS.to_csv(index=False, header=False), "A table needs a header"),
        (HEADER, "no rows"),
        (" \n", "empty"),
        (b"PK\x03\x04", "not a text file"),
    ],
    ids=lambda value: value[:40] if len(value) < 100 else "",
)
def test_what_is_wrong_or_unclear_is_named(text, message):
    with pytest.raises(InvalidInput) as refusal:
        from_text(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: b"x" * (pig.MAX_TABLE_BYTES + 1), "50 MB"),
        (lambda: "\n" * (reading.MAX_ROWS + 1), "1,200,000 lines"),
        (lambda: f"{HEADER}\n9000,9000,9000,roll", "9,001 × 9,001 × 9,001 positions"),
    ],
)
def test_limits(text, message):
    with pytest.raises(TooLarge, match=message):
        pig.read_table(text())


def test_a_printout_does_not_look_like_a_table():
    assert all(reading.looks_like_a_table(text.encode()) for text in (CSV, TOTALS.to_csv(), CSV[:90]))
    for text in ("game,score,turns\n1,104,12", "turns,count\n11,3", "Game 1\n12 9", "turn,roll,score\n1,4,0", "\0"):
        assert not reading.looks_like_a_table(text.encode())
