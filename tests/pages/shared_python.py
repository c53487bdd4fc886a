"""Run the Python that Share offers, and hold it to the chart that the page has sent."""

import ast
import contextlib
import io
import re
import sys
from unittest.mock import patch

import pyarrow

import engine

from .driver import text_of


def tables_of(chart):
    return [pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.proto.datasets]


def check_every_program(app):
    """Each chart's Share must be open. What a program prints must be on the page, and what it draws in the chart."""
    for code, chart in zip(app.code, app.get("vega_lite_chart"), strict=True):
        *statements, last = ast.parse(code.value).body
        names, printed = {}, io.StringIO()
        with patch.dict(sys.modules, rollorhold=engine), contextlib.redirect_stdout(printed):
            exec(compile(ast.Module(statements, []), "share", "exec"), names)
            drawn = eval(compile(ast.Expression(last.value), "share", "eval"), names).to_dict()

        tables = [table.value.to_string(float_format="{:.4f}".format) for table in app.dataframe]
        on_the_page = " ".join([text_of(app), *tables])
        figures = re.findall(r"\d+(?:\.\d+)?", printed.getvalue())
        assert figures
        assert [figure for figure in figures if figure not in on_the_page] == []
        sent = {_numbers_in(table.to_dict("records")) for table in tables_of(chart)}
        assert {_numbers_in(rows) for rows in drawn["datasets"].values()} == sent


def _numbers_in(rows):
    cells = [cell for row in rows for cell in row.values() if isinstance(cell, int | float) and cell == cell]
    return tuple(sorted(round(float(cell), 9) for cell in cells))
