"""Coino: how many coins to flip."""

import streamlit as st

from engine import coino
from ui import controls, layout, live
from ui.coino import views
from ui.hosting import cached

VIEWS = {
    "map": ("Map", views.strategy),
    "choices": ("Each choice", views.choices),
    "simulation": ("Simulation", views.simulation),
}


def show(view: views.View, coins: int, target: int) -> None:
    control, answer = layout.control_and_answer()
    with answer:
        solution = cached.solve("Solving", coino.solve, coins, target)
    with control:
        position = views.position_in(solution)
    view(position, answer)
    layout.method(views.METHOD)


heading = layout.page("Coino", "How many of your coins should you flip?")
with st.sidebar:
    coins = views.COINS.stepped("Coins at the start", views.SIZES)
    target = views.TARGET.stepped("Points to win", views.SIZES)
heading.caption(
    "More heads than tails scores a point for each head. Otherwise you lose the tails. "
    f"Reach {target:,} before your coins run out."
)
view = controls.view(VIEWS)
if view is views.simulation:
    with st.sidebar:
        views.GAMES.scale("Games")
        controls.seed()
live.part(show, view, coins, target)
