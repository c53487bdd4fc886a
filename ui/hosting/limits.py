"""How much of the host the app may use. docs/hosting.md explains the figures."""

import os
from typing import NamedTuple

import streamlit as st


class Limits(NamedTuple):
    """All in bytes."""

    server: float  # with its child process
    solve: float  # the largest; results too large for the small shelf are kept in what is left of this
    quick_solve: float  # a quick solve of this size has room beside the largest
    small_results: float


USUAL = Limits(server=1e9, solve=300e6, quick_solve=100e6, small_results=100e6)
LOW_MEMORY = Limits(server=690e6, solve=120e6, quick_solve=65e6, small_results=60e6)
_SETTING = "ROLLORHOLD_LOW_MEMORY"


def chosen() -> Limits:
    """The limits that the environment or a secret asks for now. Streamlit copies only some secrets to the former."""
    secret = st.secrets.get(_SETTING) if st.secrets.load_if_toml_exists() else None
    is_low = any(str(value).strip().lower() in {"1", "true", "yes"} for value in (secret, os.environ.get(_SETTING)))
    return LOW_MEMORY if is_low else USUAL
