"""A class plays on its phones, or with real dice, and its results are set beside the theory."""

from ui import layout
from ui.pig.classroom import entrance, pupil, sheet, teacher
from ui.pig.classroom.parameters import PUPIL, TEACHER, VIEW

heading = layout.page("Classroom")
view = VIEW.get()
room = entrance.room_of_the_code()
if TEACHER.text:
    teacher.show(heading)
elif view == "sheet":
    sheet.show(heading)
elif room and view == "wall":
    teacher.show_wall(heading, room)
elif room:
    pupil.show(heading, room)
elif PUPIL.text or view == "wall":
    entrance.wait_for_the_room()
else:
    entrance.show(heading)
