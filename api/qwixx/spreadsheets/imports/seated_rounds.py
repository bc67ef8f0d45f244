"""Parts the scores of a file that names no tables by the tournament's seating."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qwixx import languages
from qwixx.languages import gettext
from qwixx.players.model import PlayerRef
from qwixx.rules import MIN_PLAYERS
from qwixx.spreadsheets.formats import AS_SEATED, FileError, FileSeat, FileTable, total_of
from qwixx.spreadsheets.imports.tables import Poster
from qwixx.tournaments.entrants import identity


def at_their_tables(poster: Poster, tables: Sequence[FileTable]) -> list[FileTable]:
    """Replace each whole round by its tables, or report why not."""
    return [
        table
        for given in tables
        for table in (_parted(poster, given) if given.table == AS_SEATED else [given])
    ]


def _parted(poster: Poster, whole: FileTable) -> Iterator[FileTable]:
    report, seating = poster.report, poster.draft.snapshot.seatings.get(whole.round)
    # Formulas fill the rounds that are still to come with zeros.
    if all(map(_is_zero, whole.seats)):
        return
    if not seating:
        message = gettext(
            "Round %(round)s is not seated, and the file names no tables, so the places are "
            "unknown. Seat the round as it was played, or list each player's game in a row with "
            "the columns %(headings)s.",
            round=whole.round,
            headings=languages.listed(("Round", "Table", "Player", "Total")),
        )
        report.refuse("round_not_seated", message, whole.seats[0].locate("/total"))
        return
    table_of = {player_id: table for table, ids in seating.items() for player_id in ids}
    at_table: dict[int, list[FileSeat]] = defaultdict(list)
    for seat in whole.seats:
        with report.refusing_at(seat.locate("/total")):
            if table := table_of.get(_player_id(poster, seat) or ""):
                at_table[table].append(seat)
            elif not _is_zero(seat):
                detail = gettext(
                    "%(player)s has a score, but no seat in round %(round)s.",
                    player=seat.player,
                    round=whole.round,
                )
                raise FileError("not_as_seated", detail)
    for table, seats in sorted(at_table.items()):
        place = seats[0].locate("/total")
        if len(seats) < MIN_PLAYERS:
            message = gettext(
                "Only %(player)s has a score at table %(table)s of round %(round)s.",
                player=seats[0].player,
                table=table,
                round=whole.round,
            )
            report.refuse("table_size", message, place)
        elif all(total_of(seat.sheet, None) == table for seat in seats):
            message = gettext(
                "These are the numbers of round %(round)s's tables, and no scores.",
                round=whole.round,
            )
            report.refuse("missing_score", message, place)
        elif not all(map(_is_zero, seats)):
            yield replace(whole, table=table, seats=tuple(seats))


def _is_zero(seat: FileSeat) -> bool:
    return total_of(seat.sheet, None) == 0


def _player_id(poster: Poster, seat: FileSeat) -> str | None:
    entry_list = poster.draft.entry_list
    entrant = entry_list.by_number.get(seat.number or 0) or entry_list.get(seat.player_id or "")
    if entrant:
        return entrant.player_id
    return identity.identify(entry_list, poster.caller, [PlayerRef(seat.player, None)])[0].player_id
