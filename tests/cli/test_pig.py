"""`rollorhold pig`, and what all subcommands share. The values are those of tests/engine/pig/test_reference.py."""

import pytest
from pytest import approx

from engine import pig
from engine.cli.pig_options import PRESET_NAMES
from tests.command import answer, command, python, refusal


def test_answers():
    assert answer("pig", "turns")["mean"] == approx(12.6367694905)
    assert answer("pig", "thresholds", "--roll-on")["best_threshold"] == 19
    assert [answer("pig", "race", "--scores", "41,49", "--turn-total", total)["move"] for total in (26, 27)] == [
        "hold",
        "roll",
    ]
    assert answer("pig", "race", "--players", 3, "--target", 10)["win_probability"] == approx(0.6339704617)
    assert answer("pig", "match", "optimal", "hold-20")["table"][0]["win_probability"] == approx(0.571498, abs=1e-6)
    simulated = answer("pig", "match", "hold-20", "hold-20", "--games", 10_000)["table"][0]
    assert simulated["win_probability"] == approx(0.5347, abs=4 * simulated["standard_error"])


def test_twists():
    assert answer("pig", "turns", "--minimum-bank", 25)["mean"] == approx(13.3495477967)
    assert answer("pig", "race", "--safe-first-throw")["win_probability"] == approx(0.5382716973)
    assert answer("pig", "race", "--last-turn")["win_probability"] == approx(0.4564, abs=5e-5)
    assert answer("pig", "turns", "--die", "1h0_1a2_1a3_1a4_1a5_1a6")["mean"] == approx(10.3755500643)
    assert answer("pig", "race", "--scores", "41,49", "--turn-total", 26, "--forced")["move"] == "roll"


def test_a_sweep_and_a_card():
    rows = answer("pig", "sweep", "target", "10..30:10", 100, "--field", "first_player")["table"]
    expected = {10: 0.7094243226, 20: 0.6155585498, 30: 0.5679147445, 100: 0.5305927253}
    assert {row["target"]: row["first_player"] for row in rows} == approx(expected)
    card = answer("pig", "card")
    assert (len(card["table"]), card["table"][0]["0"], card["win_probability"] > 0.497) == (10, 21, True)


def test_a_minimum_to_bank_is_in_what_is_said():
    assert answer("pig", "turns", "--minimum-bank", 25)["strategy"] == "Hold at 25"
    assert "at least 25 to bank" in answer("pig", "card", "--minimum-bank", 25, "--target", 30)["instructions"]


def test_a_sweep_leaves_out_a_die_that_cannot_score():
    result = command("pig", "sweep", "sides", "2..4", "--die", "2b0_1a3_1a4", "--target", 5, "--csv")
    assert [line.split(",")[0] for line in result.out.splitlines()] == ["sides", "3", "4"]
    assert "2 is left out. This die cannot score" in result.err


def test_a_race_is_not_passed_off_as_skunk():
    assert answer("pig", "points", "--preset", "skunk")["expected_score"] == approx(36.2915331396)
    result = command("pig", "thresholds", "--preset", "skunk", "--csv")
    assert "SKUNK has no target" in result.err
    assert "Two-Dice Pig to 100" in command("pig", "turns", "--preset", "skunk").out


def test_the_help_names_every_preset():
    assert PRESET_NAMES.split(", ") == list(pig.PRESETS)


def test_rules_come_from_either_kind_of_file(tmp_path):
    two_dice = pig.PRESETS["two-dice"].rules
    two_dice.save(tmp_path / "rules.toml")
    two_dice.die.frame().to_csv(tmp_path / "die.csv", sep=";", index=False)
    for file in ("rules.toml", "die.csv"):
        assert answer("pig", "turns", "--rules", tmp_path / file)["mean"] == approx(17.2388066867)


def test_text_and_csv():
    assert "12.63676949" in command("pig", "turns").out
    lines = command("pig", "thresholds", "--preset", "piglet", "--target", 1, "--csv").out.splitlines()
    assert lines == ["threshold,expected_turns", "1,2.0"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pig turns --target 0", "The target must be"),
        ("pig turns --target ten", "--target"),
        ("pig turns --rules nowhere.toml", "Cannot read"),
        ("pig turns --json --csv", "Choose one"),
        ("pig race --players 4", "largest target"),
        ("pig race --scores 1,x", "'x' is not a number"),
        ("pig match hold-20 clever", "not a strategy"),
        ("pig match optimal", "number of strategies"),
        ("pig race --seat 3", "--seat must be from 1 to 2"),
        ("pig sweep target 9..1", "backwards"),
        ("pig sweep sides 8 --preset two-dice", "single fair die"),
        ("pig sweep target 10 --field luck", "game_turns"),
        ("poker", "poker"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_every_help_has_an_example_and_imports_no_numba():
    script = """
import sys, click
from engine.cli import rollorhold
def walk(command):
    assert "rollorhold " in command.help, command.name
    command.get_help(click.Context(command))
    for subcommand in getattr(command, "commands", {}).values():
        walk(subcommand)
walk(rollorhold)
assert not {"numba", "pandas", "streamlit"} & set(sys.modules)
"""
    python(script)
