"""What Pig's pages say where a twist, a tie or a tiny game makes the usual sentence false.

Figures to two places are from the independent solver behind tests/engine/pig/test_reference.py.
"""

import re

import pytest

from .driver import answer_of, complaints, control, text_of, visit

SENTENCES = [
    ("histogram", {"minimum_bank": 25, "threshold": 20}, "Hold at 25: 13.35 turns"),
    ("histogram", {"games": 1}, "One simulated game took 11 (seed 1)."),
    # Every throw of this die ends the turn with 2 points.
    ("optimal_strategy", {"die": "1b2"}, "There is no choice to make"),
    ("optimal_strategy", {"die": "1b2", "target": 8, "aim": "fewest"}, "there is no choice to make"),
    ("optimal_strategy", {"die": "1b2", "target": 8, "aim": "deadline", "turns": 3}, "0.00% (exact). No play helps."),
]


@pytest.mark.parametrize(("page", "link", "sentence"), SENTENCES)
def test_a_sentence_is_true_under_the_rules_in_force(page, link, sentence):
    app = visit(page, **link)
    assert sentence in answer_of(app)
    assert not complaints(app)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "roll a die as often as you dare, or hold to bank the turn's points. A 1 loses them. Play to 100."),
        ({"sides": 8, "bust": "8", "target": 1000}, "An 8 loses them. Play to 1,000."),
        ({"bust": ""}, "No face loses them."),
        ({"minimum_bank": 25, "safe_first_throw": 1}, "The first throw is safe. Nobody may bank less than 25."),
        ({"die": "piglet"}, "Piglet: toss a coin as often as you dare"),
        ({"die": "1w0_3a4"}, "wipes your score (25.0%)"),
    ],
)
def test_the_line_of_rules_is_made_from_those_in_force(rules, words):
    assert words in text_of(visit("histogram", **rules))


def test_a_threshold_below_the_minimum_is_never_named():
    app = visit("histogram", minimum_bank=25, kept="hold-15.minimum_bank-25~hold-30.minimum_bank-25")
    assert control(app, "threshold").value == 25
    assert app.dataframe[0].value.scenario.tolist() == ["hold at 25", "hold at 30"]
    assert "hold at 25" in visit("sample_paths", unfolded=["Share"], minimum_bank=25, threshold=20).code[0].value


def test_a_game_has_no_limit_only_if_a_turn_can_score_nothing():
    """Where a bust scores 1, a game to 100 ends within 100 turns."""
    assert "no limit" in visit("histogram", unfolded=["As a table"]).table[0].value.Exact["Most"]
    assert (
        "no limit" not in visit("histogram", unfolded=["As a table"], die="bust-scores-1").table[0].value.Exact["Most"]
    )


GUESSED = [
    ("home", {}),
    ("histogram", {}),
    ("histogram", {"target": 1000, "threshold": 1000}),
    ("sample_paths", {}),
    ("sample_paths", {"kept": "hold-25~hold-1000.target-1000"}),
    ("sample_paths", {"target": 1000, "threshold": 1000}),
    *(("threshold_averages", {"view": view}) for view in ("thresholds", "sweep")),
    *(("optimal_strategy", {"aim": aim}) for aim in ("turn", "fewest", "deadline", "points")),
    *(("multiplayer_pig", {"view": view}) for view in ("two", "limit", "many", "card", "sweep")),
    *(("tournament", {"view": view}) for view in ("all", "one", "table")),
    *(("house_rules", {"view": view}) for view in ("compare", "fairness")),
]


@pytest.mark.parametrize(("page", "link"), GUESSED)
def test_a_class_that_is_guessing_is_told_no_mean_and_no_chance(page, link):
    app = visit(page, reveal=0, **link)
    tables = [each.value.to_string() for each in (*app.dataframe, *app.table)]
    assert re.findall(r"\d\.\d+", " ".join([text_of(app), complaints(app), *tables])) == []
    assert "?" in answer_of(app) or app.error
    assert control(app, "show_answer")
    assert not app.get("vega_lite_chart")
