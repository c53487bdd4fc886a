"""A game written as a table, with a row for each move or outcome. It is data only: nothing in it is ever run."""

from ..solver.solution import Endless
from .build import Mistakes, UnclearCommas, UnclearPoints, build_game
from .cells import parse_discount, written
from .cut import Cut, Piece, Round, cut_cycle
from .files import FORMATS, format_of, from_format, read_table, write_table
from .rows import COLUMNS, FileRows, Row, with_plain_kind, with_points
from .table import Arrow, FromAnywhere, TableGame, Values, arrow_to

__all__ = [
    "COLUMNS",
    "FORMATS",
    "Arrow",
    "Cut",
    "Endless",
    "FileRows",
    "FromAnywhere",
    "Mistakes",
    "Piece",
    "Round",
    "Row",
    "TableGame",
    "UnclearCommas",
    "UnclearPoints",
    "Values",
    "arrow_to",
    "build_game",
    "cut_cycle",
    "format_of",
    "from_format",
    "parse_discount",
    "read_table",
    "with_plain_kind",
    "with_points",
    "write_table",
    "written",
]
