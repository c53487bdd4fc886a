"""A student's Python as a table of moves, here without the process around it. Truth is what each source says."""

import sys

import numpy as np
import pytest

from engine import pig
from engine.pig.coursework import tabulating

RULES = pig.Rules(10, minimum_bank=3)
A_CLASS = """
from engine import pig
class Mine(pig.Strategy):
    stop_at_target = {stops}
    def chance_of_rolling(self, position, rules):
        return {rule}
"""


@pytest.fixture
def tabulated(tmp_path, monkeypatch):
    """The name of the file that is left behind, and what is in it."""
    monkeypatch.setattr(tabulating, "answer_to_either_name", lambda: None)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "argv", list(sys.argv))

    def run(source):
        RULES.save(tmp_path / tabulating.RULES_FILE)
        (tmp_path / "ann.py").write_text(source)
        tabulating.write_moves(tmp_path / "ann.py", tmp_path)
        if (moves := tmp_path / tabulating.MOVES_FILE).exists():
            return moves.name, np.fromfile(moves).reshape(10, 10, 10)
        [said] = tmp_path.glob("*.txt")
        return said.name, said.read_text()

    return run


def a_class(rule, stops=True):
    return A_CLASS.format(rule=rule, stops=stops)


def test_the_table_has_the_movers_score_first_and_obeys_the_rules(tabulated):
    _, moves = tabulated("def helper(a, b): ...\ndef strategy(scores, total): return total < scores[1] - scores[0]")
    for score, opponent, total in np.ndindex(moves.shape):
        assert moves[score, opponent, total] == (total < 3 or total < min(opponent, 10) - score)


@pytest.mark.parametrize(
    ("source", "at_4_and_5"),
    [
        (a_class("position.turn_total < 5"), [1, 0]),
        (a_class("0.25"), [0.25, 0.25]),
        ("from engine import pig\nmine = pig.HoldAt(5)", [1, 0]),
        ("from engine import pig\nstrategy = pig.read_table('score,0-9\\n0-9,5')", [1, 0]),
        ("def rolls(scores, total): return total < 5\nif __name__ == '__main__': input()", [1, 0]),
    ],
)
def test_ways_to_write_a_strategy(tabulated, source, at_4_and_5):
    _, moves = tabulated(source)
    assert moves[0, 0, 4:6].tolist() == at_4_and_5


@pytest.mark.parametrize(
    ("source", "habit"),
    [
        ("from random import Random\nr = Random(1)\nstrategy = lambda *_: r.random() < 0.98", "at random"),
        ("from itertools import count\nc = count()\nstrategy = lambda *_: next(c) % 5 > 0", "remembers"),
        (a_class("position.throws < 3"), "counts its throws"),
        (a_class("position.seat == 0"), "each seat"),
        (a_class("position.turn_total < 5", stops=False), "past the target"),
        ("from engine import pig\nstrategy = pig.HoldAfter(3)", "counts its throws"),
        ("from engine import pig\nstrategy = pig.HoldAt(5, stop_at_target=False)", "past the target"),
    ],
)
def test_what_no_table_can_hold_is_said(tabulated, source, habit):
    name, said = tabulated(source)
    assert name == tabulating.NO_TABLE_FILE
    assert habit in said


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("def strategy(scores, total)", "Line 1: this is not valid Python"),
        ("def strategy(scores, total):\n    return total / scores[0] < 1", "Line 2: ZeroDivisionError"),
        ("import sys\nsys.exit(0)", "Line 2: SystemExit"),
        ("def strategy(scores, total): return 'roll'", "True, False or a chance"),
        ("def one(a, b): ...\ndef two(a, b): ...", "one or two"),
        ("print(20)", "It has no strategy"),
    ],
)
def test_an_error_is_given_with_its_line(tabulated, source, error):
    name, said = tabulated(source)
    assert name == tabulating.ERROR_FILE
    assert error in said
