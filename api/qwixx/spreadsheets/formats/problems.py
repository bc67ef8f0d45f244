"""What is wrong with a file, and where its author will find it."""

from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from qwixx import languages, limits
from qwixx.languages import ngettext, pgettext

_QUOTED_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a file, named as a spreadsheet shows it. Parts that do not apply are None."""

    row: int | None = None
    column: str | None = None
    worksheet: str | None = None
    pointer: str | None = None
    """Where in a JSON file, by RFC 6901."""

    def at(self, index: int) -> "Place":
        """The cell of this row in the column that is `index` from the left, counting from 0."""
        return Place(self.row, get_column_letter(index + 1), self.worksheet)

    def in_words(self) -> str:
        """Name the spot in the reader's language, for a message."""
        if self.pointer or not self.row:
            return self.pointer or ""
        row, column, worksheet = self.row, self.column, self.worksheet
        if worksheet and column:
            return pgettext(
                "inside a sentence",
                "worksheet %(worksheet)s, row %(row)s, column %(column)s",
                worksheet=worksheet,
                row=row,
                column=column,
            )
        if worksheet:
            return pgettext(
                "inside a sentence",
                "worksheet %(worksheet)s, row %(row)s",
                worksheet=worksheet,
                row=row,
            )
        if column:
            return pgettext(
                "inside a sentence", "row %(row)s, column %(column)s", row=row, column=column
            )
        return pgettext("inside a sentence, of a spreadsheet", "row %(row)s", row=row)

    def __str__(self) -> str:
        """Name the spot alike in every language, as ids are made of this."""
        parts = {"worksheet": self.worksheet, "row": self.row, "column": self.column}
        return self.pointer or ", ".join(f"{name} {part}" for name, part in parts.items() if part)


@dataclass(frozen=True, slots=True)
class FileProblem:
    code: str
    message: str
    place: Place = Place()

    def __str__(self) -> str:
        if place := self.place.in_words():
            return pgettext(
                "the place is a row or cell of a file",
                "At %(place)s: %(problem)s",
                place=place,
                problem=self.message,
            )
        return self.message


class FileError(Exception):
    """A file cannot be read at all. Faults in single rows are returned as problems instead."""

    def __init__(self, code: str, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.problem = FileProblem(code, message, place or Place())


def listed(problems: list[FileProblem]) -> tuple[FileProblem, ...]:
    """Sort problems from the top of each worksheet down, and keep only as many as are shown."""
    worksheets = dict.fromkeys(problem.place.worksheet for problem in problems)
    order = {name: index for index, name in enumerate(worksheets)}
    ordered = sorted(problems, key=lambda p: (order[p.place.worksheet], p.place.row or 0))
    if len(ordered) <= limits.IMPORT_PROBLEMS:
        return tuple(ordered)
    unshown = len(ordered) - limits.IMPORT_PROBLEMS
    more = ngettext(
        "There is %(num)s more. Mend those above and try again.",
        "There are %(num)s more. Mend those above and try again.",
        unshown,
        num=languages.number(unshown),
    )
    return (*ordered[: limits.IMPORT_PROBLEMS], FileProblem("too_many_problems", more))


def shortened(text: str) -> str:
    """A user's text, short and printable."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_QUOTED_LENGTH])
    return f"{shown}..." if len(text) > _QUOTED_LENGTH else shown


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    return f'"{shortened(text)}"'
