"""Coino: how many coins to flip."""

import streamlit as st

from engine import coino
from ui import controls, layout
from ui.coino import views
from ui.hosting import cached

VIEWS = {
    "map": ("Map", views.strategy),
    "choices": ("Each choice", views.choices),
    "simulation": ("Simulation", views.simulation),
}

layout.page(
    "Coino",
    "Flip as many of your coins as you like. More heads than tails earns a point for each head; "
    "otherwise you lose the tails. Can you reach the target before the coins run out?",
)
with st.sidebar:
    coins = views.COINS.stepped("Coins at the start", views.SIZES)
    target = views.TARGET.stepped("Points to win", views.SIZES)
show = controls.view(VIEWS)
show(cached.solve("Solving", coino.solve, coins, target))
layout.method(views.METHOD)
