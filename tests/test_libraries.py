"""docs/libraries.md lists every reach into another library. This finds those in Python, and holds them to the list."""

import ast
import re
import sys
from contextlib import suppress
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[1]
FILES = [ROOT / "streamlit_app.py"] + [
    file for folder in ("engine", "ui", "pages") for file in sorted((ROOT / folder).rglob("*.py"))
]
NO_LIBRARY = {"engine", "ui", *sys.stdlib_module_names}
PUBLIC_IN_PYTHON = {"_replace", "_asdict", "_fields", "_make", "_exit"}
PATCHERS = {"setattr", "delattr", "patch", "set_option"}
DOCUMENTED = re.compile(  # inner modules that their library's own manual describes
    r"numpy\.(typing|random|linalg|fft|lib\.npyio|lib\.stride_tricks)|pandas\.(api\.types|errors)"
    r"|scipy\.(special|sparse|linalg|optimize|stats)|numba\.(types|config|extending\.is_jitted)|llvmlite\.binding"
    r"|streamlit\.(column_config|components\.v2)"
)


class Row(NamedTuple):
    """What is in backticks in each column of the manual's table."""

    files: list[str]
    names: list[str]
    why: list[str]
    tests: list[str]


def listed():
    lines = (ROOT / "docs" / "libraries.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("|").split("|") for line in lines if line.startswith("| `")]
    return [Row(*(re.findall("`(.+?)`", cell) for cell in row)) for row in rows]


def reaches(source):
    """Private names that are not the file's own, the inner modules that it uses, and whatever it patches."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = imported_from_libraries(nodes)
    used = {*imported.values(), *(full_name(node, imported) for node in outermost(nodes))} - {None}
    inner = {name for name in used if is_in_an_inner_module(name) and not DOCUMENTED.match(name)}
    private = {part for name in used for part in name.split(".") if is_private(part)}
    return inner | private | others_private_names(nodes) | set(patched(nodes, imported))


def imported_from_libraries(nodes):
    """The full name behind each name that a file imports."""
    imported = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                imported[alias.asname or alias.name] = alias.name
                if not alias.asname:
                    imported[package] = package
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    return {name: full for name, full in imported.items() if full.partition(".")[0] not in NO_LIBRARY}


def outermost(nodes):
    """`np.lib.npyio`, but not the `np.lib` inside it."""
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    return set(attributes) - {node.value for node in attributes}


def full_name(node, imported):
    """Of the names at the start of an expression: "numpy.zeros" for `np.zeros(3).size`."""
    dotted = re.match(r"[\w.]*", ast.unparse(node))[0]
    first, dot, rest = dotted.partition(".")
    return imported[first] + dot + rest if first in imported else None


def is_in_an_inner_module(name):
    library, _, rest = name.partition(".")
    inner = rest.partition(".")[0]
    if not inner.isidentifier():
        return False
    found = getattr(import_module(library), inner, None)
    if found is None:
        with suppress(ImportError):
            found = import_module(f"{library}.{inner}")
    return isinstance(found, ModuleType)


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in PUBLIC_IN_PYTHON


def others_private_names(nodes):
    own = set()
    used = set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                own.add(name)
            case ast.Attribute(ast.Name("self" | "cls"), name):
                own.add(name)
            case ast.Attribute(_, name):
                used.add(name)
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                used.add(name)
            case ast.Call(ast.Name("kernel"), _, keywords):  # its options go to numba
                used |= {keyword.arg for keyword in keywords if keyword.arg}
    return set(filter(is_private, used - own))


def patched(nodes, imported):
    for node in nodes:
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            name = full_name(node, imported)
            if name and not name.startswith(("streamlit.session_state", "streamlit.query_params")):
                yield name
        elif isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in PATCHERS:
            yield from filter(None, [full_name(part, imported) for part in (node.func, *node.args[:1])])


def is_listed(reach, file, rows):
    """A row that names a module covers all that is in it."""
    names = [name for row in rows if any(fnmatch(file, pattern) for pattern in row.files) for name in row.names]
    return any(f"{reach}.".startswith(f"{name}.") for name in names)


def test_every_reach_is_listed():
    rows = listed()
    unlisted = []
    for file in FILES:
        name = file.relative_to(ROOT).as_posix()
        found = reaches(file.read_text(encoding="utf-8"))
        unlisted += [f"{name}: {reach}" for reach in sorted(found) if not is_listed(reach, name, rows)]
    assert unlisted == []


def test_all_that_is_listed_is_still_there():
    everything = [file for folder in ("engine", "ui", "pages", ".streamlit") for file in (ROOT / folder).rglob("*.*")]
    paths = [file.relative_to(ROOT).as_posix() for file in everything if "__pycache__" not in file.parts]
    gone = []
    for row in listed():
        gone += [pattern for pattern in row.files if not any(fnmatch(path, pattern) for path in paths)]
        gone += [test for test in row.tests if not (ROOT / "tests" / test).exists()]
        files = [ROOT / path for path in paths if any(fnmatch(path, pattern) for pattern in row.files)]
        text = "".join(file.read_text(encoding="utf-8") for file in files)
        gone += [name for name in row.names if name.rpartition(".")[2] not in text]
    assert gone == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from numba.core import compiler", {"numba.core.compiler"}),
        ("import streamlit.runtime", {"streamlit.runtime"}),
        ("from streamlit import config", {"streamlit.config"}),
        ("import altair as alt; alt.utils.schemapi", {"altair.utils.schemapi"}),
        ("from streamlit import _main", {"_main"}),
        ("chart._kwds", {"_kwds"}),
        ("getattr(chart, '_kwds')", {"_kwds"}),
        ("kernel(_nrt=False)", {"_nrt"}),
        ("import altair as alt; alt.Chart.copy = print", {"altair.Chart.copy"}),
        ("import altair as alt; setattr(alt.Chart, 'copy', print)", {"altair.Chart"}),
        ("import pandas as pd; pd.set_option('display.width', 9)", {"pandas.set_option"}),
        ("import numpy as np; np.random.default_rng(np.zeros(1).size)", set()),
        ("self._mine = other._mine._replace()", set()),
    ],
)
def test_each_kind_of_reach_is_found(source, expected):
    assert reaches(source) == expected
