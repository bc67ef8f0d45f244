"""Accounts, keys, and the caller that a key stands for."""

import datetime as dt
from dataclasses import dataclass
from typing import Protocol

from qwixx.languages import gettext
from qwixx.problems import Unauthorized

# The roles that an account can have.
ROLES = ("organizer", "admin")
# The roles of a key that works in one tournament only.
TOURNAMENT_ROLES = ("scorekeeper", "director")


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
    """Something that belongs to an account: a tournament or a series."""

    @property
    def id(self) -> str: ...
    @property
    def account_id(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is making a request.

    `role` is public, scorekeeper, director, organizer or admin. The command line has no `key_id`,
    and only a scorekeeper or a director has a `tournament_id`.
    """

    role: str
    account_id: str | None = None
    key_id: str | None = None
    tournament_id: str | None = None

    def acts_for(self, account_id: str) -> bool:
        """Tell whether the caller is this account's organizer, or an admin."""
        return self.role == "admin" or (self.role, self.account_id) == ("organizer", account_id)

    def runs(self, tournament: Owned) -> bool:
        """Tell whether the caller is the tournament's organizer or director, or an admin."""
        directs = (self.role, self.tournament_id) == ("director", tournament.id)
        return directs or self.acts_for(tournament.account_id)

    def works_at(self, tournament: Owned) -> bool:
        """Tell whether the caller is staff, who see full names and a private tournament."""
        return self.acts_for(tournament.account_id) or self.tournament_id == tournament.id

    def scope_of_mine(self) -> str | None:
        """Return the account whose things `?mine=true` lists: None, for an admin, is all of them.

        Anyone but an organizer or an admin is refused.
        """
        if self.role not in ROLES:
            raise Unauthorized(gettext("Listing what is yours needs an organizer's key."))
        return None if self.role == "admin" else self.account_id

    @property
    def author(self) -> dict[str, str | None]:
        return {"account_id": self.account_id, "key_id": self.key_id}


PUBLIC = Caller("public")


@dataclass(frozen=True, slots=True)
class IssuedKey:
    """A new key with its secret, which is never known again: only its hash is stored."""

    key: Key
    secret: str


@dataclass(frozen=True, slots=True)
class SignInToken:
    """Whose key a sign-in link gives and, if its maker said so, for which person."""

    account_id: str
    name: str | None


@dataclass(frozen=True, slots=True)
class IssuedSignInToken:
    secret: str
    expires_at: dt.datetime


@dataclass(frozen=True, slots=True)
class KeyAndAccount:
    """The account and the key behind a request. The command line has no key."""

    account: Account
    key: Key | None
