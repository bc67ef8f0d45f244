"""Runs benchmarks, each in a process of its own, and prints the figures as Markdown."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click

from tests.support.postgres import binaries

NAMES = ("judging", "posting", "standings", "room", "memory", "leaderboards", "proofs", "seating")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    """Run all the benchmarks, or those named. Fails if a target is missed."""
    click.echo(f"### Machine\n\n{machine()}")
    failed = []
    for name in names or NAMES:
        click.echo(f"\n### {name.capitalize()}\n")
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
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
