"""A player, what a reader sees of one, and how a request names one."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from qwixx.database.tables.base import new_id
from qwixx.languages import gettext_noop
from qwixx.problems import FieldPath

ERASED_NAME = gettext_noop("Erased player")


def name_for_public(name: str, public_name: str | None) -> str:
    """Choose the name that the public sees and searches. Answers ask `display_names` for it."""
    return public_name or name


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    account_id: str
    name: str
    public_name: str | None
    shared: bool
    erased_at: dt.datetime | None
    # The other accounts that may enter the player, after a merge or from a qualifier.
    granted_to: frozenset[str] = frozenset()

    @classmethod
    def new(cls, account_id: str, name: str, public_name: str | None = None) -> "Player":
        """Make a player who has an id, but is not stored yet."""
        return cls(new_id("p"), account_id, name, public_name, shared=False, erased_at=None)

    def open_to(self, account_id: str | None) -> bool:
        """Tell whether this account's tournaments may enter the player."""
        return self.shared or self.account_id == account_id or account_id in self.granted_to


@dataclass(frozen=True, slots=True)
class PlayerView:
    """A player as one reader sees them.

    `public_name`, `account_id` and `shared` are None unless the reader may enter the player.
    """

    id: str
    name: str
    erased: bool
    public_name: str | None = None
    account_id: str | None = None
    shared: bool | None = None


class PlayerRef(NamedTuple):
    """How a request names a player, and in which `field`. An id wins over a name."""

    name: str | None
    player_id: str | None
    field: FieldPath = ()
