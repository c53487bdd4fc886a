"""Whether a student's simulation agrees with the exact answer, and if not, why not.

`engine.pig` has the public names. Those here are for the app, and may change.
"""

from .printed import Option, Reading, Role, Stated, read_mean, read_printout
from .tally import MAX_GAMES, Tally

__all__ = ["MAX_GAMES", "Option", "Reading", "Role", "Stated", "Tally", "read_mean", "read_printout"]
