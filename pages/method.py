"""The method: how these games are solved, in steps that can be shown to a class."""

from ui import layout, live
from ui.game_lab import stepper
from ui.method import lessons

layout.page("The method", "How is a game solved? Every number here comes from a real solve.")
stepper.add_styles()
live.part(lessons.show)
