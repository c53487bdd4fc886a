"""Users' text, as Streamlit's own Markdown draws it."""

import json
import string
import sys
from itertools import count

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.server import serving
from ui import words

from .tab import PATIENCE_MS

PAGE = """
import json
import streamlit as st

name, sources = json.loads(st.text_area("Sources") or '["none", []]')
with st.container(key=name):
    for source in sources:
        st.markdown(source)
st.text(f"{name} is drawn")
"""
CONSTRUCTS = [
    *[
        "1. Ann",
        "12) Ann",
        "1.",
        "- Bo",
        "-",
        "+ Bo",
        "* Bo",
        "- [x] Bo",
        "# Cy",
        "> Cy",
        "---",
        "===",
        "___",
        "    Di",
    ],
    *["```", "~~~", "`a`", "*a*", "__a__", "~~a~~", "[a](b)", "![a](b)", "[a]: b", "[^1]", "<b>a</b>", "<!-- a -->"],
    *["&amp;", "a\\", "a | b", ":-", "$a$", "$$", "http://a.bc", "www.a.bc", "a@b.cd", ":smile:", ":+1:", ":red[a]"],
    *[":material/home:", ":streamlit:", "::a", ":::a", "a -> b", "a <- b", "a <-> b", "a -- b", "a >= b", "a ~= b"],
]
PIECES = st.sampled_from([*string.punctuation, *CONSTRUCTS, " ", "\n", "1", "a", "é"])
TEXTS = st.lists(PIECES, min_size=1, max_size=4).map("".join).filter(str.strip)
PLACES = ["{0}", "{0} banked 50.", "Ann: +2  \n{0}", "{0}: +2  \n{0}: +3", "**{0} wins**, with {0} second"]
_DRAWN = """(boxes) => boxes.map((box) => [
    box.textContent,
    [...box.querySelectorAll("*")].map((each) => each.localName),
])"""


@pytest.fixture(scope="module")
def draw(screens, tmp_path_factory):
    """A function that gives the text and the tags that each piece of Markdown becomes."""
    folder, batches = tmp_path_factory.mktemp("markdown"), count()
    (folder / "page.py").write_text(PAGE)
    with (
        serving([sys.executable, "-m", "streamlit", "run", "page.py"], folder) as server,
        screens[0].new_page() as page,
    ):
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"http://{server.address}")

        def drawn(sources):
            name = f"batch{next(batches)}"
            page.get_by_role("textbox").fill(json.dumps([name, sources]))
            page.keyboard.press("Control+Enter")
            page.get_by_text(f"{name} is drawn").wait_for()
            page.wait_for_selector('[data-test-script-state="notRunning"]')
            page.get_by_test_id("stSkeleton").first.wait_for(state="detached")
            return page.locator(f".st-key-{name}").get_by_test_id("stMarkdownContainer").evaluate_all(_DRAWN)

        yield drawn


@settings(max_examples=4, deadline=None, derandomize=True, database=None, phases=[Phase.explicit, Phase.generate])
@given(st.lists(TEXTS, min_size=30, max_size=30, unique=True))
@example(CONSTRUCTS)
def test_any_text_is_shown_as_it_was_typed(draw, texts):
    cases = [(place, " ".join(text.split()), words.plain(text)) for text in texts for place in PLACES]
    drawn = draw([place.format(escaped) for place, _, escaped in cases])
    wrong = []
    for (place, typed, _), (shown, tags) in zip(cases, drawn, strict=True):
        expected = place.replace("**", "").replace("  \n", "\n").format(typed)
        if shown.replace("\u2060", "") != expected or not set(tags) <= _tags_of(place):
            wrong.append((expected, shown, tags))
    assert wrong == []


def _tags_of(place):
    return {"p", "br", "strong"} if "**" in place else {"p", "br"}
