"""What a file's column of players' ids says about who is who."""

from collections.abc import Sequence

from qwixx import names
from qwixx.languages import gettext
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.imports.draft import DraftEntryList
from qwixx.spreadsheets.imports.report import Report


def entrants_meant(
    entry_list: DraftEntryList, seats: Sequence[formats.FileSeat], report: Report
) -> dict[str | None, str]:
    """Find the ids that are entrants', and report any other that contradicts the names.

    Another program's ids are not kept, so they cannot tell namesakes apart from file to file.
    """
    ours: dict[str | None, str] = {}
    id_of: dict[tuple[str, int | None], str] = {}
    name_of: dict[str, str] = {}
    for seat in seats:
        if seat.player_id is None or report.is_hopeless:
            continue
        if entry_list.get(seat.player_id):
            ours[seat.player_id] = seat.player_id
            continue
        key = names.match_key(seat.player)
        first_id = id_of.setdefault((key, seat.number), seat.player_id)
        first_name = name_of.setdefault(seat.player_id, seat.player)
        if first_id != seat.player_id:
            message = gettext(
                "The column of player ids has both %(id)s and %(other_id)s for %(player)s. For "
                'two people of one name, give their entrant numbers in a column "%(heading)s".',
                id=quoted(first_id),
                other_id=quoted(seat.player_id),
                player=seat.player,
                heading="Number",
            )
        elif names.match_key(first_name) != key:
            message = gettext(
                "The column of player ids has %(id)s for both %(player)s and %(other_player)s. If"
                " they are one person, write one name.",
                id=quoted(first_id),
                player=first_name,
                other_player=seat.player,
            )
        else:
            continue
        report.refuse("player_id_mismatch", message, seat.locate("/player_id"))
    return ours
