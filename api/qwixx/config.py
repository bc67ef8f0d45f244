"""Settings, read once from the environment. docs/settings.md explains each."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import platformdirs

from qwixx.languages import catalogs

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SettingError(ValueError):
    """A setting cannot be used; the message says which and why."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    rate_limit: bool = True
    database_read_url: str | None = field(default=None, repr=False)
    pool_size: int = 8
    # Threads for each worker. Many, since most only wait for the database or a long search.
    threads: int = 64
    # Where other devices reach this server, without a final slash.
    public_url: str | None = None
    trusted_proxies: tuple[Network, ...] = ()
    log_level: str = "warning"
    metrics_token: str | None = field(default=None, repr=False)
    # Holds .po files that add languages, or replace the bundled catalogs.
    catalog_dir: Path | None = None
    # No DATABASE_URL was given, so the database is a file in the user's data folder.
    local: bool = False
    # That file is the demo's, which a command uses only with --demo.
    demo: bool = False

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, *, demo: bool = False
    ) -> "Settings":
        """Read the settings, or raise SettingError. A blank variable counts as unset."""
        given = {
            name.removeprefix("QWIXX_").lower(): _read(name, text)
            for name in READERS
            if (text := environment.get(name, "").strip())
        }
        folder = given.pop("data_dir", None) or platformdirs.user_data_path("qwixx", False)
        if "database_url" in given:
            return cls(**{"log_level": "info", **given})
        if "database_read_url" in given:
            raise SettingError("DATABASE_READ_URL needs DATABASE_URL.")
        file = folder / ("demo.sqlite3" if demo else "qwixx.sqlite3")
        return cls(f"sqlite:///{quote(str(file))}", local=True, demo=demo, **given)


def _read(name: str, text: str) -> Any:
    try:
        return READERS[name](text)
    except ValueError as error:
        raise SettingError(f"{name} must be {error}.") from None


def _one_of(choices: Mapping[str, Any]) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if text.lower() not in choices:
            raise ValueError(f"one of: {', '.join(choices)}")
        return choices[text.lower()]

    return read


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text) or not 1 <= int(text) <= 1024:
        raise ValueError("a whole number from 1 to 1024")
    return int(text)


def _origin(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?/?", text):
        raise ValueError("an address without a path, such as https://qwixx.example.org")
    return text.removesuffix("/")


def _networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ipaddress.ip_network(part.strip()) for part in text.split(","))
    except ValueError:
        raise ValueError("IP addresses or networks with commas between: ::1,10.0.0.0/8") from None


def _catalog_dir(text: str) -> Path:
    folder = Path(text).expanduser().absolute()
    if not catalogs.find(folder):
        raise ValueError("a folder with catalogs that are named after their languages, like de.po")
    return folder


def _token(text: str) -> str:
    if not re.fullmatch("[!-~]{16,}", text):
        raise ValueError("at least 16 ASCII characters, without spaces")
    return text


# Each setting's parser. Its ValueError completes the sentence "NAME must be ...".
READERS: dict[str, Callable[[str], Any]] = {
    "DATABASE_URL": str,
    "DATABASE_READ_URL": str,
    "QWIXX_CATALOG_DIR": _catalog_dir,
    "QWIXX_DATA_DIR": lambda text: Path(text).expanduser().absolute(),
    "QWIXX_LOG_LEVEL": _one_of({level: level for level in ("info", "warning", "error")}),
    "QWIXX_METRICS_TOKEN": _token,
    "QWIXX_POOL_SIZE": _count,
    "QWIXX_PUBLIC_URL": _origin,
    "QWIXX_RATE_LIMIT": _one_of({"on": True, "off": False}),
    "QWIXX_THREADS": _count,
    "QWIXX_TRUSTED_PROXIES": _networks,
}
