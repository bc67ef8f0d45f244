"""`qwixx serve`: prepares the database and says where to go."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from qwixx.accounts import service as accounts
from qwixx.accounts.model import Caller
from qwixx.accounts.queries import has_keys
from qwixx.cli import addresses, keys
from qwixx.cli.demo import ORGANIZER as DEMO_ORGANIZER
from qwixx.cli.demo import load as load_demo
from qwixx.cli.opening import open_database
from qwixx.config import Settings
from qwixx.database import Connection, dialects
from qwixx.web import server


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices too.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, help="The port to listen on.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, help="Processes; one a core.")
@click.option("--demo", is_flag=True, help="Load a sample tournament, once.")
def serve(host: str, port: int, workers: int, demo: bool) -> None:
    """Migrate the database, then serve the API and the pages."""
    settings = Settings.from_environment(demo=demo)
    address = addresses.claim(host, port)
    url = settings.public_url or addresses.own_url(address, port)
    others = [] if settings.public_url else addresses.network_urls(address, port)
    if others:
        settings = replace(settings, public_url=others[0])
    with open_database(settings) as database, database.writing() as db:
        lines = [f"Qwixx referee at {url}", _line("Results are in", dialects.place(db.engine))]
        lines += [_line("Phones on this network", other) for other in others]
        lines += [_line("API explorer", f"{url}/docs")]
        lines += _load_demo_and_describe(db, settings, url) if demo else []
        lines += [] if has_keys(db) else _first_key_advice(db, settings, url, demo=demo)
    click.echo("\n".join(lines))
    server.run(settings, address, port, workers)


def _load_demo_and_describe(db: Connection, settings: Settings, url: str) -> Iterator[str]:
    tournament = load_demo(db)
    yield _line("Home page", f"{url}/")
    yield _line("Demo tournament", f"{url}/tournaments/{tournament.id}")
    yield _line("Its standings as JSON", f"{url}/v1/tournaments/{tournament.id}/standings")
    if settings.local:
        organizer = Caller("organizer", tournament.account_id)
        yield _line("Its desk (works once)", keys.desk_link(db, organizer, url))


def _first_key_advice(db: Connection, settings: Settings, url: str, *, demo: bool) -> Iterator[str]:
    """Yield the lines that tell a newcomer how to get a key."""
    yield "\nThis database has no key yet. To get one for the API:"
    flag, name = "", "Your club"
    if settings.local:
        # Name the account that the printed link signs in to, so that both see the same events.
        flag, name = (" --demo", DEMO_ORGANIZER) if demo else ("", keys.FIRST_ORGANIZER)
    yield f'  {_program_name()} keys create{flag} --role organizer --name "{name}"'
    # A server's output goes to logs that many can read, so only a laptop shows a secret.
    if settings.local and not demo:
        organizer = accounts.local_caller(db, keys.FIRST_ORGANIZER, "organizer")
        yield "To run a tournament from your browser, open this link, which works once:"
        yield f"  {keys.desk_link(db, organizer, url)}"


def _line(label: str, value: str) -> str:
    return f"  {label:<24}{value}"


def _program_name() -> str:
    """Return what to type to run this program.

    After scripts/run that is a path, because `qwixx` is in a virtual environment that is not on
    PATH.
    """
    started = Path(sys.argv[0])
    if started.stem != "qwixx" or shutil.which("qwixx"):
        return "qwixx"
    return f'"{started}"' if " " in str(started) else str(started)
