"""Works out who the names and entrant numbers in a file are, and enters them in a draft."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from qwixx import names
from qwixx.languages import gettext, ngettext
from qwixx.players.model import Player, PlayerRef
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import FileError
from qwixx.spreadsheets.imports.draft import DraftEntryList
from qwixx.spreadsheets.imports.questions import Questions
from qwixx.spreadsheets.imports.report import Report
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import Entrant, ResolvedPlayer


class Roster:
    """Works out whom a file's rows mean, against the entry list as it grows."""

    def __init__(
        self,
        entry_list: DraftEntryList,
        questions: Questions,
        rows: Iterable[formats.FileEntrant],
    ) -> None:
        self._entry_list, self._questions = entry_list, questions
        self._in_file = defaultdict(set)
        for row in rows:
            if row.number:
                self._in_file[names.match_key(row.name)].add(row.number)

    def person(self, row: formats.FileEntrant) -> ResolvedPlayer:
        """Find whom the row means. Add nobody."""
        if row.number is None:
            named = [PlayerRef(row.name, None)]
            caller = self._questions.caller
            return self.chosen(row) or identity.identify(self._entry_list, caller, named)[0]
        key = names.match_key(row.name)
        if entrant := self._entry_list.by_number.get(row.number):
            if not self._is_called(entrant, row.name):
                detail = gettext(
                    "Number %(number)s is %(entrant)s, not %(player)s.",
                    number=row.number,
                    entrant=entrant.name,
                    player=row.name,
                )
                raise _number_mismatch(detail)
            return ResolvedPlayer(entrant.name, entrant.player_id, entrant)
        if others := self._numbers_of(row.name) - self._in_file[key]:
            detail = gettext(
                "%(player)s is entered as number %(number)s, not %(written)s.",
                player=row.name,
                number=min(others),
                written=row.number,
            )
            raise _number_mismatch(detail, gettext("For two people of one name, list both."))
        return self._newcomer(row, key, has_namesake=len(self._in_file[key]) > 1)

    def chosen(self, row: formats.FileEntrant) -> ResolvedPlayer | None:
        """Find whom the sender means by a bare name that several players have, and no entrant.

        Without an answer the question is asked, and the name stays ambiguous.
        """
        known = self._entry_list.players_named(row.name)
        if len(known) < 2 or self._numbers_of(row.name):
            return None
        if any(self._entry_list.get(player.id) for player in known):
            return None
        known = not_entered(self._entry_list, row.name)
        person = self._questions.answer(row, known)
        if person is None and len(known) > 1:
            self._questions.ask(row, known)
        return person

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

    def without_clash(self, row: formats.FileEntrant) -> formats.FileEntrant:
        """Drop the row's number if it is someone else's here, or the player has another."""
        if row.number is None:
            return row
        in_file = self._in_file[names.match_key(row.name)]
        if holder := self._entry_list.by_number.get(row.number):
            clashes = not self._is_called(holder, row.name)
        else:
            known = [player.id for player in self._entry_list.players_named(row.name)]
            entered = self._entry_list.matching(known, [row.name])
            clashes = any(entrant.number not in in_file for entrant in entered)
        return replace(row, number=None, is_namesake=len(in_file) > 1) if clashes else row

    def _is_called(self, entrant: Entrant, name: str) -> bool:
        if names.match_key(name) in map(names.match_key, (entrant.name, entrant.public_name or "")):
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
                detail = gettext(
                    "%(player)s is entered as %(entrant)s, number %(number)s.",
                    player=row.name,
                    entrant=player.name,
                    number=entrant.number,
                )
                raise _number_mismatch(detail)
        known = [player for player in known if not self._entry_list.get(player.id)]
        if person := self._questions.answer(row, known):
            return person
        if len(known) == 1 and not has_namesake:
            return ResolvedPlayer(known[0].name, known[0].id)
        # A guess could give one person another's games; a player too many can be merged.
        if known:
            message = gettext(
                "It is not clear which %(player)s this is, so a new player is made. To avoid "
                "that, enter the right one first. Or merge the two afterwards.",
                player=row.name,
            )
            warning = formats.FileProblem("namesake_added", message, row.place)
            self._questions.report.warnings.append(warning)
            self._questions.ask(row, known)
        return ResolvedPlayer(row.name, None)

    def _numbers_of(self, name: str) -> set[int]:
        return {entrant.number for entrant in self._entry_list.matching((), [name])}


def _number_mismatch(detail: str, *more: str) -> FileError:
    remedy = gettext("Mend the row, or delete the column of numbers to go by names alone.")
    return FileError("number_mismatch", " ".join((detail, remedy, *more)))


def not_entered(entry_list: DraftEntryList, name: str) -> list[Player]:
    """Find the players of this name whom the organizer could still enter."""
    account_id = entry_list.tournament.account_id
    known = entry_list.players_named(name)
    return [each for each in known if each.open_to(account_id) and not entry_list.get(each.id)]


def enter_list(
    entry_list: DraftEntryList,
    questions: Questions,
    content: formats.Entrants,
    first_round: int,
) -> set[str]:
    """Enter those who are not entered yet, and return the ids of all."""
    rows = content.entrants
    if entry_list.tournament.is_ladder:  # it has no tables, but may take a tournament's list
        rows = tuple(replace(row, fixed_table=None) for row in rows)
    roster, report = Roster(entry_list, questions, rows), questions.report
    if content.is_standings:
        rows = tuple(map(roster.without_clash, rows))
        _warn_of_other_numbers(content.entrants, rows, report)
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
                    category=row.category,
                    fixed_table=row.fixed_table,
                )
                entrants.log_entered(entry_list, questions.caller, player_id, first_round)
                listed.add(player_id)
            elif row.public_name in (None, person.entrant.public_name):
                listed.add(person.entrant.player_id)
                _warn_if_entry_differs(row, person.entrant, report)
            else:
                detail = gettext(
                    "%(player)s is entered already. A list cannot change their public name.",
                    player=person.name,
                )
                raise FileError("public_name_mismatch", detail)
    return listed


def _warn_of_other_numbers(
    asked: Sequence[formats.FileEntrant], kept: Sequence[formats.FileEntrant], report: Report
) -> None:
    changed = [row for row, new in zip(asked, kept, strict=True) if row.number != new.number]
    if changed:
        message = ngettext(
            "%(num)s of the file's %(all)s numbers cannot be kept, as it clashes with the entry "
            "list. Entrants keep their numbers, and newcomers get free ones.",
            "%(num)s of the file's %(all)s numbers cannot be kept, as they clash with the entry "
            "list. Entrants keep their numbers, and newcomers get free ones.",
            len(changed),
            all=len(asked),
        )
        report.warnings.append(formats.FileProblem("numbers_changed", message, changed[0].place))


def _warn_if_entry_differs(row: formats.FileEntrant, entrant: Entrant, report: Report) -> None:
    stored = names.match_key(entrant.category or "")
    has_other_category = row.category and names.match_key(row.category) != stored
    if has_other_category or row.fixed_table not in (None, entrant.fixed_table):
        message = gettext(
            "%(player)s is entered already, with another category or fixed table. A list does not"
            " change those. Change the entry itself.",
            player=row.name,
        )
        report.warnings.append(formats.FileProblem("entry_not_changed", message, row.place))


def enter_numbered(
    entry_list: DraftEntryList, questions: Questions, seats: Iterable[formats.FileSeat]
) -> dict[tuple[str, int | None], str]:
    """Enter those whom results give with a number, and return the id of each who is no problem."""
    rows: dict[tuple[str, int | None], formats.FileEntrant] = {}
    for seat in seats:
        if seat.number:
            row = formats.FileEntrant(seat.player, seat.number, place=seat.locate("/number"))
            rows.setdefault((seat.player, seat.number), row)
    roster, report = Roster(entry_list, questions, rows.values()), questions.report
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


def enter_chosen(
    entry_list: DraftEntryList, questions: Questions, seats: Iterable[formats.FileSeat]
) -> None:
    """Enter whom the sender means by each ambiguous name, so that the results then find them."""
    if entry_list.tournament.entries_closed:
        return
    first_seats: dict[str, formats.FileSeat] = {}
    for seat in seats:
        if not seat.number:
            first_seats.setdefault(names.match_key(seat.player), seat)
    roster = Roster(entry_list, questions, ())
    for seat in first_seats.values():
        row = formats.FileEntrant(seat.player, place=seat.locate("/player"))
        with questions.report.refusing_at(row.place):
            if person := roster.chosen(row):
                entrants.enter(entry_list, person, on_the_spot=True)
