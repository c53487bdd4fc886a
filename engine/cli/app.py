"""Start the Streamlit app, from a checkout or from the installed package."""

import os
import sys
from importlib import import_module
from pathlib import Path

import click

PACKAGE = Path(__file__).resolve().parents[1]
APP_FOLDER = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
"""Installed, the app has its own copy of this package, under the name `engine` that its pages import."""


@click.command("app", context_settings={"ignore_unknown_options": True})
@click.option("--game", metavar="FILE", help="Add a turn of your own, from Python or a bag's file, to the Designer.")
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def command(game: str | None = None, streamlit_options: tuple[str, ...] = ()) -> None:
    """Start the app, for this machine only. Options go to Streamlit.

    \b
    To serve a class:
      rollorhold app --server.address 0.0.0.0 --server.port 8080

    \b
    To explore your own game:
      rollorhold app --game my_game.py
    """
    from streamlit.web.cli import main as streamlit

    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    sys.path.insert(0, str(APP_FOLDER))
    if game is not None:
        _hand_over(game)
    import_module("engine.runtime.background").COMPILER.start()  # Streamlit runs none of the app until a visitor comes
    streamlit(["run", str(APP_FOLDER / "streamlit_app.py"), *streamlit_options], prog_name="rollorhold")


def _hand_over(game: str) -> None:
    """Try the file with the app's own copy of the package, and then tell the app where it is."""
    errors = import_module("engine.errors")
    designs = import_module("engine.designs")
    push_luck = import_module("engine.push_luck")
    try:
        design = designs.load(game)
        push_luck.solve_turn(design.rules)
    except errors.REFUSALS as refusal:
        raise click.ClickException(str(refusal)) from None
    os.environ[designs.GAME_VARIABLE] = str(Path(game).absolute())
    click.echo(f"{design.name} is on the page Designer, at /designer.")
