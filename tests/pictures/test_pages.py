"""The charts that pages send, at settings that are hard on an axis or a key."""

import json
import re

import numpy as np
import pyarrow
import pytest

from engine import charts, pig
from tests.pages.driver import visit

from . import faults
from .drawing import draw, draw_spec, rows_of

DARK_PAGE, LIGHT_PAGE = "#171614", "#ffffff"  # Streamlit's backgrounds


def pictures(page, screen, **link):
    for chart in visit(page, **link).get("vega_lite_chart"):
        tables = {each.name: pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.proto.datasets}
        datasets = {name: rows_of(table) for name, table in tables.items()}
        yield draw_spec(json.loads(chart.proto.spec) | {"datasets": datasets}, screen)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("histogram", {"seed": 2}),
        ("histogram", {"kept": "hold-15~hold-25"}),
        ("multiplayer_pig", {"view": "sweep", "vary": "minimum_bank", "plot": "first", "upto": 10}),
        ("multiplayer_pig", {"view": "many", "target": 30, "score1": 25, "total": 4}),
        ("designer", {"view": "race", "target": 1}),
        ("designer", {"view": "sweep", "target": 10, "plot": "head_start", "ending": "equal_turns"}),
        ("designer", {"view": "thresholds", "game": "bag", "bag": "v1~Gem.3.10.0~Trap.2.0.1", "target": 95}),
        ("designer", {"view": "histogram", "game": "bag", "bag": "v1~Gem.1.5.0"}),
        ("farkle", {"view": "bank", "rules": "v1-tavern-target.300-minimum_bank.1000"}),
    ],
)
def test_a_pages_charts_are_true(page, link):
    assert [faults.of(picture) for picture in pictures(page, "phone", **link)] in ([[]], [[], []])


def test_coinos_key_has_the_numbers_that_are_on_its_map():
    """With five coins it is never best to flip an even number."""
    [picture] = pictures("coino", "wide")
    assert ["1", "3", "5"] in [[label.words for label in key.labels] for key in picture.keys]


def test_a_long_name_is_written_in_full():
    name = "d20 (bust on 1, 2 and 20), to 1,000, bank at least 25, a safe first throw, hold after 12 throws"
    chart = charts.titled(charts.turns_compared({name: pig.turns_to_target(pig.HoldAt(20))}), name, name)
    picture = draw(chart, "phone")
    for role in ("title-text", "title-subtitle", "legend-label"):
        assert " ".join(text.words for text in picture.texts if text.role == role) == name


def test_the_games_that_are_not_followed_show_in_both_themes():
    """A contrast of 1 is invisible. These lines are meant to stay behind the followed ones, so 1.5 is enough."""
    paths = pig.score_paths(pig.HoldAt(20), games=100)
    for chart in (charts.sample_paths(paths, 100), charts.paths_compared({"one": paths}, [100])):
        svg = draw(chart, "wide").svg
        faint = set(re.findall(r'stroke="(#\w{6})" stroke-width="1(?:\.2)?" opacity="(0\.\d+)"', svg))
        assert faint
        for colour, opacity in faint:
            assert min(_contrast(colour, float(opacity), page) for page in (DARK_PAGE, LIGHT_PAGE)) >= 1.5


def _contrast(colour, opacity, page):
    """The contrast ratio of WCAG 2 between a page and a translucent line on it."""
    ink, paper = (np.array(list(bytes.fromhex(each[1:]))) / 255 for each in (colour, page))
    both = np.array([opacity * ink + (1 - opacity) * paper, paper])
    linear = np.where(both <= 0.04045, both / 12.92, ((both + 0.055) / 1.055) ** 2.4)
    luminances = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    return luminances.max() / luminances.min()
