"""The entry list, as the rules for naming and entering players see it.

A request works on the database, through `StoredEntryList`. An import runs the same rules on a copy
in memory, and stores what they added in bulk.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.tournaments.appearances import queries as appearance_queries
from qwixx.tournaments.appearances.model import Appearances
from qwixx.tournaments.entrants import queries
from qwixx.tournaments.entrants.model import Entrant, Entry
from qwixx.tournaments.model import Tournament


class EntryList(Protocol):
    """A tournament's entrants and log, and the players whom its organizer could enter."""

    @property
    def tournament(self) -> Tournament: ...

    def get(self, player_id: str) -> Entrant | None: ...

    def matching(self, ids: Collection[str], spellings: Collection[str]) -> list[Entrant]:
        """Find the entrants who have one of these ids or names, in the order of their numbers."""

    def to_suggest(self) -> Sequence[Entrant]:
        """List the entrants among whom to look for a misspelled name."""

    def count(self) -> int: ...

    def is_number_taken(self, number: int) -> bool: ...

    def first_free_number(self) -> int: ...

    def player(self, player_id: str) -> Player | None:
        """Look up a player, entered or not. A merged id leads to the survivor."""

    def players_named(self, name: str) -> list[Player]:
        """Find the players whom the organizer means by this name, oldest first."""

    def is_public(self, player_id: str) -> bool:
        """Tell whether the player is known to be entered in a public tournament."""

    def appearances(self, reader: Caller, player_ids: Collection[str]) -> Mapping[str, Appearances]:
        """Sum up each player's other tournaments, as far as the reader may see them."""

    def add_player(self, name: str, public_name: str | None) -> str:
        """Give the organizer a new player, and return their id."""

    def add(self, entry: Entry) -> None: ...

    def log(
        self, caller: Caller, action: str, reason: str | None, details: Mapping[str, object]
    ) -> None:
        """Write an entry into the tournament's audit log."""


@dataclass(frozen=True, slots=True)
class StoredEntryList:
    """The `EntryList` of a locked tournament in the database."""

    db: Connection
    tournament: Tournament

    def get(self, player_id: str) -> Entrant | None:
        return queries.get(self.db, self.tournament.id, player_id)

    def matching(self, ids: Collection[str], spellings: Collection[str]) -> list[Entrant]:
        return queries.matching(self.db, self.tournament.id, ids, spellings)

    def to_suggest(self) -> Sequence[Entrant]:
        return queries.every(self.db, self.tournament.id)

    def count(self) -> int:
        return queries.count(self.db, self.tournament.id)

    def is_number_taken(self, number: int) -> bool:
        return queries.is_number_taken(self.db, self.tournament.id, number)

    def first_free_number(self) -> int:
        return queries.first_free_number(self.db, self.tournament.id, self.count())

    def player(self, player_id: str) -> Player | None:
        found = player_queries.by_id_to_enter(self.db, self.tournament.account_id, [player_id])
        return found.get(player_id)

    def players_named(self, name: str) -> list[Player]:
        # Two of an organizer's tournaments must not both find a name missing, and both add it.
        player_queries.lock_players(self.db, self.tournament.account_id)
        return player_queries.named(self.db, self.tournament.account_id, name)

    def is_public(self, player_id: str) -> bool:
        return player_queries.is_public(self.db, player_id)

    def appearances(self, reader: Caller, player_ids: Collection[str]) -> Mapping[str, Appearances]:
        return appearance_queries.of(self.db, reader, player_ids, besides=self.tournament.id)

    def add_player(self, name: str, public_name: str | None) -> str:
        return player_queries.add(self.db, self.tournament.account_id, name, public_name).id

    def add(self, entry: Entry) -> None:
        queries.add_all(self.db, self.tournament.id, [entry])

    def log(
        self, caller: Caller, action: str, reason: str | None, details: Mapping[str, object]
    ) -> None:
        audit.record(self.db, caller, self.tournament.id, action, reason, **details)
