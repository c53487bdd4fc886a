"""Print the figures of every suite as Markdown tables. A suite is any module here that has `run()` or `PARTS`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from .harness import Row, summary

Part = Callable[[], Iterator[Row]]


def parts_of(name: str, long: bool) -> dict[str, Part]:
    """A module's parts by name. `run_long` is among them only with `long`."""
    suite = importlib.import_module(f"benchmarks.{name}")
    parts = list(getattr(suite, "PARTS", []))
    if hasattr(suite, "run"):
        parts.append(suite.run)
    if long and hasattr(suite, "run_long"):
        parts.append(suite.run_long)
    return {part.__name__: part for part in parts}


def suites(long: bool) -> list[str]:
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    return [name for name in modules if name != "__main__" and parts_of(name, long)]


def parts_called(name: str, long: bool) -> list[Part]:
    """The parts that a name such as `pig` or `cold.pages` stands for."""
    suite, _, part = name.partition(".")
    if suite not in suites(long=True):
        raise click.BadParameter(f"{suite} is not one of {', '.join(suites(long=True))}.")
    if not part:
        if suite not in suites(long):
            raise click.BadParameter(f"{suite} has only long jobs. Add --long.")
        return list(parts_of(suite, long).values())
    parts = parts_of(suite, long=True)
    if part not in parts:
        known = ", ".join(f"{suite}.{each}" for each in parts)
        raise click.BadParameter(f"{name} is not one of {known}.")
    return [parts[part]]


@click.command()
@click.argument("names", nargs=-1)
@click.option("--long", is_flag=True, help="Also run the jobs that take many minutes.")
def main(names: tuple[str, ...], long: bool) -> None:
    """Run the named suites, such as `pig`, or parts of them, such as `cold.pages`. By default, run them all."""
    chosen = {name: parts_called(name, long) for name in names or suites(long)}
    rows = []
    for name, parts in chosen.items():
        click.echo(f"\n## {name}\n\n| Job | Measured | Target | Verdict |\n|---|---|---|---|")
        for part in parts:
            for row in part():
                click.echo(row)
                rows.append(row)
    click.echo(f"\n{summary(rows)}")


if __name__ == "__main__":
    main()
