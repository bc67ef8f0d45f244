"""Works out who the names and entrant numbers in a file are, and enters them in a draft."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.players.model import PlayerRef
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import FileError
from qwixx.spreadsheets.imports.draft import DraftEntryList
from qwixx.spreadsheets.imports.report import Report
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import Entrant, ResolvedPlayer

_OR_BY_NAME = "Mend the row, or delete the column of numbers to go by names alone."


class Roster:
    """Works out whom a file's rows mean, against the entry list as it grows."""

    def __init__(
        self,
        entry_list: DraftEntryList,
        caller: Caller,
        report: Report,
        rows: Iterable[formats.FileEntrant],
    ) -> None:
        self._entry_list, self._caller, self._report = entry_list, caller, report
        self._in_file = defaultdict(set)
        for row in rows:
            if row.number:
                self._in_file[names.match_key(row.name)].add(row.number)

    def person(self, row: formats.FileEntrant) -> ResolvedPlayer:
        """Find whom the row means. Add nobody."""
        if row.number is None:
            named = [PlayerRef(row.name, None)]
            return identity.identify(self._entry_list, self._caller, named)[0]
        key = names.match_key(row.name)
        if entrant := self._entry_list.by_number.get(row.number):
            if not self._is_called(entrant, row.name):
                detail = f"Number {row.number} is {entrant.name}, not {row.name}. {_OR_BY_NAME}"
                raise FileError("number_mismatch", detail)
            return ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        if others := self._numbers_of(row.name) - self._in_file[key]:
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
        for number in sorted(self._numbers_of(row.name)):
            entrant = self._entry_list.by_number[number]
            if entrant.player_id not in taken and row.public_name in (None, entrant.public_name):
                return ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        return self._newcomer(row, key, has_namesake=True)

    def _is_called(self, entrant: Entrant, name: str) -> bool:
        if names.match_key(name) in (entrant.match_key, names.match_key(entrant.public_name or "")):
            return True
        known = self._entry_list.players_named(name)
        return entrant.player_id in {player.id for player in known}

    def _newcomer(
        self, row: formats.FileEntrant, key: str, *, has_namesake: bool
    ) -> ResolvedPlayer:
        known = identity.named_players(self._entry_list, row.name)
        for player in known:
            entrant = self._entry_list.get(player.id)
            if entrant and names.match_key(player.name) != key:
                detail = f"{row.name} is entered as {player.name}, number {entrant.number}."
                raise FileError("number_mismatch", f"{detail} {_OR_BY_NAME}")
        known = [player for player in known if not self._entry_list.get(player.id)]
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

    def _numbers_of(self, name: str) -> set[int]:
        return {entrant.number for entrant in self._entry_list.matching((), [name])}


def enter_list(
    entry_list: DraftEntryList,
    caller: Caller,
    rows: Sequence[formats.FileEntrant],
    first_round: int,
    report: Report,
) -> set[str]:
    """Enter those who are not entered yet, and return the ids of all."""
    roster = Roster(entry_list, caller, report, rows)
    listed: set[str] = set()
    # Those with a number go first, so that nobody is given one that a later row asks for.
    for row in sorted(rows, key=lambda row: row.number is None):
        if report.is_hopeless:
            break
        with report.refusing_at(row.place):
            person = roster.namesake(row, listed) if row.is_namesake else roster.person(row)
            if person.entrant is None:
                player_id = entrants.enter(
                    entry_list,
                    person,
                    number=row.number,
                    public_name=row.public_name,
                    first_round=first_round,
                )
                entrants.log_entered(entry_list, caller, player_id, first_round)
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
    entry_list: DraftEntryList,
    caller: Caller,
    seats: Iterable[formats.FileSeat],
    report: Report,
) -> dict[tuple[str, int | None], str]:
    """Enter those whom results give with a number, and return the id of each who is no problem."""
    rows: dict[tuple[str, int | None], formats.FileEntrant] = {}
    for seat in seats:
        if seat.number:
            row = formats.FileEntrant(seat.player, seat.number, place=seat.locate("/number"))
            rows.setdefault((seat.player, seat.number), row)
    roster = Roster(entry_list, caller, report, rows.values())
    ids = {}
    for key, row in rows.items():
        if report.is_hopeless:
            break
        with report.refusing_at(row.place):
            person = roster.person(row)
            if entry_list.tournament.entries_closed:
                identity.check_entered(entry_list, PlayerRef(row.name, None), person)
            if person.entrant:
                ids[key] = person.entrant.player_id
            else:
                ids[key] = entrants.enter(entry_list, person, number=row.number, on_the_spot=True)
    return ids
