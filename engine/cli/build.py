"""`rollorhold build`: the kernels, and the long tables that each game adds."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from ..runtime import precompile
from ..runtime.cores import cores
from .app import APP_FOLDER, PACKAGE


@click.group()
def build() -> None:
    """Do a long job once, into the cache that the app and the library read.

    The cache is the folder in ROLLORHOLD_CACHE, or else your user cache folder.

    \b
    Examples:
      rollorhold build kernels
      rollorhold build hypergammon
    """


@build.command()
def kernels() -> None:
    """Compile every game for this machine, so that no page or command has to wait for the compiler.

    \b
    Example:
      rollorhold build kernels
    """
    try:
        precompile.require_cache()
    except OSError as error:
        raise click.ClickException(f"Kernels cannot be saved in {error.filename}: {error.strerror}.") from None
    engines = dict.fromkeys([APP_FOLDER / "engine", PACKAGE])  # in a checkout, these are the same
    jobs = [(game, engine) for engine in engines for game in precompile.games()]
    pool = ThreadPoolExecutor(cores())
    try:
        for line in pool.map(lambda job: _compile(*job), jobs):
            click.echo(line)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _compile(game: str, engine: Path) -> str:
    started = time.monotonic()
    with precompile.spawn(game, engine) as child:
        if child.wait():
            raise click.ClickException(f"Compiling {game} failed.")
    whose = "" if engine == APP_FOLDER / "engine" else " for the library and the command"
    return f"{game} is ready{whose} ({time.monotonic() - started:.0f} s)"
