"""Who the names and entrant numbers in a file are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from qwixx import names
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import PlayerRef
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import FileError
from qwixx.spreadsheets.imports.report import Report
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import Entrant, ResolvedPlayer
from qwixx.tournaments.model import Tournament

_OR_BY_NAME = "Mend the row, or delete the column of numbers to go by names alone."


class Roster:
    """The entry list, as it grows during one import."""

    def __init__(
        self,
        db: Connection,
        caller: Caller,
        tournament: Tournament,
        report: Report,
        rows: Iterable[formats.FileEntrant],
    ) -> None:
        self._db, self._tournament, self._report = db, tournament, report
        self._caller = caller
        player_queries.lock_players(db, tournament.account_id)
        self._by_number = {each.number: each for each in entrant_queries.every(db, tournament.id)}
        self._numbers = {each.player_id: number for number, each in self._by_number.items()}
        self._entered = defaultdict(set)
        for number, entrant in self._by_number.items():
            self._entered[entrant.match_key].add(number)
        self._in_file = defaultdict(set)
        for row in rows:
            if row.number:
                self._in_file[names.match_key(row.name)].add(row.number)

    def person(self, row: formats.FileEntrant) -> ResolvedPlayer:
        """Who the row means. Stores nothing."""
        if row.number is None:
            named = [PlayerRef(row.name, None)]
            return identity.identify(self._db, self._caller, self._tournament, named)[0]
        key = names.match_key(row.name)
        if entrant := self._by_number.get(row.number):
            if not self._is_called(entrant, row.name):
                detail = f"Number {row.number} is {entrant.name}, not {row.name}. {_OR_BY_NAME}"
                raise FileError("number_mismatch", detail)
            return ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        if others := self._entered[key] - self._in_file[key]:
            raise FileError(
                "number_mismatch",
                f"{row.name} is entered as number {min(others)}, not {row.number}. {_OR_BY_NAME}"
                " For two people of one name, list both.",
            )
        return self._newcomer(row, key, has_namesake=len(self._in_file[key]) > 1)

    def namesake(self, row: formats.FileEntrant, taken: Collection[str]) -> ResolvedPlayer:
        """Find who is meant by a row that shares its name with another, and has no number.

        That is the first entrant of the name whose id is not `taken`, so that importing the list
        again adds nobody.
        """
        key = names.match_key(row.name)
        for number in sorted(self._entered[key]):
            entrant = self._by_number[number]
            if entrant.player_id not in taken and row.public_name in (None, entrant.public_name):
                return ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        return self._newcomer(row, key, has_namesake=True)

    def _is_called(self, entrant: Entrant, name: str) -> bool:
        if names.match_key(name) in (entrant.match_key, names.match_key(entrant.public_name or "")):
            return True
        known = player_queries.named(self._db, self._tournament.account_id, name)
        return entrant.player_id in {player.id for player in known}

    def _newcomer(
        self, row: formats.FileEntrant, key: str, *, has_namesake: bool
    ) -> ResolvedPlayer:
        known = identity.named_players(self._db, self._tournament, row.name)
        for player in known:
            if player.id in self._numbers and names.match_key(player.name) != key:
                detail = (
                    f"{row.name} is entered as {player.name}, number {self._numbers[player.id]}."
                )
                raise FileError("number_mismatch", f"{detail} {_OR_BY_NAME}")
        known = [player for player in known if player.id not in self._numbers]
        if len(known) == 1 and not has_namesake:
            return ResolvedPlayer(known[0].name, known[0].id)
        # A guess could give one person another's games; a player too many can be merged.
        if known:
            message = (
                f"It is not clear which {row.name} this is, so a new player is made."
                " To avoid that, enter the right one first. Or merge the two afterwards."
            )
            self._report.warnings.append(formats.FileProblem("namesake_added", message, row.place))
        return ResolvedPlayer(row.name, None)

    def enter(
        self,
        row: formats.FileEntrant,
        person: ResolvedPlayer,
        *,
        on_the_spot: bool,
        first_round: int = 1,
    ) -> str:
        db, tournament = self._db, self._tournament
        player_id = entrants.enter(
            db,
            tournament,
            person,
            number=row.number,
            public_name=row.public_name,
            first_round=first_round,
            on_the_spot=on_the_spot,
        )
        entrant = entrants.get(db, tournament, player_id)
        self._by_number[entrant.number] = entrant
        self._numbers[player_id] = entrant.number
        self._entered[entrant.match_key].add(entrant.number)
        return player_id


def enter_list(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    rows: Sequence[formats.FileEntrant],
    first_round: int,
    report: Report,
) -> set[str]:
    """Enter those who are not entered yet, and return the ids of all."""
    roster = Roster(db, caller, tournament, report, rows)
    listed: set[str] = set()
    # Those with a number go first, so that nobody is given one that a later row asks for.
    for row in sorted(rows, key=lambda row: row.number is None):
        if report.is_hopeless:
            break
        with report.refusing_at(row.place):
            person = roster.namesake(row, listed) if row.is_namesake else roster.person(row)
            if person.entrant is None:
                player_id = roster.enter(row, person, on_the_spot=False, first_round=first_round)
                entry = {"player_id": player_id, "first_round": first_round}
                audit.record(db, caller, tournament.id, "entrant_added", None, **entry)
                listed.add(player_id)
            elif row.public_name in (None, person.entrant.public_name):
                listed.add(person.entrant.player_id)
            else:
                detail = (
                    f"{person.name} is entered already. A list cannot change their public name."
                )
                raise FileError("public_name_mismatch", detail)
    return listed


def enter_numbered(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    seats: Iterable[formats.FileSeat],
    report: Report,
) -> dict[tuple[str, int | None], str]:
    """The player id for each name that comes with a number, unless it is a problem."""
    rows: dict[tuple[str, int | None], formats.FileEntrant] = {}
    for seat in seats:
        if seat.number:
            row = formats.FileEntrant(seat.player, seat.number, place=seat.locate("/number"))
            rows.setdefault((seat.player, seat.number), row)
    roster = Roster(db, caller, tournament, report, rows.values())
    ids = {}
    for key, row in rows.items():
        if report.is_hopeless:
            break
        with report.refusing_at(row.place):
            person = roster.person(row)
            if tournament.entries_closed:
                identity.check_entered(db, tournament, PlayerRef(row.name, None), person)
            entrant = person.entrant
            ids[key] = entrant.player_id if entrant else roster.enter(row, person, on_the_spot=True)
    return ids
