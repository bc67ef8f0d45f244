"""A player, and how a request names one."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from qwixx.problems import FieldPath

ERASED_NAME = "Erased player"


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    account_id: str
    name: str
    public_name: str | None
    shared: bool
    erased_at: dt.datetime | None

    def open_to(self, account_id: str | None) -> bool:
        """Tell whether this account's tournaments may enter the player."""
        return self.shared or self.account_id == account_id


class PlayerRef(NamedTuple):
    """A player as a request names them, and where it does. An id counts before a name."""

    name: str | None
    player_id: str | None
    field: FieldPath = ()
