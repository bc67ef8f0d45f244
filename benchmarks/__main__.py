"""Runs benchmarks, each in a process of its own, and prints the figures as Markdown."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click

from benchmarks import servers
from tests.support.postgres import binaries

# These only send requests, so they can measure another checkout's service too.
OVER_HTTP = ("judging", "posting", "standings", "room", "neighbors", "crowd", "memory", "imports")
NAMES = (*OVER_HTTP, "ladders", "leaderboards", "proofs", "seating")


def _known(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        click.Choice(NAMES)(name.partition(":")[0])
    return names or NAMES


@click.command(epilog=f"The benchmarks are {', '.join(NAMES)}.")
@click.argument("names", nargs=-1, callback=_known)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, whose service is measured too, with this one's libraries.",
)
def main(names: tuple[str, ...], against: Path | None) -> None:
    """Run all the benchmarks, or those named. Fails if this checkout misses a target.

    The cases of neighbors can be chosen, as in neighbors:club-page,projector or neighbors:sqlite.
    """
    if against and not (against / "api/qwixx").is_dir():
        raise click.UsageError(f"{against} is not a checkout: it has no api/qwixx.")
    click.echo(f"### Machine\n\n{machine()}")
    failed = []
    for chosen in names:
        name, *cases = re.split("[:,]", chosen)
        command = [sys.executable, "-m", f"benchmarks.{name}", *cases]
        click.echo(f"\n### {name.capitalize()}\n")
        if subprocess.run(command).returncode:
            failed.append(name)
        if against and name in OVER_HTTP:
            click.echo(f"\n### {name.capitalize()}, in {against.name}\n")
            subprocess.run(command, env=os.environ | {servers.CHECKOUT: str(against)})
    if failed:
        raise click.ClickException(f"Missed a target, or broke off: {', '.join(failed)}.")


def machine() -> str:
    postgres = subprocess.check_output([binaries() / "postgres", "--version"], text=True).split()[2]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    libraries = (f"{name} {version(name)}" for name in ("Flask", "granian", "FastAPI", "uvicorn"))
    return (
        f"{os.cpu_count()} cores of {processor()}, {memory:.0f} GB, {platform.system()}."
        f" Load average at the start: {os.getloadavg()[0]:.1f}.\n"
        f"Python {platform.python_version()}, PostgreSQL {postgres}, {', '.join(libraries)}."
    )


def processor() -> str:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    return named[1] if named else platform.machine()


if __name__ == "__main__":
    main(prog_name="scripts/bench")
