"""Game Lab: type in a small game and see it solved."""

from engine.lab import Endless, Mistakes
from ui import controls, layout
from ui.game_lab import desk, editor, skill, solved, stepper, steps, views, wording
from ui.game_lab.parameters import VIEW
from ui.hosting import cached

layout.page("Game Lab", "Write a game as a table, with a row for each move or outcome, and see it solved.")
stepper.add_styles()
table = desk.choose_table()
editor.edit(table, is_folded=VIEW.get() == "steps")

if table.discount is not None:
    with layout.refusals():
        try:
            answer = cached.solve("Solving", solved.solve, table.rows, table.discount)
        except Mistakes as mistakes:
            desk.show_mistakes(table, mistakes)
        except Endless as endless:
            desk.offer_a_discount(endless)
        else:
            if not controls.is_revealed():
                views.whole(answer, is_revealed=False)
            elif (view := VIEW.tabs("View")) == "steps":
                steps.step_by_step(answer)
                layout.finding(wording.headline(answer.scene))
            elif view == "random":
                skill.against_random(answer, table.rows)
            else:
                layout.finding(wording.headline(answer.scene))
                views.whole(answer)
                views.results(answer)
layout.method(views.METHOD)
