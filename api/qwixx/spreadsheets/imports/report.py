"""What an import did or would do, and why a file is refused."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from qwixx import limits
from qwixx.languages import gettext, ngettext
from qwixx.problems import InvalidRequest, Problem, TooLarge, Unparsable, UnsupportedMediaType
from qwixx.spreadsheets.formats import Cells, FileError, FileProblem, Place
from qwixx.spreadsheets.formats.problems import listed
from qwixx.spreadsheets.formats.records import IgnoredColumn
from qwixx.tournaments.entrants.identity import AmbiguousPlayer
from qwixx.tournaments.entrants.model import Namesake


class ImportRefused(Problem):
    """Nothing of the file is stored. `problems` lists what is wrong, by row and column."""

    status, code = 422, "import_refused"

    def __init__(self, detail: str, problems: Sequence[FileProblem] = (), **facts: Any) -> None:
        super().__init__(detail, problems=_wire(*problems), **facts)
        self.problems = problems


_UNREADABLE: dict[str, type[Problem]] = {
    "damaged_file": Unparsable,
    "unsupported_format": UnsupportedMediaType,
    "file_too_large": TooLarge,
    "too_many_rows": TooLarge,
    "too_many_columns": TooLarge,
}


@dataclass(frozen=True, slots=True)
class ImportedSeat:
    """One player's game. A player whom a dry run would add has no id."""

    id: str | None
    name: str
    total: int
    place: int


@dataclass(frozen=True, slots=True)
class ImportedEntrant:
    """One of the file's players. A player whom a dry run would add has no id."""

    id: str | None
    name: str
    number: int
    public_name: str | None
    is_new: bool
    is_new_player: bool


@dataclass(frozen=True, slots=True)
class ImportedTable:
    """One table of the file, and the result that stands for it."""

    round: int
    table: int
    is_new: bool
    ruled: bool
    players: Sequence[ImportedSeat]
    place: Place
    layout: str
    # In a ladder, the day that the game counts for.
    date: dt.date | None


@dataclass(frozen=True, slots=True)
class NamesakeQuestion:
    """A row of the file whose name may mean any of the `candidates`, or someone new."""

    id: str
    name: str
    place: Place
    candidates: Sequence[Namesake]


@dataclass(slots=True)
class Report:
    kind: str
    dry_run: bool
    encoding: str | None = None
    cells: Cells | None = None
    skipped_worksheets: tuple[str, ...] = ()
    ignored_columns: tuple[IgnoredColumn, ...] = ()
    other_games: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    tables: list[ImportedTable] = field(default_factory=list)
    entrants: list[ImportedEntrant] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)
    questions: list[NamesakeQuestion] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)

    @property
    def new_tables(self) -> int:
        return sum(table.is_new for table in self.tables)

    @property
    def known_tables(self) -> int:
        return len(self.tables) - self.new_tables

    @property
    def new_entrants(self) -> int:
        return sum(entrant.is_new for entrant in self.entrants)

    @property
    def known_entrants(self) -> int:
        return len(self.entrants) - self.new_entrants

    @property
    def new_players(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if entrant.is_new_player]

    @property
    def stored(self) -> bool:
        return not self.dry_run and bool(self.new_tables or self.new_entrants)

    @property
    def is_hopeless(self) -> bool:
        """Whether there are more problems than would be listed, so that looking on is wasted."""
        return len(self.problems) > limits.IMPORT_PROBLEMS

    def refuse(self, code: str, message: str, place: Place) -> None:
        self.problems.append(FileProblem(code, message, place))

    def refuse_for(self, problem: Problem, place: Place) -> None:
        """Note a service's refusal, in words that make sense for a file."""
        message = problem.detail
        if isinstance(problem, InvalidRequest):
            message = problem.faults[0].detail
        elif isinstance(problem, AmbiguousPlayer):
            message = gettext(
                "Several players are named %(player)s. Enter the right one first. If several are "
                'entered, give the entrant number in a column "%(heading)s".',
                player=problem.candidates[0].name,
                heading="Number",
            )
        self.refuse(problem.code, message, place)

    @contextmanager
    def refusing_at(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.refuse_for(problem, place)
        except FileError as error:
            self.refuse(error.problem.code, error.problem.message, place)

    def check(self) -> None:
        if not self.problems:
            return
        shown = list(listed(self.problems[: limits.IMPORT_PROBLEMS]))
        if self.is_hopeless:
            shown.append(
                FileProblem("too_many_problems", gettext("There are more. Mend these first."))
            )
        sentences = [gettext("Nothing was imported."), str(shown[0])]
        if more := len(shown) - 1:
            sentences.append(
                ngettext(
                    "(%(num)s more in %(field)s.)",
                    "(%(num)s more in %(field)s.)",
                    more,
                    field="problems",
                )
            )
        questions = [
            {"id": each.id, "name": each.name, "candidates": each.candidates, **asdict(each.place)}
            for each in self.questions
        ]
        raise ImportRefused(" ".join(sentences), shown, kind=self.kind, questions=questions)


def unreadable(error: FileError) -> Problem:
    if refusal := _UNREADABLE.get(error.problem.code):
        return refusal(str(error.problem), problems=_wire(error.problem))
    return ImportRefused(str(error.problem), [error.problem])


def _wire(*problems: FileProblem) -> list[dict[str, Any]]:
    return [{"code": p.code, "message": p.message, **asdict(p.place)} for p in problems]
