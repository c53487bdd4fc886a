"""Open pages through Streamlit's AppTest, as a visitor with a link would."""

import json
import re
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl

import altair as alt
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).resolve().parents[2]
_valid_shapes = set()
_NOT_A_NUMBER = re.compile(r"(?<![a-zA-Z'“])(nan|NaN|inf)(?![a-zA-Z])")


def visit(page, *, unfolded=(), **parameters):
    """`unfolded` has the labels of any folds, Share or Compare to open."""
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=240)
    app.switch_page(f"pages/{page}.py")
    app.query_params.update({name: str(value) for name, value in parameters.items()})
    with patch("streamlit.components.v2.manifest_scanner.scan_component_manifests", list):  # half of a visit's time
        run(app)
    return unfold(app, *unfolded)


def run(app_or_widget):
    """Rerun, as in `run(control(app, "threshold").set_value(25))`. No page may raise, or draw a bad chart."""
    app = app_or_widget if isinstance(app_or_widget, AppTest) else app_or_widget.root._runner
    for key in getattr(app, "opened", ()):  # AppTest does not send their state, as a browser would
        app.session_state[key] = True
    app = app_or_widget.run()
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
    assert not _NOT_A_NUMBER.search(answer_of(app)), answer_of(app)
    for chart in app.get("vega_lite_chart"):
        _validate(chart.proto.spec)
    return app


def control(app, name):
    """The widget that is bound to `name`. Its key gains a "~2" whenever the server replaces it."""
    keyed = [node for node in (*app.main, *app.sidebar) if getattr(node, "key", None)]
    return next(node for node in keyed if node.key.partition("~")[0] == name)


def press(app, key):
    return run(control(app, key).click())


def folds(app):
    """The folds and drawers that compute nothing until they are opened, as pairs of a label and a key."""
    blocks = [node.proto for node in app.main if node.type in ("expander", "expandable", "status", "popover")]
    blocks = [block.popover if hasattr(block, "popover") else block for block in blocks]
    return [(block.label, block.id.split("-", 2)[-1]) for block in blocks if block.id]


def unfold(app, *labels):
    """Open every fold, Share or Compare with each of these labels in turn. They stay open."""
    for label in labels:
        keys = [key for each, key in folds(app) if each == label]
        assert keys, f"{label} is not among {folds(app)}"
        app.opened = {*getattr(app, "opened", ()), *keys}
        run(app)
    return app


def follow_link(app, page):
    """Follow the first link to a page, as the menu has it."""
    link = next(node.proto for node in app.get("page_link") if node.proto.page == page.removeprefix("home"))
    app.query_params.clear()
    app.query_params.update(parse_qsl(link.query_string, keep_blank_values=True))
    return run(app.switch_page(f"pages/{page}.py"))


def pads(app):
    """The keys of each tap pad, by its title."""
    drawn = [node.proto for node in app.get("bidi_component") if node.proto.component_name.endswith("_pad")]
    return {data["title"]: data["keys"] for data in (json.loads(pad.json or pad.mixed.json) for pad in drawn)}


def tap(app, *taps):
    """Make taps, as if all of them came before the page was redrawn."""
    app.session_state["_visit"].kept["taps"].waiting.extend((0, each) for each in taps)
    return run(app)


def _validate(spec):
    """Check the chart as it was sent. That is slow, so charts that differ only in text and numbers share one."""
    shape = re.sub(r'"[^"]*[\d ][^"]*"|[\d.]+', "", json.dumps(json.loads(spec), separators=",:"))
    if shape not in _valid_shapes:
        alt.Root.validate(json.loads(spec))
        _valid_shapes.add(shape)


def text_of(app):
    """All the prose and headline figures on the page, without Markdown's marks."""
    parts = [item.value for kind in ("markdown", "caption", "subheader", "info", "success") for item in app.get(kind)]
    return _unmarked(parts + [f"{metric.label}: {metric.value}" for metric in app.metric])


def answer_of(app):
    """The page's findings, figures and their notes: all its text but the heading, the menu and what is folded away."""

    def shown(node):
        if node.type in ("expander", "popover") or getattr(node, "key", None) in ("heading", "menu"):
            return
        if node.type in ("markdown", "caption", "metric"):
            yield f"{node.label}: {node.value}" if node.type == "metric" else node.value
        for child in getattr(node, "children", {}).values():
            yield from shown(child)

    return _unmarked(list(shown(app.main)))


def complaints(app):
    """The errors and warnings on the page, and the refusals that float over it."""
    floating = [toast for toast in app.toast if toast.icon == ":material/block:"]
    return _unmarked([item.value for item in (*app.error, *app.warning, *floating)])


def link_of(app):
    return {name: value[-1] if isinstance(value, list) else value for name, value in app.query_params.items()}


def _unmarked(parts):
    return "\n".join(parts).replace("**", "").replace("\\", "").replace("\u2060", "")
