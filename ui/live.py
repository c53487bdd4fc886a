"""The live part of a page: its answer, and the controls and keys that change only that.

When one of those is used, Streamlit runs the part alone, as a fragment. The menu, the heading and the rules stay as
they are, which halves the time to answer. A long solve stops for newer input, which Streamlit would otherwise keep
waiting.

The whole page runs instead while a warning is up, or after a change to a parameter that follows the visitor or was read
outside the part. So read a game's record only inside.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from . import layout, navigation
from .hosting import waiting
from .state import run, taps, visit

Arguments = ParamSpec("Arguments")


def part(draw: Callable[Arguments, object], *args: Arguments.args, **options: Arguments.kwargs) -> None:
    """The last call of a page. The arguments are kept for later runs, so `draw` must read the link for itself."""
    surroundings = run.Surroundings.so_far()
    runs = count()
    draw_part = partial(draw, *args, **options)

    @st.fragment(key=taps.LIVE_PART)
    def either_way() -> None:
        content, receipts = st.container(key="live"), st.container(key="unseen_live")
        notices = content.container()
        taps.inbox().is_emptied_by_live_part = False
        if next(runs) == 0:  # with the rest of the page
            with content, layout.refusals():
                draw_part()
            _allow_alone()
            return
        with content, waiting.explained():
            run.begin_part(surroundings, notices, receipts)
            navigation.forget_links()
            _keep_up_with(surroundings)
            with layout.refusals():
                draw_part()
        _keep_up_with(surroundings)
        layout.finish()
        _allow_alone()

    either_way()


def _keep_up_with(surroundings: run.Surroundings) -> None:
    if surroundings.have_changed():
        st.rerun()


def _allow_alone() -> None:
    """Only a whole run can take down a notice at the top of the page, or write the repairs that it speaks of."""
    now, context = visit.current(), get_script_run_ctx()
    if context and not now.has_notice and not now.repairs:
        now.live_page = context.page_script_hash
