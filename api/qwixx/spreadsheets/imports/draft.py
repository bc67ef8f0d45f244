"""A tournament in memory, on which an import runs the rules for entering and posting.

What they add is collected, and stored in bulk once the whole file has passed.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from qwixx import limits, names
from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit.model import NewAuditEntry
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.spreadsheets.imports.snapshot import Snapshot
from qwixx.tournaments.appearances.model import Appearances
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant, Entry
from qwixx.tournaments.results.model import NewResult, ResultContent, ResultVersion
from qwixx.tournaments.results.queries import results as result_queries


class DraftEntryList:
    """An `EntryList` that knows the players whom the file names, and no others."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.tournament = snapshot.tournament
        self.by_number: dict[int, Entrant] = {}
        self.new_players: dict[str, Player] = {}
        self.new_entries: dict[str, Entry] = {}
        self.new_log_entries: list[NewAuditEntry] = []
        self._by_id: dict[str, Entrant] = {}
        self._by_name: defaultdict[str, list[Entrant]] = defaultdict(list)
        self._named = snapshot.people.named
        self._players = {each.id: each for found in self._named.values() for each in found}
        self._appearances = snapshot.appearances
        self._lowest_free = 1
        self._suggestions_left = limits.IMPORT_SUGGESTIONS
        for entrant in snapshot.people.entrants:
            self._index(entrant)

    def get(self, player_id: str) -> Entrant | None:
        return self._by_id.get(player_id)

    def matching(self, ids: Collection[str], spellings: Collection[str]) -> list[Entrant]:
        found = [self._by_id[id_] for id_ in ids if id_ in self._by_id]
        for name in spellings:
            found += self._by_name.get(names.match_key(name), ())
        return [self.by_number[number] for number in sorted({each.number for each in found})]

    def to_suggest(self) -> Sequence[Entrant]:
        """List the entrants for a file's first unknown names only, as each search reads all."""
        self._suggestions_left -= 1
        return list(self.by_number.values()) if self._suggestions_left >= 0 else []

    def count(self) -> int:
        return len(self.by_number)

    def is_number_taken(self, number: int) -> bool:
        return number in self.by_number

    def first_free_number(self) -> int:
        while self._lowest_free in self.by_number:
            self._lowest_free += 1
        return self._lowest_free

    def player(self, player_id: str) -> Player | None:
        return self._players.get(player_id)

    def players_named(self, name: str) -> list[Player]:
        return self._named.get(names.match_key(name), [])

    def is_public(self, player_id: str) -> bool:
        """Say no. It is asked only of a player who is given by id alone, and a file has no ids."""
        return False

    def appearances(self, reader: Caller, player_ids: Collection[str]) -> Mapping[str, Appearances]:
        """Answer as for the file's sender, and only of those whom a question can offer."""
        return {id_: self._appearances.get(id_, Appearances()) for id_ in player_ids}

    def add_player(self, name: str, public_name: str | None) -> str:
        player = Player.new(self.tournament.account_id, name, public_name)
        self._players[player.id] = self.new_players[player.id] = player
        return player.id

    def add(self, entry: Entry) -> None:
        player = self._players[entry.player_id]
        self.new_entries[player.id] = entry
        key = names.match_key(player.name)
        self._index(
            Entrant(**vars(entry), name=player.name, public_name=player.public_name, match_key=key)
        )

    def log(
        self, caller: Caller, action: str, reason: str | None, details: Mapping[str, object]
    ) -> None:
        entry = NewAuditEntry(action, reason, details, caller.account_id, caller.key_id, now())
        self.new_log_entries.append(entry)

    def _index(self, entrant: Entrant) -> None:
        self.by_number[entrant.number] = self._by_id[entrant.player_id] = entrant
        self._by_name[entrant.match_key].append(entrant)


class Draft:
    """A `Scorebook` for the rounds that the file has. A file has each table only once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.entry_list = DraftEntryList(snapshot)
        self._new_results: list[NewResult] = []
        self._current = {(r.round, r.table_number): r for r in snapshot.results if not r.void}
        self._tables_played: dict[tuple[int, str], int] = {}
        for result in self._current.values():
            self._note_games(result, self.players_of(result))

    def cuts(self) -> Sequence[Cut]:
        return self.snapshot.cuts

    def seated_at(self, round_: int, table: int) -> Sequence[str]:
        return self.snapshot.seatings.get(round_, {}).get(table, ())

    def tables_seated(self, round_: int) -> int:
        return len(self.snapshot.seatings.get(round_, {}))

    def result_at(self, round_: int, table: int) -> ResultVersion | None:
        return self._current.get((round_, table))

    def players_of(self, result: ResultVersion) -> list[str]:
        return [self.snapshot.players[player_id].id for player_id in result.player_ids]

    def tables_of(self, round_: int, player_ids: Collection[str]) -> dict[str, int]:
        played = self._tables_played
        return {id_: played[round_, id_] for id_ in player_ids if (round_, id_) in played}

    def add(self, new: NewResult, log_entry: NewAuditEntry) -> None:
        self._new_results.append(new)
        self.entry_list.new_log_entries.append(log_entry)
        content = new.history[-1].content
        self._note_games(content, content.player_ids)

    @property
    def added(self) -> list[ResultContent]:
        return [new.history[-1].content for new in self._new_results]

    def store(self, db: Connection) -> None:
        """Write all that was added into the locked tournament."""
        added, tournament_id = self.entry_list, self.snapshot.tournament.id
        player_queries.add_all(db, added.new_players.values())
        entrant_queries.add_all(db, tournament_id, added.new_entries.values())
        result_queries.add_all(db, self.snapshot.tournament, self._new_results)
        audit_queries.add_all(db, tournament_id, added.new_log_entries)

    def _note_games(self, result: ResultContent, player_ids: Sequence[str]) -> None:
        for player_id in player_ids:
            self._tables_played[result.round, player_id] = result.table_number
