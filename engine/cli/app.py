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
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def command(streamlit_options: tuple[str, ...] = ()) -> None:
    """Start the app, for this machine only. Options go to Streamlit.

    \b
    To serve a class:
      rollorhold app --server.address 0.0.0.0 --server.port 8080
    """
    from streamlit.web.cli import main as streamlit

    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    sys.path.insert(0, str(APP_FOLDER))
    import_module("engine.runtime.background").COMPILER.start()  # Streamlit runs none of the app until a visitor comes
    streamlit(["run", str(APP_FOLDER / "streamlit_app.py"), *streamlit_options], prog_name="rollorhold")
