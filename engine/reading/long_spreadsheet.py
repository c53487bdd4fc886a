"""Tables with too many rows to take one at a time. pandas reads them, and each different cell is parsed only once."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InvalidInput
from ..frames import Frame
from ..numerics.arrays import Floats
from . import markdown
from .spreadsheet import Spreadsheet, split_lines
from .text import parse_number

if TYPE_CHECKING:
    import pandas

SPACES = " "  # as a separator, which programs print but spreadsheets do not
_OPENING = 20_000  # characters, which show how a table is written
_BLANKS = ["", "NA", "N/A", "NaN", "nan", "None", "null"]


@dataclass(frozen=True)
class Column:
    """The `cells` under a heading. Their index has the number of each one's line, or row."""

    heading: str
    cells: pandas.Series

    def place(self, row: int) -> str:
        return f"{self.cells.index.name} {self.cells.index[row]:,}"

    def parsed(self, parse: Callable[[str], float]) -> Floats:
        """Each cell as `parse` reads it, and NaN where it is blank."""
        codes, texts = self.cells.factorize()
        numbers = np.full(len(texts) + 1, np.nan)  # the code of a blank is -1
        for code, text in enumerate(texts):
            try:
                numbers[code] = parse(str(text).strip()) if str(text).strip() else np.nan
            except InvalidInput as error:
                raise InvalidInput(f"{self.place(int(np.argmax(codes == code)))}, {self.heading}: {error}") from None
        return np.asarray(numbers[codes])

    def decimals(self) -> Floats:
        """Like `parsed`, for numbers that are nearly all different. A comma can only be a decimal one."""
        import pandas as pd

        if pd.api.types.is_numeric_dtype(self.cells):
            return self.cells.to_numpy(dtype=float, na_value=np.nan)
        texts = self.cells.astype("string").str.strip().str.replace(",", ".")
        numbers = pd.to_numeric(texts.str.rstrip("% "), errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        numbers = np.where(texts.str.endswith("%").fillna(False), numbers / 100, numbers)
        is_odd = np.isnan(numbers)  # such as 6/7, or a word
        numbers[is_odd] = Column(self.heading, texts[is_odd]).parsed(lambda text: float(parse_number(text)))
        return numbers


def body_of(sheet: Spreadsheet, with_decimals: Collection[int]) -> Frame:
    """The rows under the header, by line, without comments or repeats of the header. Its columns are numbered.

    Cells stay text, except in the columns `with_decimals`.
    """
    width = len(sheet.headings)
    is_markdown = sheet.separator == "|" and markdown.has_table(sheet.text[:_OPENING])
    body = _from_markdown(sheet) if is_markdown else _from_csv(sheet, with_decimals)
    body = body.rename_axis("Line")

    def where(column: int, fits: Callable[[str], bool]) -> pandas.Series:
        texts = [] if body[column].dtype.kind in "if" else body[column].dropna().unique()
        return body[column].isin([text for text in texts if fits(str(text).strip().lower())])

    is_comment = where(0, lambda cell: cell.startswith("#"))
    named = next(column for column, heading in enumerate(sheet.headings) if heading)
    is_header = where(named, sheet.headings[named].__eq__) & body[0].isna().eq(named > 0)
    body = body[body.notna().any(axis=1) & ~is_comment & ~is_header]
    if len(extra := body[width].dropna()):
        raise _past_the_last_column(extra.index[0], sheet)
    return body.drop(columns=width)


def _from_csv(sheet: Spreadsheet, with_decimals: Collection[int]) -> Frame:
    """It has a spare column, to catch cells that are past the last."""
    import pandas as pd

    columns = range(len(sheet.headings) + 1)
    has_decimal_commas = sheet.separator != "," and re.search(r"\d,\d", sheet.text[:_OPENING])
    try:
        body = pd.read_csv(
            io.BytesIO(sheet.text.encode()),
            sep=r"\s+" if sheet.separator == SPACES else sheet.separator,
            decimal="," if has_decimal_commas else ".",
            names=list(columns),
            dtype={column: "category" for column in columns if column not in with_decimals},
            skiprows=sheet.header_line,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=_BLANKS,
        )
    except pd.errors.ParserError as error:
        if too_long := re.search(r"fields in line (\d+)", str(error)):
            raise _past_the_last_column(int(too_long[1]), sheet) from None
        raise InvalidInput("A cell never ends. Is a closing quote missing?") from None
    if not isinstance(body.index, pd.RangeIndex):  # pandas takes the extra cells of a first row for an index
        raise _past_the_last_column(sheet.header_line + 1, sheet)
    return body.set_axis(body.index + sheet.header_line + 1)


def _from_markdown(sheet: Spreadsheet) -> Frame:
    import pandas as pd

    width = len(sheet.headings) + 1
    rows = {line: cells[:width] for line, cells in split_lines(sheet.text, "|") if line > sheet.header_line}
    body = pd.DataFrame(list(rows.values()), index=list(rows)).reindex(columns=range(width))
    return body.mask(body.isin(_BLANKS))


def _past_the_last_column(line: int, sheet: Spreadsheet) -> InvalidInput:
    return InvalidInput(
        f"Line {line:,} has more cells than the header. Put quotes around a cell that contains {sheet.separator!r}."
    )
