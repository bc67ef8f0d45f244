"""`qwixx rebuild`: recompute the leaderboards, ratings and final ranks."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

import click

from qwixx.cli.opening import demo_option, open_database
from qwixx.config import Settings
from qwixx.leaderboards.rebuild import everything

T = TypeVar("T")


@click.command()
@demo_option
def rebuild(demo: bool) -> None:
    """Recompute the leaderboards, ratings and final ranks. The server may keep running."""
    with open_database(Settings.from_environment(demo=demo)) as database:
        everything(database, _with_bar)
    click.echo("Rebuilt the leaderboards, ratings and final ranks.")


def _with_bar(stage: str, pieces: Sequence[T]) -> Iterator[T]:
    with click.progressbar(pieces, label=f"{stage:<15}", file=sys.stderr) as bar:
        yield from bar
