"""A tournament's seatings, cuts and results, as the rules for posting see them.

A request works on the database, through `StoredScorebook`. An import runs the same rules on a copy
in memory, and stores what they added in bulk.
"""

from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import Protocol

from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants.entry_list import EntryList, StoredEntryList
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.results.queries import surroundings as surrounding_queries
from qwixx.tournaments.seating import queries as seating_queries


class Scorebook(Protocol):
    """What decides whether a table's result is new, and whether its players can have sat there."""

    @property
    def entry_list(self) -> EntryList: ...

    def cuts(self) -> Sequence[Cut]: ...

    def seated_at(self, round_: int, table: int) -> Sequence[str]:
        """List the players who are seated at a table, if any."""

    def tables_seated(self, round_: int) -> int: ...

    def result_at(self, round_: int, table: int) -> ResultVersion | None:
        """Find a table's current result."""

    def players_of(self, result: ResultVersion) -> list[str]:
        """List a result's players by the ids that they have now, after any merges."""

    def tables_of(self, round_: int, player_ids: Collection[str]) -> dict[str, int]:
        """Find the table at which each of these players has a result in the round, if any."""


class StoredScorebook:
    """The `Scorebook` of a locked tournament in the database, for one post or correction."""

    def __init__(self, db: Connection, tournament: Tournament) -> None:
        self._db, self._id = db, tournament.id
        self.entry_list = StoredEntryList(db, tournament)
        self.surroundings = cache(partial(surrounding_queries.of, db, tournament.id))

    def cuts(self) -> Sequence[Cut]:
        return cut_queries.cuts_of(self._db, self._id)

    def seated_at(self, round_: int, table: int) -> Sequence[str]:
        return self.surroundings(round_, table).seated

    def tables_seated(self, round_: int) -> int:
        return seating_queries.table_counts(self._db, self._id).get(round_, 0)

    def result_at(self, round_: int, table: int) -> ResultVersion | None:
        if not self.surroundings(round_, table).has_result:
            return None
        return result_queries.at_table(self._db, self._id, round_, table)

    def players_of(self, result: ResultVersion) -> list[str]:
        known = player_queries.by_id(self._db, result.player_ids)
        return [known[player_id].id for player_id in result.player_ids]

    def tables_of(self, round_: int, player_ids: Collection[str]) -> dict[str, int]:
        return score_queries.tables_of(self._db, self._id, round_, player_ids)
