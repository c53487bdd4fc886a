"""An analyst can join the public charts, restyle them and mark a value on them. What is drawn is read to check that."""

import re
from functools import cache

import altair as alt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from engine import charts, pig

from . import faults
from .drawing import draw

SMALL, LARGER = pig.Rules(30), pig.Rules(40, pig.Die.fair(8))
MARKED = "#123456"
THEME_COLOURS = [f"#{red:02x}0000" for red in range(0x10, 0x100, 0x10)]


def holding(rules, thresholds):
    return {f"hold at {total}": (pig.HoldAt(total), rules) for total in thresholds}


def examples(rules, thresholds):
    """A way to make each public chart, and both forms of those that may have two panels."""
    games = holding(rules, thresholds)
    game = pig.HoldAt(thresholds[0]), rules

    def each(solve, **options):
        return {name: solve(*named, **options) for name, named in games.items()}

    def histograms():
        return {total: pig.turns_to_target(pig.HoldAt(total), rules) for total in thresholds}

    def averages(**options):
        return charts.threshold_averages(pig.threshold_averages(rules), **options)

    chances = pd.DataFrame({"turns": [1, 5, 9], "win_probability": [0.1, 0.4, 0.5]})
    scores = pd.DataFrame({"score": [0, 0, 10, 10], "opponent": [0, 10, 0, 10]})
    swept = pd.DataFrame({"first_player": [0.6, 0.55, 0.53]}, index=[10, 20, rules.target])
    return {
        "boundaries": lambda: charts.boundaries(each(charts.hold_line)),
        "by_turns": lambda: charts.by_turns(chances, limit=0.55),
        "chance_map": lambda: charts.chance_map(scores.assign(win_probability=[0.5, 0.2, 0.9, 0.7]), 20, here=(0, 10)),
        "paths_compared": lambda: charts.paths_compared(each(pig.score_paths, games=3), [rules.target]),
        "race_maps": lambda: charts.race_maps(pig.solve_race(rules), (3, thresholds[0]), 2),
        "roll_map": lambda: charts.roll_map(pig.solve_solitaire(rules), here=(3, 4)),
        "sample_paths": lambda: charts.sample_paths(pig.score_paths(*game, games=4), rules.target),
        "sweep": lambda: charts.sweep(swept, "Target", here=20),
        "threshold_averages": lambda: averages(optimal=4.0),
        "threshold_averages, with histograms": lambda: averages(histograms=histograms(), chosen=thresholds[0]),
        "thresholds_compared": lambda: charts.thresholds_compared(
            {f"to {rules.target}": pig.threshold_averages(rules)}
        ),
        "throws": lambda: charts.throws(pig.replay(*game, seed=1)),
        "turn_scores": lambda: charts.turn_scores(pig.turn_scores(*game)),
        "turn_table": lambda: charts.turn_table(pig.solve_turn(rules, 4).frame()),
        "turns_compared": lambda: charts.turns_compared(each(pig.turns_to_target)),
        "turns_histogram": lambda: charts.turns_histogram(pig.turns_to_target(*game), pig.simulate(*game).frame()),
    }


FIRSTS, SECONDS = examples(SMALL, (12, 15)), examples(LARGER, (20, 24))
TWO_PANELS = ["race_maps", "threshold_averages, with histograms"]
every_chart = pytest.mark.parametrize("name", FIRSTS)


@cache
def first(name):
    return charts.titled(FIRSTS[name](), "One", "d6")


@cache
def second(name):
    return charts.titled(SECONDS[name](), "Other", "d8")


@cache
def first_alone(name):
    return picture_of(first(name))


def picture_of(chart):
    return draw(chart, "notebook")


def keys_of(*pictures):
    keys = [key for picture in pictures for key in picture.keys]
    return sorted(([label.words for label in key.labels], key.fills) for key in keys)


def titles_of(*pictures):
    return sorted(axis.title for picture in pictures for axis in picture.axes)


def headings_of(*pictures):
    return sorted(text.words for picture in pictures for text in picture.texts if text.role == "mark")


def first_axis(picture, direction):
    """Of the axes that run across (0) or up (1), the leftmost: its values, and the pixel at which each one lies."""
    found = []
    for axis in picture.axes:
        centres = np.array([label.corners.mean(axis=0) for label in axis.labels])
        if len(centres) > 1 and np.ptp(centres, axis=0).argmax() == direction:
            found.append((centres[:, 0].min(), [label.value for label in axis.labels], centres[:, direction]))
    _, values, pixels = min(found, key=lambda axis: axis[0])
    return values, pixels


def marked(picture):
    [rule] = [mark for mark in picture.marks if mark.look.get("stroke") == MARKED]
    return rule


def colours_in(picture):
    """Those of the marks, but for greys."""
    used = {mark.look.get(part, "") for mark in picture.marks for part in ("fill", "stroke")}
    channels = {tuple(bytes.fromhex(colour[1:])) for colour in used if re.fullmatch(r"#\w{6}", colour)}
    channels |= {tuple(map(int, re.findall(r"\d+", colour))) for colour in used if colour.startswith("rgb(")}
    return {colour for colour in channels if len(set(colour)) > 1}


def test_every_public_chart_is_tried():
    assert {name.partition(",")[0] for name in FIRSTS} == set(charts.__all__) - {"LEVELS", "hold_line", "titled"}


@every_chart
def test_beside_another_of_its_kind_each_is_drawn_as_it_is_alone(name):
    alone = first_alone(name), picture_of(second(name))
    both = picture_of(first(name) | second(name))
    assert faults.of(both) == []
    assert keys_of(both) == keys_of(*alone)
    assert titles_of(both) == titles_of(*alone)
    assert headings_of(both) == headings_of(*alone)


@every_chart
def test_untitled_it_stands_above_a_chart_of_another_width(name):
    chart, other = FIRSTS[name](), second("turns_compared").properties(width=500)
    both = picture_of(chart & other)
    assert faults.of(both) == []
    assert keys_of(both) == keys_of(picture_of(chart), picture_of(other))


@pytest.mark.parametrize("name", TWO_PANELS)
@pytest.mark.parametrize("width", [400, 900])
def test_panels_keep_their_places_at_any_width(name, width):
    chart = first(name).properties(width=width)
    picture = picture_of(alt.hconcat(chart, chart, first("turn_scores")))
    assert faults.of(picture) == []
    spans = [np.ptp([label.corners[0, 0] for label in axis.labels]) for axis in picture.axes[:8]]
    panel = width if width < 480 else width / 2
    assert sum(0.55 * panel < span < panel for span in spans) == 4  # the four that run across


@every_chart
def test_laid_over_another_of_its_kind_it_has_one_set_of_axes_and_every_word_of_both_keys(name):
    both, alone = picture_of(first(name) + second(name)), first_alone(name)
    assert titles_of(both) == titles_of(alone)
    assert len(both.marks) > len(alone.marks)
    words = {word for key, _ in keys_of(alone, picture_of(second(name))) for word in key}
    assert {word for key, _ in keys_of(both) for word in key} == words
    assert all(len(set(fills)) == len(fills) for _, fills in keys_of(both) if set(fills) != {"transparent"})


@every_chart
def test_any_two_can_be_laid_over_each_other(name):
    alone = first_alone(name)
    for both in (first(name) + first(name), first("sweep") + first(name)):
        picture = picture_of(both)
        assert len(picture.marks) > len(alone.marks)
        assert [text.words for text in picture.texts if text.role == "title-text"] == ["One"]


@every_chart
@pytest.mark.parametrize(("channel", "direction"), [("x", 0), ("y", 1)])
def test_a_rule_stands_at_its_value(name, channel, direction):
    """Across, it is placed by a datum. Up, it is placed by a frame of one row."""
    alone = first_alone(name)
    values, _ = first_axis(alone, direction)
    value = values[len(values) // 2]
    if channel == "x":
        rule = alt.Chart().mark_rule(color=MARKED).encode(x=alt.datum(value))
    else:
        rule = alt.Chart(pd.DataFrame({"mine": [value]})).mark_rule(color=MARKED).encode(y="mine:Q")
    picture = picture_of(first(name) + rule)
    values, pixels = first_axis(picture, direction)
    assert marked(picture).place[direction] == approx(pixels[values.index(value)], abs=2)
    assert titles_of(picture) == titles_of(alone)
    assert keys_of(picture) == keys_of(alone)


@pytest.mark.parametrize("name", TWO_PANELS)
def test_a_level_rule_ends_with_the_first_panel(name):
    level = alt.Chart().mark_rule(color=MARKED).encode(y=alt.datum(5))
    picture = picture_of((first(name) + level) | first("turn_scores"))
    assert 250 < abs(float(marked(picture).look["x2"])) < 360


@pytest.mark.parametrize("name", [*TWO_PANELS, "turns_histogram"])
def test_a_rule_may_lie_beneath(name):
    picture = picture_of(alt.Chart().mark_rule(color=MARKED).encode(x=alt.datum(10)) + first(name))
    values, pixels = first_axis(picture, 0)
    assert marked(picture).place[0] == approx(np.interp(10, values, pixels), abs=2)


@every_chart
def test_every_colour_comes_from_the_theme(name):
    reds = {"category": THEME_COLOURS, "heatmap": THEME_COLOURS, "ramp": THEME_COLOURS}
    picture = picture_of(first(name).configure_range(**reds).configure_mark(color=THEME_COLOURS[0]))
    colours = colours_in(picture)
    assert colours
    assert [(red, green, blue) for red, green, blue in colours if max(green, blue) > 20] == []


def test_an_enabled_theme_is_followed():
    alt.theme.register("reds", enable=False)(lambda: {"config": {"range": {"category": THEME_COLOURS}}})
    with alt.theme.enable("reds"):
        picture = picture_of(first("turns_compared"))
    alt.theme.unregister("reds")
    assert colours_in(picture) == {(0x10, 0, 0), (0x20, 0, 0)}


def test_what_is_combined_is_valid_and_leaves_its_parts_as_they_were():
    chart = first("race_maps")
    before = chart.to_dict()
    rule = alt.Chart().mark_rule().encode(x=alt.datum(5))
    charts.titled((chart + rule + second("race_maps")) | first("sweep").interactive(), "Both").to_dict(validate=True)
    assert chart.to_dict() == before
    assert rule.encoding.y is alt.Undefined


def test_a_chart_can_still_be_filtered_and_given_a_parameter():
    longest = alt.param("longest", value=4)
    chart = first("turns_compared").add_params(longest).transform_filter(alt.datum.turns <= longest)
    assert max(first_axis(picture_of(chart), 0)[0]) == 4


def test_three_short_words_fit_one_row_on_a_phone():
    exact = pig.turns_to_target(pig.HoldAt(20))
    [key] = draw(charts.turns_compared(dict.fromkeys(("Exact", "Simulated", "Optimal play"), exact)), "phone").keys
    assert np.ptp([label.corners[0, 1] for label in key.labels]) == 0


@pytest.mark.parametrize("name", TWO_PANELS)
def test_drawn_twice_it_is_the_same_chart_and_yet_each_follows_its_own_pointer(name):
    one, other = FIRSTS[name](), FIRSTS[name]()
    assert one.to_dict() == other.to_dict()
    assert len(set(re.findall(r'"name": "(pointed\d*)"', (one | other).to_json()))) == 2
