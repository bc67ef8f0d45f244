"""`qwixx backup`: a consistent copy of the SQLite file, even while it is being served."""

import os
import tempfile
from pathlib import Path

import click

from qwixx.cli.opening import open_database
from qwixx.database import dialects
from qwixx.database.connections import Database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE, which must be new. The server may keep running."""
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose a new name.")
    # A backup taken before an upgrade has to be one that the old release can read.
    with open_database(upgrade=False) as database:
        source = dialects.file_of(database.engine)
        if source is None:
            raise click.ClickException("This copies SQLite files. For PostgreSQL, use pg_dump.")
        if not source.exists():
            raise click.ClickException(f"There is no database at {source}.")
        try:
            _copy(database, file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Copied {source} to {file}.")


def _copy(database: Database, file: Path) -> None:
    """The copy gets its name only when it is whole and on the disk."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".qwixx-") as folder:
        draft = Path(folder, file.name)
        with database.engine.connect() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.rename(file)
