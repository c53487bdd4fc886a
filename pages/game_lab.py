"""Game Lab: type in a small game and see it solved."""

import streamlit as st

from engine.lab import Endless, Mistakes
from ui import controls, layout, live
from ui.game_lab import desk, editor, guessing, skill, solved, stepper, steps, views, wording
from ui.game_lab.parameters import VIEW
from ui.hosting import cached

layout.page("Game Lab", "What is your game worth? Write a row for each move or outcome.")
stepper.add_styles()
table = desk.choose_table()
view = VIEW.tabs("View") if controls.REVEAL.get() else VIEW.default

# The answer always has a place above the table, so that the table stays still while somebody types in it.
answer = st.container()
if view == "solved":
    editor.edit(table, is_folded=False)
    picture = st.container()
else:
    picture = st.container()
    editor.edit(table, is_folded=True)
layout.method(views.METHOD)

game = None
if table.discount is not None:
    with picture, layout.refusals():
        try:
            game = cached.solve("Solving", solved.solve, table.rows, table.discount)
        except Mistakes as mistakes:
            desk.show_mistakes(table, mistakes)
        except Endless as endless:
            desk.offer_a_discount(endless)

with answer:
    is_guessing = game is not None and guessing.question(game, table).is_asked()
    if game is None:
        layout.finding("This table has no answer yet.")
    elif not is_guessing and view != "random":
        layout.finding(f"{wording.headline(game.scene)} {guessing.verdict(game, table)}".strip())

if game is not None:
    with picture:
        if view == "steps":
            live.part(steps.step_by_step, game)
        elif view == "random":
            live.part(skill.against_random, game, table)
        else:
            live.part(views.whole, game, is_revealed=not is_guessing)
