"""Recognizes an entrant list that has scores too, such as another tournament's standings."""

import re
from collections.abc import Sequence

from qwixx.languages import gettext
from qwixx.spreadsheets.formats.grid import HEADER_SEARCH_ROWS, WorksheetRow
from qwixx.spreadsheets.formats.headers import SCORE_COLUMNS, Header, column_named
from qwixx.spreadsheets.formats.problems import FileProblem, quoted

_RANK = re.compile(r"rank|rang|place|position|platz|plads|placering|plaats", re.IGNORECASE)
# "Runde 2", "R2", "2. Spiel" or just "2".
_NUMBERED_HEADING = re.compile(r"\D{0,20}[0-9]{1,3}\D{0,20}")
_SCORE = re.compile(r"[-−]?[0-9]{1,3}(?:[.,]0+)?")


def score_warnings(header: Header, rows: Sequence[WorksheetRow]) -> tuple[FileProblem, ...]:
    """Say that no score is imported, if a column looks as if it held some."""
    for index, heading in enumerate(map(str, header.row.cells)):
        named = column_named(heading) in SCORE_COLUMNS
        if (named and any(row.cell(index) for row in rows)) or (
            _NUMBERED_HEADING.fullmatch(heading)
            and any(_SCORE.fullmatch(str(row.cell(index))) for row in rows[:HEADER_SEARCH_ROWS])
        ):
            message = gettext(
                "The file was read as an entrant list, so the scores under %(heading)s are not "
                "imported, nor any others.",
                heading=quoted(heading),
            )
            return (FileProblem("scores_ignored", message, header.row.place.at(index)),)
    return ()


def is_standings(header: Header) -> bool:
    """Whether the list ranks its players by score. Its numbers are then another tournament's."""
    has_rank = any(_RANK.fullmatch(str(heading)) for heading in header.row.cells)
    return has_rank and header.has(*SCORE_COLUMNS)
