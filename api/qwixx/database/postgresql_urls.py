"""Reads a PostgreSQL URL into libpq's connection parameters."""

import re
from urllib.parse import parse_qsl, quote, unquote

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from qwixx.config import SettingError

_URL = re.compile(
    r"[\w+]+://(?:(?P<user>[^:/]*)(?::(?P<password>[^@]*))?@)?(?P<place>[^?]*)\??(?P<query>.*)",
    re.DOTALL,
)


def read_parameters(url: str, setting: str) -> dict[str, str]:
    """Return the URL's parameters, or raise a SettingError that quotes no part of it.

    libpq reads the hosts, the ports and the database. The password and the query are read as
    SQLAlchemy reads them, which also takes a bare / or % in a password and a + for a space.
    """
    unreadable = SettingError(f"{setting} is not a database URL.")
    if not (parts := _URL.fullmatch(url)):
        raise unreadable
    # What follows a bare @ in the password would be read as the host, and be quoted in errors.
    if parts["password"] is not None and "@" in parts["place"]:
        raise SettingError(f"In {setting}, write an @ in the password as %40.")
    query = parse_qsl(parts["query"])
    try:
        parameters = _read_place(parts["place"])
        parameters |= {name: unquote(parts[name]) for name in ("user", "password") if parts[name]}
        parameters |= query
        # SQLAlchemy's way to name several hosts is ?host=a:5432&host=b:5432.
        hosts = [value for name, value in query if name == "host"]
        if len(hosts) > 1 or any(re.fullmatch(r"[\w.-]+:\d+", host) for host in hosts):
            parameters |= _read_place(quote(",".join(hosts), safe=":,"))
    except (ProgrammingError, UnicodeError):
        raise unreadable from None
    if not re.fullmatch("[0-9,]*", parameters.get("port", "")):
        raise unreadable
    return parameters


def _read_place(place: str) -> dict[str, str]:
    found = conninfo_to_dict("postgresql://" + place.replace(" ", "%20"))
    return {name: str(value) for name, value in found.items()}
