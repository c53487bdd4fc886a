"""The method: how these games are solved, in steps that can be shown to a class."""

from ui import layout
from ui.method import lessons

layout.page("The method", "How is a game solved? Every picture and number here comes from a real solve.")
lessons.show()
