"""Settings, read once from the environment. docs/settings.md explains each."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

import platformdirs


class SettingError(ValueError):
    """A setting cannot be used; the message says which and why."""


@dataclass(frozen=True)
class Settings:
    database_url: str
    rate_limit: bool = True

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        return cls(
            database_url=environment.get("DATABASE_URL") or local_database_url("qwixx"),
            rate_limit=environment.get("QWIXX_RATE_LIMIT") != "off",
        )


def local_database_url(name: str) -> str:
    return f"sqlite:///{platformdirs.user_data_path('qwixx', appauthor=False) / name}.sqlite3"
