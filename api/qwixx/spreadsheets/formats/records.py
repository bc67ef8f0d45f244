"""What files are read into, and results are written from."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from qwixx import languages
from qwixx.languages import pgettext
from qwixx.rules import FinalSheet, Layout
from qwixx.spreadsheets.formats.problems import FileProblem, Place

Cells = Literal["numbers", "counts", "points"]
"""What a color cell holds: the crossed numbers, how many crosses there are, or their points."""

DateOrder = Literal["day-first", "month-first"]
"""Whether 05/01/2026 is in January or in May."""

AS_SEATED = 0
"""In place of a table's number: these are all of a round's scores, to be parted by its seating."""

LayoutOf = Callable[[int], Layout | None]
"""A round's layout, or None for one that is not modelled and takes only totals."""


@dataclass(frozen=True, slots=True)
class IgnoredColumn:
    heading: str | None
    place: Place


@dataclass(frozen=True, slots=True, kw_only=True)
class _FileRead:
    """How a file was read, whatever it holds."""

    encoding: str | None = field(default=None, compare=False)
    """None for a workbook."""
    ignored_columns: tuple[IgnoredColumn, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Target:
    """What reading results needs to know of the tournament that they are for."""

    layout_of: LayoutOf
    is_ladder: bool = False


@dataclass(frozen=True, slots=True)
class FileSeat:
    """One player's game. The name is kept beside the sheet, never in it."""

    player: str
    sheet: FinalSheet
    number: int | None = None
    """The entrant's number, which tells two people of one name apart."""
    place: Place = field(default=Place(), compare=False)
    columns: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    player_id: str | None = None
    """What the file's author calls the player, or their id here."""

    def locate(self, pointer: str) -> Place:
        """The cell behind a pointer into the sheet, such as /rows/red/2; failing that, the row."""
        for part in reversed(pointer.split("/")):
            if part in self.columns:
                return self.place.at(self.columns[part])
        return self.place


def _locate(seats: tuple[FileSeat, ...], pointer: str) -> Place | None:
    for index, seat in enumerate(seats):
        if f"{pointer}/".startswith(f"/sheets/{index}/"):
            return seat.locate(pointer)
    return None


@dataclass(frozen=True, slots=True)
class FileTable:
    """One game. Read for a ladder, its `round` is only its position in the file."""

    round: int
    table: int
    seats: tuple[FileSeat, ...]
    ended_early: bool = False
    ruling: str | None = None
    """The reason for accepting the result even if it is illegal."""
    played_at: datetime.date | None = None
    """A day, or a datetime. One without a zone is in the tournament's."""
    layout: str | None = None
    rules: str | None = None
    stage: str | None = None

    def locate(self, pointer: str) -> Place:
        """Where a finding such as /sheets/1/rows/red/2 points; failing that, the first row."""
        about_game = {"/played_at": "/date", "/layout": "/layout", "/rules": "/rules"}
        return _locate(self.seats, pointer) or self.seats[0].locate(about_game.get(pointer, ""))


@dataclass(frozen=True, slots=True)
class Results(_FileRead):
    """A file of results, as read.

    `tables` holds only those without a problem, so that they can be judged in the same pass.
    """

    tables: tuple[FileTable, ...]
    problems: tuple[FileProblem, ...]
    cells: Cells | None
    """How color cells were read; None if no row needed that settled, or it could not be."""
    skipped_worksheets: tuple[str, ...]
    warnings: tuple[FileProblem, ...] = ()


@dataclass(frozen=True, slots=True)
class FileEntrant:
    name: str
    number: int | None = None
    public_name: str | None = None
    place: Place = field(default=Place(), compare=False)
    # Another row has this name and is another person, and this one has no number to go by.
    is_namesake: bool = False
    category: str | None = None
    fixed_table: int | None = None


@dataclass(frozen=True, slots=True)
class Entrants(_FileRead):
    entrants: tuple[FileEntrant, ...]
    problems: tuple[FileProblem, ...]
    skipped_worksheets: tuple[str, ...]
    warnings: tuple[FileProblem, ...] = ()
    is_standings: bool = False
    """Whether these are another tournament's standings, whose numbers need not be free here."""


@dataclass(frozen=True, slots=True)
class PlayTitle:
    """A play's time and players, by which people find it in the app. Few are ever worded."""

    when: datetime.datetime | str
    """The export's own text, if that is no time."""
    players: str

    def __str__(self) -> str:
        when = self.when if isinstance(self.when, str) else languages.moment(self.when)
        if not self.players:
            return pgettext("subject of a sentence", "The play of %(when)s", when=when)
        return pgettext(
            "subject of a sentence",
            "The play of %(when)s with %(players)s",
            when=when,
            players=self.players,
        )


@dataclass(frozen=True, slots=True)
class Play:
    """A game logged in BG Stats. Its `uuid` is the same in every export."""

    uuid: str
    played_at: datetime.datetime
    """By the logger's clock, without a zone."""
    seats: tuple[FileSeat, ...]
    people: tuple[str, ...]
    """The export's id of each seat's player, which tells two people of one name apart."""
    winners: frozenset[int]
    """The seats that the app shows as winners."""
    layout: str | None
    """The id of its layout, or None for a board that names none that is known."""
    variant: str
    """What the export calls that layout. Empty for the base game with no board."""
    has_expansion: bool
    title: PlayTitle = field(compare=False)
    place: Place = field(default=Place(), compare=False)


@dataclass(frozen=True, slots=True)
class LeftOutPlay:
    """A play that is not imported, with the `reason` as a code and `why` in words."""

    uuid: str
    title: PlayTitle
    reason: str
    why: str
    place: Place


@dataclass(frozen=True, slots=True)
class Plays(_FileRead):
    plays: tuple[Play, ...]
    problems: tuple[FileProblem, ...]
    other_games: int
    """How many plays were of other games."""
    left_out: tuple[LeftOutPlay, ...]
