"""Accounts, keys, and the caller that a key stands for."""

import datetime as dt
from dataclasses import dataclass
from typing import Protocol

from qwixx.problems import Unauthorized


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    name: str
    role: str
    created_at: dt.datetime


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    account_id: str
    name: str
    role: str
    tournament_id: str | None
    expires_at: dt.datetime | None
    revoked_at: dt.datetime | None
    created_at: dt.datetime


class Owned(Protocol):
    """A tournament or a series."""

    @property
    def id(self) -> str: ...
    @property
    def account_id(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Caller:
    """`role` is public, scorekeeper, organizer or admin. The command line has no `key_id`."""

    role: str
    account_id: str | None = None
    key_id: str | None = None
    tournament_id: str | None = None

    def acts_for(self, account_id: str) -> bool:
        return self.role == "admin" or (self.role, self.account_id) == ("organizer", account_id)

    def works_at(self, tournament: Owned) -> bool:
        """Staff see full names, and the tournament even when it is private."""
        return self.acts_for(tournament.account_id) or self.tournament_id == tournament.id

    def scope_of_mine(self, things: str) -> str | None:
        """Return the account whose `things` `?mine=true` lists: None, for an admin, is all of them.

        Anyone but an organizer or an admin is refused.
        """
        if self.role not in ("organizer", "admin"):
            raise Unauthorized(f"Listing your own {things} needs an organizer's key.")
        return None if self.role == "admin" else self.account_id

    @property
    def author(self) -> dict[str, str | None]:
        return {"account_id": self.account_id, "key_id": self.key_id}


PUBLIC = Caller("public")


@dataclass(frozen=True, slots=True)
class IssuedKey:
    """The only time that the secret is known."""

    key: Key
    secret: str
