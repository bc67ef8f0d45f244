"""Which of a player's names a reader sees. Every answer, page and download asks here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from qwixx.accounts.model import Caller, Owned
from qwixx.database import Connection
from qwixx.players import queries
from qwixx.players.model import Player, name_for_public


class HasNames(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def public_name(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class DisplayName:
    """A player under the name that one reader may see."""

    id: str
    name: str


def may_enter(reader: Caller, player: Player) -> bool:
    """Tell whether the reader can put this player into a tournament of their own."""
    return reader.role == "admin" or (
        reader.role == "organizer" and player.open_to(reader.account_id)
    )


def of(reader: Caller, player: Player) -> DisplayName:
    """Name a player outside any tournament: in full only for those who can enter them."""
    return _choose(player, in_full=may_enter(reader, player))


def within(event: Owned | None, reader: Caller, player: HasNames) -> DisplayName:
    """Name a player of a tournament: in full only for its staff.

    The leaderboards belong to no `event`, and so have no staff.
    """
    return _choose(player, in_full=event is not None and reader.works_at(event))


def by_id(
    db: Connection, event: Owned, reader: Caller, player_ids: Iterable[str]
) -> dict[str, DisplayName]:
    """Look up and name players of a tournament. A merged id leads to its survivor."""
    found = queries.by_id(db, set(player_ids))
    return {asked: within(event, reader, player) for asked, player in found.items()}


def _choose(player: HasNames, *, in_full: bool) -> DisplayName:
    name = player.name if in_full else name_for_public(player.name, player.public_name)
    return DisplayName(player.id, name)
