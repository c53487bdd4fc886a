"""Read the manual: its pages, the code that they quote, and the Python names that this code stands for.

A Python page describes one package. In each of its table rows and paragraphs, a quoted name is one of the package's
own, or a member of a class that the same row, its table's heading or the paragraph names.
"""

import ast
import builtins
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from engine.distribution import Distribution
from engine.estimate import Estimate
from engine.simulation import Simulation

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
GAMES = sorted(file.parent.name for file in ROOT.glob("engine/*/model.py"))
PYTHON_PAGES = {  # by package, where "" is `engine` itself
    "": DOCS / "python.md",
    "game": DOCS / "your-own-game.md",
    "charts": DOCS / "charts.md",
    **{game: DOCS / f"{game.replace('_', '-')}-python.md" for game in GAMES},
}
SHARED_RESULTS = {"Distribution": Distribution, "Estimate": Estimate, "Simulation": Simulation}  # given, not imported
_FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


class Name(NamedTuple):
    """Its `owner` is a package's name, or a class."""

    owner: object
    name: str

    @property
    def value(self):
        if isinstance(self.owner, str):
            return names_in(self.owner)[self.name]
        return getattr(self.owner, self.name, None)  # a dataclass's field may have no value on the class

    def exists(self):
        if isinstance(self.owner, str):
            return self.name in names_in(self.owner)
        fields = {field for base in self.owner.__mro__ for field in inspect.get_annotations(base)}
        return self.name in fields or hasattr(self.owner, self.name)

    def signature(self):
        signature = inspect.signature(self.value)
        return signature.replace(parameters=[each for each in signature.parameters.values() if each.name != "self"])


class Reading(NamedTuple):
    shown: set[Name]
    faults: list[str]


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return _FENCED.sub("", text_of(page))


def quoted_in(text):
    return re.findall(r"`([^`]+)`", text)


@cache
def names_in(package):
    front = import_module(f"engine.{package}" if package else "engine")
    names = {name: getattr(front, name) for name in front.__all__}
    return names if package else names | SHARED_RESULTS


def expression(code):
    """Quoted code as Python, or None if it is not that. The manual writes `seed=` for an argument that goes by name."""
    try:
        return ast.parse(re.sub(r"=(?=[,)])", "=...", code), mode="eval").body
    except SyntaxError:
        return None


def dotted(node):
    """The parts of `Die.fair` or of `Die.fair(sides)`, and none for any other kind of expression."""
    text = ast.unparse(node.func if isinstance(node, ast.Call) else node)
    return text.split(".") if re.fullmatch(r"[A-Za-z_][\w.]*", text) else []


def look_up(package, parts):
    """The name that `solve`, `Die.fair` or `pig.replay` stands for, or None."""
    if len(parts) > 1 and parts[0] in PYTHON_PAGES:
        package, parts = parts[0], parts[1:]
    name = Name(package, parts[0])
    if name.exists() and len(parts) == 2 and inspect.isclass(name.value):
        name = Name(name.value, parts[1])
    elif len(parts) > 1:
        return None
    return name if name.exists() else None


def misfit(call, name, package, *, gives_defaults):
    """Why a call, as the manual writes it, is not one that this function takes. None if it is."""
    if not callable(name.value):
        return "it cannot be called"
    signature = name.signature()
    try:
        signature.bind(*call.args, **{keyword.arg: keyword for keyword in call.keywords})
    except TypeError as error:
        return str(error)
    for argument, parameter in zip(call.args, signature.parameters, strict=False):
        if isinstance(argument, ast.Name) and argument.id != parameter:
            return f"its parameter is {parameter}, and not {argument.id}"
    for keyword in call.keywords if gives_defaults else ():
        written = eval(ast.unparse(keyword.value), dict(names_in(package)))
        default = signature.parameters[keyword.arg].default
        if written is not ... and written != default:
            return f"the default of {keyword.arg} is {default!r}"
    return None


def read(package, text):
    """The names that a package's page shows, and each piece of its code that stands for nothing real."""
    reading = Reading(set(), [])
    for paragraph in text.split("\n\n"):
        if paragraph.lstrip().startswith("|"):
            heading, _, *rows = paragraph.strip().splitlines()
            for row in rows:
                _read_block(package, heading + row, reading, is_row=True)
        else:
            _read_block(package, paragraph, reading, is_row=False)
    return reading


def _read_block(package, text, reading, *, is_row):
    """In a table, every name must be real and `games=1000` states a default. In a paragraph, only calls are checked."""
    nodes = [(code, node) for code in quoted_in(text) if (node := expression(code)) and dotted(node)]
    named = [name.value for _, node in nodes if (name := look_up(package, dotted(node)[:1]))]
    classes = list(filter(inspect.isclass, named))
    calls = [node for _, node in nodes if isinstance(node, ast.Call)]
    arguments = {ast.unparse(each).partition("=")[0] for call in calls for each in [*call.args, *call.keywords]}
    for code, node in nodes:
        parts = dotted(node)
        meanings = [Name(owner, parts[0]) for owner in classes if len(parts) == 1 and Name(owner, parts[0]).exists()]
        meanings += filter(None, [look_up(package, parts)])
        if isinstance(node, ast.Call):
            misfits = {name: misfit(node, name, package, gives_defaults=is_row) for name in meanings}
            meanings = [name for name in meanings if not misfits[name]]
            if not meanings and (misfits or is_row):
                reading.faults.append(f"{code}: {next(iter(misfits.values()), 'there is no such name')}")
        elif is_row and not meanings and code not in arguments and not hasattr(builtins, code):
            reading.faults.append(f"{code}: there is no such name")
        reading.shown.update(meanings)


@cache
def shown():
    """Every name that the Python pages show."""
    return {name for package, page in PYTHON_PAGES.items() for name in read(package, prose_of(page)).shown}


def is_shown(name):
    """A member counts as shown for all that inherit it."""
    owners = [name.owner] if isinstance(name.owner, str) else name.owner.__mro__
    return any(Name(owner, name.name) in shown() for owner in owners)


def pinned():
    """Each line of stored/api.txt, with its package and its expression."""
    lines = [line for line in text_of(ROOT / "tests/stored/api.txt").splitlines() if line and not line.startswith("#")]
    for line in lines:
        first, _, rest = line.partition(".")
        package, code = (first, rest) if first in PYTHON_PAGES else ("", line)
        yield line, package, expression(code)
