"""Print the figures of every suite as Markdown tables. A suite is any module here that has `run()` or `PARTS`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from .harness import Row

Part = Callable[[], Iterator[Row]]


def parts_of(name: str, long: bool) -> dict[str, Part]:
    """A module's parts by name. `run_long` is among them only with `long`."""
    suite = importlib.import_module(f"benchmarks.{name}")
    whole = [getattr(suite, each, None) for each in ("run", "run_long")[: 1 + long]]
    return {part.__name__: part for part in (*getattr(suite, "PARTS", ()), *whole) if part}


@click.command()
@click.argument("names", nargs=-1)
@click.option("--long", is_flag=True, help="Also run the jobs that take many minutes.")
def main(names: tuple[str, ...], long: bool) -> None:
    """Run the named suites, such as `pig`, or parts of them, such as `cold.pages`. By default, run them all."""
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"]
    chosen = {}
    for name in names or modules:
        suite, _, part = name.partition(".")
        parts = parts_of(suite, long or bool(part)) if suite in modules else {}
        chosen[name] = [run for each, run in parts.items() if part in ("", each)]
        if names and not chosen[name]:
            known = [f"{suite}.{each}" for each in parts] or [each for each in modules if parts_of(each, long)]
            raise click.BadParameter(f"{name} is not one of {', '.join(known)}.")
    for name, runs in chosen.items():
        if runs:
            click.echo(f"\n## {name}\n\n| Job | Measured | Target | |\n|---|---|---|---|")
        for row in (row for run in runs for row in run()):
            click.echo(row)


if __name__ == "__main__":
    main()
