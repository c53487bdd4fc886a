"""Redraw a page when another visitor has changed what it shows."""

from collections.abc import Callable
from itertools import count

import streamlit as st

from ui.hosting import lane


def for_news(look: Callable[[], object], seen: object, seconds: float) -> None:
    """Every so many `seconds`, run the page again if `look` no longer gives what was `seen` before it was drawn.

    A look draws nothing, so it costs little and disturbs no control. Call this last: a look that came due during a
    long solve would count as the visitor's input, and end the solve.
    """
    looks = count()

    @st.fragment(run_every=seconds)
    def watch() -> None:
        is_with_the_page = next(looks) == 0
        if not is_with_the_page and look() != seen:
            lane.lower_priority()  # nobody waits for this redraw, and a whole class waits for its taps
            st.rerun()

    watch()
