"""A game written as a table, with a row for each move or outcome. It is data only: nothing in it is ever run."""

from ..solver.solution import Endless
from .build_game import Mistakes, UnclearCommas, UnclearPoints, build_game
from .cells import parse_discount, written
from .cut_cycle import Cut, Piece, Round, cut_cycle
from .formats import FORMATS, NEWEST_FORMAT, from_format
from .read_table import read_table
from .rows import COLUMNS, FileRows, Row, with_plain_kind, with_points
from .table_game import Arrow, FromAnywhere, TableGame, Values, arrow_to
from .write_table import write_table

__all__ = [
    "COLUMNS",
    "FORMATS",
    "NEWEST_FORMAT",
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
    "from_format",
    "parse_discount",
    "read_table",
    "with_plain_kind",
    "with_points",
    "write_table",
    "written",
]
