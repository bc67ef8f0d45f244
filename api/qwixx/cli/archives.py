"""`qwixx export` and `qwixx restore`: moving a tournament between instances."""

from pathlib import Path
from typing import BinaryIO

import click
import orjson

from qwixx import jsontext
from qwixx.accounts import queries as account_queries
from qwixx.accounts.model import Caller
from qwixx.archives import document, packing, restoring
from qwixx.archives.model import Restoration
from qwixx.archives.schemas.archive import ArchiveSchema
from qwixx.cli.opening import demo_option, open_database
from qwixx.config import Settings
from qwixx.database import Connection
from qwixx.paging import Window
from qwixx.tournaments import access

_MATCHES = {
    "known": "Matched to known players",
    "new": "New players",
    "namesake": "New, though a known player has the name (merge them if they are one)",
}


@click.command()
@click.argument("tournament_id")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@demo_option
def export(tournament_id: str, file: Path | None, demo: bool) -> None:
    """Write a tournament's archive to FILE, which must be new, or to standard output."""
    with open_database(Settings.from_environment(demo=demo)) as database, database.reading() as db:
        archive = packing.pack(db, access.read_as_owner(db, Caller("admin"), tournament_id))
    content = orjson.dumps(document.dump(archive), option=orjson.OPT_APPEND_NEWLINE)
    if file is None:
        click.echo(content, nl=False)
        return
    try:
        with file.open("xb") as new:
            new.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Wrote {file}.")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--organizer", help="The account that gets it.  [default: the only one]")
@click.option("--copy", is_flag=True, help="Restore it even if it is here in another state.")
@demo_option
def restore(file: BinaryIO, organizer: str | None, copy: bool, demo: bool) -> None:
    """Restore a tournament from the archive in FILE. Every result is judged again."""
    try:
        archive = ArchiveSchema().read(jsontext.loads(file.read()))
    except jsontext.JsonError as error:
        raise click.ClickException(str(error)) from None
    with open_database(Settings.from_environment(demo=demo)) as database:
        with database.reading() as db:
            caller = _caller(db, organizer)
        if same := restoring.find_here(database, caller, archive):
            restoration = Restoration(False, same)
        else:
            judged = restoring.judge(archive)
            with database.writing() as db:
                restoration = restoring.restore(db, caller, judged, copy=copy)
    tournament = restoration.tournament
    outcome = "is restored" if restoration.stored else "was here already"
    click.echo(f"{tournament.name} {outcome}, as {tournament.id}.")
    for match, heading in _MATCHES.items():
        if named := [player.name for player in restoration.players if player.match == match]:
            click.echo(f"{heading}: {', '.join(named)}")


def _caller(db: Connection, name: str | None) -> Caller:
    """Find the account. None is made here, as a typo in its name would strand the tournament."""
    found = (
        [account_queries.named(db, name)] if name else [*account_queries.page(db, Window(2)).items]
    )
    if len(found) != 1 or found[0] is None:
        raise click.ClickException(
            "Name an account with --organizer. `qwixx keys list` shows them, and"
            " `qwixx keys create` makes one."
        )
    return Caller(found[0].role, found[0].id)
