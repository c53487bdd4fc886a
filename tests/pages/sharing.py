"""What Share offers under a chart, as a visitor would take it."""

import ast
import contextlib
import io
import sys

import pandas as pd
import pyarrow

import engine
from ui import layout

from .driver import unfold


def drawn(app):
    """The tables of the first chart."""
    datasets = app.get("vega_lite_chart")[0].proto.datasets
    return {each.name: pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in datasets}


def csv_of(app, monkeypatch):
    """The first chart's CSV, and the name of its file."""
    files = []
    monkeypatch.setattr(layout, "download_csv", lambda table, name: files.append((layout.made(table), name)))
    unfold(app, "Share")
    table, name = files[0]
    return pd.read_csv(io.StringIO(table.to_csv(index=False))), name


def run_its_python(app, monkeypatch):
    """Run the first chart's program. Returns its variables, what it printed, and the chart that it ends on."""
    *statements, last = ast.parse(unfold(app, "Share").code[0].value).body
    monkeypatch.setitem(sys.modules, "rollorhold", engine)
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "Share", "exec"), names)
    chart = eval(compile(ast.Expression(last.value), "Share", "eval"), names)
    return names, printed.getvalue(), chart.to_dict()
