"""The wheel, built from the sdist and installed away from the checkout."""

import os
import subprocess
import sys

import pytest

from tests.server import ROOT, serving
from tests.visitor import visiting


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The package alone goes in a new folder. Its dependencies are this environment's."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    install = ["install", "--no-deps", "--no-index", "--target", folder / "site", *folder.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (folder / "file").touch()  # no cache can be made under a file, as with a read-only home
    unwritable = str(folder / "file" / "cache")
    return folder, {"PYTHONPATH": str(folder / "site"), "NUMBA_CACHE_DIR": unwritable, "ROLLORHOLD_CACHE": unwritable}


def output(installed, *command):
    folder, environment = installed
    return subprocess.check_output([sys.executable, *command], cwd=folder, env=os.environ | environment, text=True)


def test_the_library_imports_under_the_products_name(installed):
    script = "from rollorhold import backgammon, cant_stop, coino, game, pig, yahtzee\n"
    script += "print(pig.solve_turn().expected_score)"
    assert output(installed, "-c", script).startswith("8.1417")


def test_the_command_answers(installed):
    assert "12.63676949" in output(installed, "site/bin/rollorhold", "pig", "turns")


def test_the_wheel_has_every_file_of_the_app(installed):
    def files(root):
        found = [file for name in ("engine", "ui", "pages") for file in (root / name).rglob("*.*")]
        return {file.relative_to(root) for file in found if file.suffix != ".pyc"}

    assert {".js", ".css"} <= {file.suffix for file in files(ROOT)}
    assert files(installed[0] / "site" / "rollorhold" / "_app") == files(ROOT)


def test_redirected_output_is_utf_8_under_a_windows_code_page(installed):
    folder, environment = installed
    rows = [
        "position,kind,player,move_or_probability,next_position,payoffs",
        "rzuć,choice,1,go,end,",
        "end,terminal,,,,1",
    ]
    (folder / "game.csv").write_text("\n".join(rows), encoding="utf-8")
    command = [sys.executable, "site/bin/rollorhold", "solve", "game.csv", "--csv"]
    settings = os.environ | {"PYTHONPATH": environment["PYTHONPATH"], "PYTHONIOENCODING": "cp1252"}
    assert "rzuć" in subprocess.check_output(command, cwd=folder, env=settings).decode()


def test_building_kernels_says_so_if_they_cannot_be_saved(installed):
    folder, environment = installed
    command = [sys.executable, "site/bin/rollorhold", "build", "kernels"]
    result = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 2
    assert "Kernels cannot be saved" in result.stderr


def test_the_command_starts_the_app_for_this_machine_only(installed):
    folder, environment = installed
    command = [sys.executable, "site/bin/rollorhold", "app"]
    with serving(command, folder, address=None, PYTHONPATH=environment["PYTHONPATH"]) as server:
        listening = [each.laddr.ip for each in server.process.net_connections() if each.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        assert server.process.cwd() == str(folder), "or a relative ROLLORHOLD_CACHE would mean another folder"
        with visiting(server) as visitor:
            visitor.open("game_lab")
            assert not visitor.errors, "its examples are data files"
            visitor.open("histogram?threshold=25")
    assert not visitor.errors
    assert "12.69" in visitor.text
