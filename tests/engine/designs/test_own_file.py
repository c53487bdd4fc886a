"""A turn's numbers, and finding a turn in a file of one's own. Pig's one turn is worth 8.1418 (Neller and Presser)."""

from dataclasses import dataclass, field, replace

import pytest
from pytest import approx

from engine import designs, push_luck
from engine.designs import Number
from engine.errors import InvalidInput

from .own_pig import PIG


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, name=""):
        (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        return designs.load(f"{tmp_path / 'mine.py'}{name}")

    return write_and_load


def one_turn(rules):
    return push_luck.solve_turn(rules).expected_score


def test_which_fields_are_numbers_and_their_limits():
    @dataclass
    class Turn:
        start: int = 0
        name: str = "x"
        worked_out: int = field(default=3, init=False)
        dice: int = 3
        bonus: int = field(default=500, metadata={"low": 0, "high": 100, "step": 50, "label": "Prize"})
        risk: float = 0.25
        weight: float = 30
        wipes: bool = True

    assert designs.numbers_of(Turn(dice=12)) == (
        Number("dice", "Dice", 12, 1, 12, 1),
        Number("bonus", "Prize", 500, 0, 500, 50),
        Number("risk", "Risk", 0.25, 0, 1, 0.01),
        Number("weight", "Weight", 30, 0, 60, 1),
        Number("wipes", "Wipes", True, False, True, 1),
    )
    assert [type(number.value) for number in designs.numbers_of(Turn())] == [int, int, float, float, bool]


@pytest.mark.parametrize(
    ("text", "name", "sides", "target"),
    [
        (PIG, "", 6, 100),
        (PIG.replace("rollorhold", "engine"), "", 6, 100),
        ("from __future__ import annotations\n" + PIG + "from rollorhold.push_luck import Turn", "", 6, 100),
        (PIG + "turn = same = Pig(8)", "", 8, 100),
        (PIG + "other = Pig(4)\nrules = Rules(Pig(8), 50)", "", 8, 50),
        (PIG + "small = Pig(4)\nlarge = Pig(8)", ":small", 4, 100),
        (PIG + "if __name__ == '__main__':\n    raise SystemExit", "", 6, 100),
    ],
)
def test_the_turn_is_found(load, text, name, sides, target):
    design = load(text, name)
    assert (design.name, design.rules.turn.sides, design.rules.target) == ("Pig", sides, target)
    assert isinstance(design.rules.turn.node("bank"), push_luck.Bank)


@pytest.mark.parametrize(
    "text",
    [
        PIG.replace("(frozen=True)", ""),
        PIG.replace("(frozen=True)", "(eq=False)"),
        PIG.replace("sides: int = 6", "sides: int = field(default=6, compare=False)"),
        PIG.replace("sides: int = 6", "sides: int = 6\n    notes: list = field(default_factory=list)"),
    ],
)
def test_any_dataclass_gives_rules_that_are_equal_just_when_they_play_alike(load, text):
    rules = load(text).rules
    coin = designs.with_numbers(rules, {"sides": 2})
    assert len({rules, load(text).rules, coin, designs.with_numbers(load(text).rules, {"sides": 2})}) == 2
    assert (one_turn(rules), one_turn(coin)) == approx((8.1418, 1), abs=1e-4)


def test_a_plain_class_has_no_numbers_and_a_changed_file_is_a_new_game(load):
    plain = PIG.replace("@dataclass(frozen=True)", "")
    rules = load(plain).rules
    assert designs.numbers_of(rules.turn) == ()
    assert one_turn(rules) == approx(8.1418, abs=1e-4)
    assert load(plain).rules == rules
    assert one_turn(load(plain.replace("= 6", "= 2")).rules) == approx(1)


def test_a_file_beside_it_is_imported_and_gets_the_same_classes(load, tmp_path):
    (tmp_path / "pig_beside.py").write_text(PIG)
    assert one_turn(load("from pig_beside import Pig").rules) == approx(8.1418, abs=1e-4)


def test_a_field_called_target_is_not_the_races(load):
    rules = load(PIG.replace("sides", "target")).rules
    swept = push_luck.sweep(rules, "turn_target", [2, 6], fields=["turn_score"])
    assert list(swept["turn_score"]) == approx([1, 8.1418], abs=1e-4)


def test_the_line_of_rules_is_the_docstring_and_the_numbers(load):
    described = load(PIG.replace("class Pig:", 'class Pig:\n    """A 1 busts"""')).rules
    assert designs.in_words(described) == "A 1 busts. Sides: 6. The first to 100 wins."
    assert designs.in_words(load(PIG).rules) == "Sides: 6. The first to 100 wins."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1", "mine.py: It has no turn"),
        ("\nclass Pig\n", "mine.py: Line 2: this is not valid Python"),
        ("\n\nimport rollorhold.nothing", "Line 3: ModuleNotFoundError: No module named 'rollorhold.nothing'"),
        ("import sys\nsys.exit(3)", "Line 2: SystemExit: 3"),
        (PIG + "class Other(Pig): ...", "several games: Pig, Other. Which one. .* mine.py:Pig"),
        (PIG.replace(" = 6", ""), "Pig needs a value for sides"),
        (PIG.replace("start =", "first ="), "has no start"),
        (PIG.replace('start = "throw"', "def start(self): ..."), "must be a state, not a method"),
        (PIG + "rules = Rules(Pig(), 0)", r"Line \d+: The target must be from 1"),
        (PIG.replace("= 6", "= field(default=6, metadata={'high': 'ten'})"), "high of sides must be a whole number"),
    ],
)
def test_a_mistake_gets_one_line(load, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        load(text)


def test_an_exception_in_a_check_or_a_description_is_a_refusal(load):
    methods = "    def __post_init__(self): assert self.sides < 7, 'too many'\n    def describe(self, state): 1 / 0\n"
    turn = load(PIG + methods).rules.turn
    with pytest.raises(InvalidInput, match=r"Line \d+: AssertionError: too many"):
        replace(turn, sides=7)
    with pytest.raises(InvalidInput, match=r"Line \d+: ZeroDivisionError"):
        turn.describe("choose")
    assert not hasattr(turn, "situation")


@pytest.mark.parametrize(
    "turn",
    [designs.Hog(3, 4), designs.TwoSixes(8, 3), designs.ZombieDice(2, 1, 2, 2), designs.SevenCards(5, 3, 7)],
    ids=repr,
)
def test_the_file_to_copy_is_the_same_game(load, turn):
    rules = push_luck.Rules(turn, 17, "final_round")
    copied = load(designs.file_to_copy(rules)).rules
    assert designs.in_words(copied) == designs.in_words(rules)
    assert designs.numbers_of(copied.turn) == designs.numbers_of(turn)
    assert one_turn(copied) == one_turn(rules)
