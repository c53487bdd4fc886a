"""The rules for imports between modules. docs/architecture.md gives the main ones."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.command import python

ROOT = Path(__file__).resolve().parents[1]
WITH_A_MODEL = {folder.parent.name for folder in ROOT.glob("engine/*/model.py")}
GAMES = WITH_A_MODEL - {"push_luck"}  # which is a floor under the games
WITH_A_FRONT = WITH_A_MODEL | {"solver", "lab", "designs"}
# Each stands on those before it.
PIG_FLOORS = ["core", "solo", "race", "matches", "checking", "classroom", "coursework", "warm_up"]
PUBLIC_IN_PYTHON = {"_replace", "_asdict", "_fields", "_make", "_exit"}
OTHER_LIBRARIES = {"engine.runtime.kernel_cache", "engine.runtime.dispatcher", "ui.hosting.patches"}  # reach into one
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for folder in ("engine", "ui", "pages")
    for file in sorted((ROOT / folder).rglob("*.py"))
}


@cache
def tree(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


@cache
def imports(module):
    """Every module that one imports, at its top or inside a function."""
    package, found = MODULES[module].relative_to(ROOT).parts[:-1], set()
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            source = ".".join([*base, *filter(None, [node.module])])
            found |= {
                f"{source}.{alias.name}" if f"{source}.{alias.name}" in MODULES else source for alias in node.names
            }
    return found


def inside(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def breaches(importers, is_forbidden):
    """Each forbidden import by a module inside the `importers`."""
    modules = [module for module in MODULES if inside(module, *importers)]
    assert modules
    return [
        f"{module} imports {other}" for module in modules for other in imports(module) if is_forbidden(module, other)
    ]


def test_imports_run_from_pages_to_ui_to_engine():
    assert breaches(["engine"], lambda _, other: inside(other, "ui", "pages")) == []
    assert breaches(["ui"], lambda _, other: inside(other, "pages")) == []


def test_the_engine_imports_itself_relatively_because_it_is_renamed_when_installed():
    nodes = [(module, node) for module in MODULES if inside(module, "engine") for node in ast.walk(tree(module))]
    absolute = [
        module
        for module, node in nodes
        if isinstance(node, ast.ImportFrom) and node.module and not node.level and inside(node.module, "engine")
    ]
    absolute += [
        module
        for module, node in nodes
        if isinstance(node, ast.Import) and any(inside(alias.name, "engine") for alias in node.names)
    ]
    assert absolute == []


def test_only_the_app_command_knows_streamlit_and_only_charts_know_altair():
    assert breaches(["engine"], lambda module, other: inside(other, "streamlit") and module != "engine.cli.app") == []
    assert (
        breaches(["engine"], lambda module, other: inside(other, "altair") and not inside(module, "engine.charts"))
        == []
    )
    assert (
        breaches(
            ["engine"],
            lambda module, other: inside(other, "engine.charts") and not inside(module, "engine.charts", "engine.cli"),
        )
        == []
    )


def test_shared_code_knows_no_game_and_no_game_knows_another():
    games = [f"engine.{game}" for game in GAMES]
    shared = [f"engine.{name}" for name in ("runtime", "numerics", "reading", "solver", "lab", "push_luck", "designs")]
    shared += [f"engine.{file.stem}" for file in ROOT.glob("engine/[a-z]*.py")]
    assert breaches(shared, lambda _, other: inside(other, *games)) == []
    assert (
        breaches(games, lambda module, other: inside(other, *games) and other.split(".")[1] != module.split(".")[1])
        == []
    )


def test_a_fast_solver_imports_neither_its_model_nor_the_textbook():
    def is_slow_twin(module, other):
        return other.endswith((".model", ".textbook")) and MODULES[module].name != "__init__.py"

    assert breaches([f"engine.{game}" for game in WITH_A_MODEL], is_slow_twin) == []


def test_pigs_floors_stand_in_order():
    def floor(module):
        name = module.split(".")[2]
        return PIG_FLOORS.index(name) if name in PIG_FLOORS else -1

    def is_higher(module, other):
        return module != "engine.pig" and other.startswith("engine.pig.") and floor(other) > floor(module)

    assert breaches(["engine.pig"], is_higher) == []


def test_there_are_no_circles_except_that_rules_load_and_save_their_files():
    graph = {
        module: {other for other in imports(module) if not (module.endswith(".rules") and other.endswith(".files"))}
        for module in MODULES
    }
    TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("package", sorted(WITH_A_FRONT))
def test_the_app_and_the_command_import_a_packages_front(package):
    def is_behind_the_front(_, other):
        other_fronts = (".model", ".textbook", ".checking", ".classroom", ".coursework")
        return other.startswith(f"engine.{package}.") and not other.endswith(other_fronts)

    assert breaches(["ui", "pages", "engine.cli", "engine.charts"], is_behind_the_front) == []


def test_no_module_touches_anothers_underscore_names():
    def trespasses(module):
        nodes = list(ast.walk(tree(module)))
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        used = {node.attr for node in attributes if ast.unparse(node.value) not in ("self", "cls", "super()")}
        own |= {node.attr for node in attributes if ast.unparse(node.value) == "self"}
        used |= {alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names}
        return [f"{module}: {name}" for name in used - own - PUBLIC_IN_PYTHON if name[0] == "_" and name[:2] != "__"]

    assert [each for module in MODULES.keys() - OTHER_LIBRARIES for each in trespasses(module)] == []


def test_all_is_the_only_rule_of_a_front():
    aliases = [(module, node) for module in MODULES for node in ast.walk(tree(module)) if isinstance(node, ast.alias)]
    assert [f"{module}: {alias.name}" for module, alias in aliases if alias.asname == alias.name] == []


def test_pages_read_and_write_the_link_only_through_declared_parameters():
    def by_name(module):
        used = {ast.unparse(node) for node in ast.walk(tree(module)) if isinstance(node, ast.Attribute)}
        return used & {"link.text", "link.read", "link.write", "link.repair", "link.restate", "st.query_params"}

    pages = [module for module in MODULES if inside(module, "ui", "pages") and not inside(module, "ui.state")]
    assert {module: by_name(module) for module in pages if by_name(module)} == {}


def test_what_is_in_numerics_serves_more_than_one_part_of_the_engine():
    users = {
        shared: {
            module.split(".")[1] for module in MODULES if module.startswith("engine.") and shared in imports(module)
        }
        for shared in MODULES
        if shared.startswith("engine.numerics.")
    }
    assert [shared for shared in users if len(users[shared] - {"numerics"}) < 2] == []


@pytest.mark.parametrize("game", sorted(WITH_A_MODEL))
def test_no_module_hides_a_public_name(game):
    front = __import__(f"engine.{game}", fromlist=["__all__"])
    assert [name for name in front.__all__ if f"engine.{game}.{name}" in MODULES] == []


def test_importing_changes_nothing_in_the_process():
    script = f"""
import os, sys, threading, warnings
import engine
assert not {{"altair", "numba", "streamlit"}} & set(sys.modules)
import altair, llvmlite.binding, numba, scipy.special, streamlit

def process():
    classes = altair.Chart, altair.LayerChart, altair.FieldChannelMixin, llvmlite.binding.ModulePassManager
    settings = sys.getswitchinterval(), altair.utils.schemapi.DEBUG_MODE, numba.config.CACHE_DIR, dict(os.environ)
    return [set(vars(each)) for each in classes], settings, threading.active_count()

before = process()
for module in {[module for module in MODULES if not inside(module, "pages")]}:
    __import__(module)
assert process() == before
"""
    python(script)


def test_a_game_that_reaches_into_push_luck_first_imports_its_front():
    """Python can deadlock if one thread begins with a package, and another with a module inside it."""
    users = {
        module.split(".")[1]
        for module in MODULES
        if inside(module, *(f"engine.{game}" for game in GAMES))
        if any(other.startswith("engine.push_luck.") for other in imports(module))
    }
    assert "farkle" in users
    for game in users:
        first = next(node for node in tree(f"engine.{game}").body if isinstance(node, ast.ImportFrom))
        assert ast.unparse(first) == "from .. import push_luck"
