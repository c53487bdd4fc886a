"""The manual tells the truth, leaves nothing public out, and stays short. Its examples run as doctests."""

import ast
import re
import shlex

import click
import pytest

from engine.cli import rollorhold
from tests import manual
from tests.manual import DOCS, PAGES, PYTHON_PAGES, ROOT, Name, prose_of, quoted_in, text_of

CHANGELOG = ROOT / "CHANGELOG.md"
SOURCES = [
    file
    for folder in ("engine", "ui", "pages", "tests", "benchmarks", "scripts", "docs")
    for file in (ROOT / folder).rglob("*")
    if "__pycache__" not in file.parts
]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_manual_is_under_20_000_words():
    assert sum(len(text_of(page).split()) for page in PAGES) < 20_000


@pytest.mark.parametrize("package", PYTHON_PAGES)
def test_each_call_and_name_is_real(package):
    assert manual.read(package, prose_of(PYTHON_PAGES[package])).faults == []


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("`solve_race(rules, players=3)`", "the default of players is 2"),
        ("`solve_race(rules, seats=2)`", "unexpected keyword argument 'seats'"),
        ("`audit(rules, strategy)`", "its parameter is strategy, and not rules"),
        ("`score_quantiles(strategy, rules)`", "missing a required argument: 'turns'"),
        ("`solve_duel(rules)`", "there is no such name"),
        ("`Match`: `gap`", "there is no such name"),
        ("`RaceSolution`: `gap()`", "it cannot be called"),
    ],
)
def test_a_wrong_row_would_be_noticed(row, fault):
    [found] = manual.read("pig", f"| Call |\n|---|\n| {row} |").faults
    assert fault in found


def test_each_pinned_name_is_shown_or_the_changelog_gives_its_new_name():
    """The changelog writes a second name with its class, as in `Solution.moves`."""
    in_changelog = " ".join(quoted_in(text_of(CHANGELOG)))
    lost = []
    for line, package, node in manual.pinned():
        parts = manual.dotted(node)
        name = manual.look_up(package, parts)
        is_second_name = len(parts) == 2 and re.search(rf"\b{re.escape('.'.join(parts))}\b", in_changelog)
        if name and not manual.is_shown(name) and not is_second_name:
            lost.append(line)
    assert not lost, "\n".join(lost)


def names_used_from(package):
    """What the app, the command and the charts take from a front, by `pig.NAME` or by `from engine.pig import NAME`."""
    users = [
        file for folder in ("ui", "pages", "engine/cli", "engine/charts") for file in (ROOT / folder).rglob("*.py")
    ]
    used = set()
    for node in (node for file in users for node in ast.walk(ast.parse(text_of(file)))):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == package:
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module in (package, f"engine.{package}"):
            used |= {alias.name for alias in node.names}
    return used


@pytest.mark.parametrize("package", PYTHON_PAGES)
def test_a_front_has_only_what_is_shown_or_used(package):
    unshown = {name for name in manual.names_in(package) if not manual.is_shown(Name(package, name))}
    assert unshown - names_used_from(package) == set()


def commands(group, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def command_lines(page):
    lines = re.findall(r"^rollorhold (.+?)(?: > .+)?$", text_of(page), re.MULTILINE)
    return [tuple(shlex.split(line, comments=True)) for line in lines]


def test_every_command_has_an_example():
    lines = command_lines(DOCS / "command.md")
    assert [words for words, _ in commands(rollorhold) if words not in [line[: len(words)] for line in lines]] == []


def test_every_command_line_has_a_real_command_and_real_options():
    for line in (line for page in PAGES for line in command_lines(page)):
        [(words, command)] = [(words, each) for words, each in commands(rollorhold) if line[: len(words)] == words]
        context = click.Context(command, **command.context_settings)
        _, left_over, _ = command.make_parser(context).parse_args(list(line[len(words) :]))
        assert not left_over or context.allow_extra_args, line


def test_every_declared_parameter_is_in_the_page_on_links():
    kinds = {"Whole", "OneOf", "AnyOf", "Flag", "Text", "Parsed", "put_away"}
    files = [file for folder in ("ui", "pages") for file in (ROOT / folder).rglob("*.py")]
    calls = [node for file in files for node in ast.walk(ast.parse(text_of(file))) if isinstance(node, ast.Call)]
    names = [call.args[0] for call in calls if ast.unparse(call.func).partition("[")[0] in kinds and call.args]
    declared = {name.value for name in names if isinstance(name, ast.Constant)}
    assert "threshold" in declared
    assert declared - {code.partition("=")[0] for code in quoted_in(prose_of(DOCS / "links.md"))} == set()


def headings_of(page):
    """As GitHub names them in a link."""
    titles = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_in(page):
    addresses = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    return [(page.parent / file, heading) for file, _, heading in (each.partition("#") for each in addresses)]


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in links_in(page):
        assert file.is_file()
        assert not heading or heading in headings_of(file), f"{file.name}#{heading}"


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links_in(ROOT / "README.md")}


def test_the_pages_that_the_code_names_exist():
    source = " ".join(text_of(file) for file in SOURCES if file.suffix == ".py")
    assert {name for name in re.findall(r"docs/([\w-]+\.md)", source) if not (DOCS / name).is_file()} == set()


@each_page
def test_paths_of_source_files_exist(page):
    """A path may leave out the folders that the text has just named. GAME stands for any game."""
    paths = [code for code in quoted_in(prose_of(page)) if re.fullmatch(r"[\w/]+(\.py|\.js|\.md|/)", code)]
    files = [*SOURCES, *ROOT.iterdir()]
    assert [path for path in paths if not any(file.match(path.replace("GAME", "*")) for file in files)] == []
