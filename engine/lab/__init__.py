"""A game written as a table, with a row for each move or outcome. It is data only: nothing in it is ever run.

A name imported as itself is for the app and the command, and may change.
"""

from .build import Mistakes, build_game
from .build import UnclearCommas as UnclearCommas
from .cells import KINDS as KINDS
from .cut import Cut as Cut
from .cut import Piece as Piece
from .cut import Round as Round
from .cut import cut_cycle as cut_cycle
from .rows import COLUMNS, Row, read_table, write_table
from .rows import format_of as format_of
from .rows import with_plain_kind as with_plain_kind
from .table import Arrow as Arrow
from .table import TableGame
from .table import Values as Values
from .table import arrow_to as arrow_to

__all__ = ["COLUMNS", "Mistakes", "Row", "TableGame", "build_game", "read_table", "write_table"]
