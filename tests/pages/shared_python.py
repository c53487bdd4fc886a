"""What Share offers under a chart, as a visitor would take it: its CSV, and its Python."""

import ast
import contextlib
import io
import re
import sys
from unittest.mock import patch

import pandas as pd
import pyarrow

import engine
from ui import layout

from .driver import text_of, unfold


def named_tables(chart):
    """The tables that were sent with a chart, by name."""
    return {each.name: pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.proto.datasets}


def tables_of(chart):
    return list(named_tables(chart).values())


def drawn(app):
    """The tables of the first chart."""
    return named_tables(app.get("vega_lite_chart")[0])


def csv_of(app, monkeypatch):
    """The first chart's CSV, and the name of its file."""
    files = []
    monkeypatch.setattr(layout, "download_csv", lambda table, name: files.append((layout.made(table), name)))
    unfold(app, "Share")
    table, name = files[0]
    return pd.read_csv(io.StringIO(table.to_csv(index=False))), name


def run_its_python(app):
    """Run the first chart's program."""
    return _run(unfold(app, "Share").code[0].value)


def _run(program):
    """Its variables, what it printed, and the chart that it ends on."""
    *statements, last = ast.parse(program).body
    names, printed = {}, io.StringIO()
    with patch.dict(sys.modules, rollorhold=engine), contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "Share", "exec"), names)
        chart = eval(compile(ast.Expression(last.value), "Share", "eval"), names).to_dict()
    return names, printed.getvalue(), chart


def check_every_program(app):
    """Each chart's Share must be open. What a program prints must be on the page, and what it draws in the chart."""
    for code, chart in zip(app.code, app.get("vega_lite_chart"), strict=True):
        _, printed, picture = _run(code.value)
        tables = [table.value.to_string(float_format="{:.4f}".format) for table in app.dataframe]
        on_the_page = " ".join([text_of(app), *tables])
        figures = re.findall(r"\d+(?:\.\d+)?", printed)
        assert figures
        assert [figure for figure in figures if figure not in on_the_page] == []
        sent = {_numbers_in(table.to_dict("records")) for table in tables_of(chart)}
        assert {_numbers_in(rows) for rows in picture["datasets"].values()} == sent


def _numbers_in(rows):
    cells = [cell for row in rows for cell in row.values() if isinstance(cell, int | float) and cell == cell]
    return tuple(sorted(round(float(cell), 9) for cell in cells))
