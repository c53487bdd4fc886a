"""Every chart is drawn on random settings, and what was drawn is read. `PICTURE_SEEDS=50` tries many more."""

import ast
import os
from pathlib import Path

import pytest

from . import faults
from .cases import CASES, chart_of
from .drawing import draw

ROOT = Path(__file__).resolve().parents[2]
SEEDS = range(int(os.environ.get("PICTURE_SEEDS", "4")))
# For each seed in turn. A phone is the hardest, and the first two seeds have the least and the greatest sizes.
SCREENS = [("phone", "notebook"), ("phone", "wide"), ("phone",), ("phone",)]
PARTS = {
    "common.clickable",
    "combining.grouped",
    "keys.coloured",
    "panels.side_by_side",
}  # these only join others' marks


def name_of(function):
    return f"{function.__module__}.{function.__name__}"


def modules():
    for folder in ("engine", "ui", "pages"):
        for path in (ROOT / folder).rglob("*.py"):
            yield ".".join(path.relative_to(ROOT).with_suffix("").parts), ast.parse(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("function", CASES, ids=name_of)
def test_what_is_drawn_is_true_and_can_be_read(function):
    found = []
    for seed in SEEDS:
        chart = chart_of(function, seed)
        for screen in SCREENS[seed % len(SCREENS)]:
            picture = draw(chart, screen)
            assert len(picture.axes) >= 2
            assert picture.has_only_our_axes
            found += [f"seed {seed}, {screen}: {fault}" for fault in faults.of(picture)]
    assert not found, "\n".join(found)


def test_every_chart_has_a_case():
    """A chart function is known by what it returns, which mypy makes it declare. It may be tried through another."""
    functions = {
        f"{module}.{node.name}": ast.unparse(node.body)
        for module, tree in modules()
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
        if node.returns and ast.unparse(node.returns).endswith(("Chart", "Plot"))
    }
    tried = set(map(name_of, CASES))
    called = {name for name in functions for case in tried if f"{name.rpartition('.')[2]}(" in functions[case]}
    assert set(functions) - tried - called - {f"engine.charts.{part}" for part in PARTS} == set()


def test_charts_axes_and_keys_are_each_made_in_one_place():
    makers = {"Axis": set(), "Legend": set(), "Chart": set(), "altair_chart": set(), "vega_lite_chart": set()}
    for module, tree in modules():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in makers:
                makers[node.func.attr].add(module)
    assert makers["Axis"] == {"engine.charts.axes"}
    assert makers["Legend"] == {"engine.charts.keys"}
    assert makers["altair_chart"] == set()
    assert makers["vega_lite_chart"] == {"ui.chart", "ui.hosting.waiting"}  # the second is an unseen sample
    assert {module.rpartition(".")[0] for module in makers["Chart"]} == {"engine.charts"}
