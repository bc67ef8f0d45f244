"""`qwixx keys`: create, list and revoke keys. Whoever can reach the database needs no key."""

import click

from qwixx.accounts import queries as account_queries
from qwixx.accounts import service as accounts
from qwixx.accounts.model import ROLES, Caller, Key
from qwixx.accounts.schemas import NewAccountSchema
from qwixx.cli.opening import demo_option, open_database
from qwixx.config import Settings
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.problems import InvalidRequest

FIRST_ORGANIZER = "Organizer"


def _checked_name(
    _context: click.Context, _option: click.Parameter, value: str | None
) -> str | None:
    """Check and tidy an argument as the API does a name."""
    if value is None:
        return None
    try:
        return str(NewAccountSchema().read({"name": value})["name"])
    except InvalidRequest as problem:
        raise click.BadParameter(problem.faults[0].detail) from None


def desk_link(db: Connection, caller: Caller, url: str, person: str | None = None) -> str:
    """Make a link that signs one browser in to the desk.

    The token is in the fragment, which browsers do not send, so it reaches no log.
    """
    return f"{url}/desk#token={accounts.create_sign_in_token(db, caller, person).secret}"


@click.group()
def keys() -> None:
    """Create, list and revoke keys."""


@keys.command()
@click.option("--role", type=click.Choice(ROLES), required=True, help="The account's role.")
@click.option(
    "--name", required=True, callback=_checked_name, help="The account, made if it is new."
)
@demo_option
def create(role: str, name: str, demo: bool) -> None:
    """Print a new key. It cannot be shown again."""
    with open_database(Settings.from_environment(demo=demo)) as database, database.writing() as db:
        issued = accounts.create_key(db, accounts.local_caller(db, name, role), name)
    click.echo(issued.secret)


@keys.command()
@click.option(
    "--name",
    default=FIRST_ORGANIZER,
    show_default=True,
    callback=_checked_name,
    help="The account, made as an organizer's if it is new.",
)
@click.option("--person", callback=_checked_name, help="Who the link is for. The log shows it.")
@click.option("--url", help="The server's address.  [default: QWIXX_PUBLIC_URL, or this computer]")
@demo_option
def link(name: str, person: str | None, url: str | None, demo: bool) -> None:
    """Print a link that signs one browser in to the desk."""
    settings = Settings.from_environment(demo=demo)
    url = url or settings.public_url or "http://127.0.0.1:8000"
    with open_database(settings) as database, database.writing() as db:
        account = account_queries.named(db, name)
        caller = accounts.local_caller(db, name, account.role if account else "organizer")
        address = desk_link(db, caller, url.rstrip("/"), person)
    click.echo(address)
    # A wrong name leads to an empty desk, which would look as if the results were lost.
    whose = f"the account {account.name}" if account else f"a new account, {name}"
    click.echo(f"This signs in to {whose}. For another account, give its --name.", err=True)


@keys.command("list")
@demo_option
def list_keys(demo: bool) -> None:
    """List every account's keys, without their secrets."""
    with open_database(Settings.from_environment(demo=demo)) as database, database.reading() as db:
        found = account_queries.every_key(db)
        owners = {id_: account_queries.get(db, id_) for id_ in {key.account_id for key in found}}
    rows = [("ID", "ROLE", "CREATED", "STATE", "ACCOUNT", "NAME")] + [
        (key.id, key.role, f"{key.created_at:%Y-%m-%d}", _state(key), owner.name, key.name)
        for key in found
        if (owner := owners[key.account_id])
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _state(key: Key) -> str:
    if key.revoked_at:
        return "revoked"
    return "expired" if key.expires_at and key.expires_at <= now() else "active"


@keys.command()
@click.argument("key_id", callback=_checked_name)
@demo_option
def revoke(key_id: str, demo: bool) -> None:
    """Revoke the key with this id, which `keys list` shows."""
    if key_id.startswith("qwx_"):
        raise click.BadArgumentUsage("Give the key's id from `qwixx keys list`, not its secret.")
    with open_database(Settings.from_environment(demo=demo)) as database, database.writing() as db:
        key = account_queries.get_key(db, key_id)
        accounts.revoke_key(db, Caller("admin", key.account_id if key else None), key_id)
    click.echo(f"Revoked {key_id}.")
