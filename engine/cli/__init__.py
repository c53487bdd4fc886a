"""The `rollorhold` command. Each subcommand imports its game when it runs, so that `--help` is instant."""

import io
import pkgutil
import sys
import warnings
from importlib import import_module

import click

from ..errors import REFUSALS
from . import app, build

__all__ = ["main"]


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.pass_context
def rollorhold(context: click.Context) -> None:
    """Should I roll again? With no command, start the app.

    \b
    Examples:
      rollorhold
      rollorhold pig race --scores 41,49 --turn-total 27
      rollorhold coino --coins 5 --target 10 --json
    """
    if context.invoked_subcommand is None:
        context.invoke(app.command)


for module in pkgutil.iter_modules(__path__):  # a file here that has a `command` is a subcommand
    if command := getattr(import_module(f".{module.name}", __name__), "command", None):
        rollorhold.add_command(command)
rollorhold.add_command(build.build)


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Bad input ends with one line on stderr and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file or a pipe gets UTF-8, as a code page lacks most letters
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: click.echo(f"rollorhold: {message}", err=True)
            rollorhold.main(arguments, prog_name="rollorhold", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except (click.ClickException, *REFUSALS) as error:
        cause = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"rollorhold: {' '.join(cause.split())}", err=True)
        sys.exit(2)
    except click.Abort:
        click.echo("rollorhold: interrupted.", err=True)
        sys.exit(130)
