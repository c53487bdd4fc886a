"""Setting a class its work, and marking what it hands in.

These names are for the command, and may change. `engine.pig` has the public ones.
"""

from .key import HANDOUT, key_frame, read_key
from .marking import mark_by_key, mark_folder
from .names import read_names
from .task import Exercise, Task
from .variants import WORTH_SETTING, Assignment, assign

__all__ = [
    "HANDOUT",
    "WORTH_SETTING",
    "Assignment",
    "Exercise",
    "Task",
    "assign",
    "key_frame",
    "mark_by_key",
    "mark_folder",
    "read_key",
    "read_names",
]
