"""One worksheet's rows of results, each read as far as it can be without seeing the others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from qwixx import languages, limits
from qwixx.languages import gettext, translate
from qwixx.rules import CLASSIC, LAYOUTS, Layout
from qwixx.spreadsheets.formats import cells, layout_cells, layout_names
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.grid import Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import (
    BONUS_ROWS,
    COLORS,
    SCORE_COLUMNS,
    Header,
    column_named,
)
from qwixx.spreadsheets.formats.positions import GameKey, LadderPosition, Position, RoundPosition
from qwixx.spreadsheets.formats.problems import FileProblem, quoted
from qwixx.spreadsheets.formats.records import Cells, Target
from qwixx.spreadsheets.formats.result_headers import as_header, header_problems

_EVIDENCE: Mapping[str, Cells | None] = {
    "log": "numbers",
    "rows": "numbers",
    "numbers": "numbers",
    "counts": "counts",
    "points": "points",
    "total": None,
}
NO_LOCKS = "none"


@dataclass(frozen=True, slots=True)
class Line:
    """One player's game. `reader.problems` has what is wrong with it."""

    reader: RowReader
    game: GameKey | None
    """None where a cell that would tell is reported."""
    layout: Layout | None
    named_layout: str | None
    """The layout that the file names for the game."""
    player: str | None
    number: int | None
    total: int | None
    rules: str | None
    colors: Mapping[str, tuple[int, ...]] | None = None
    """None where the total is all that counts."""
    evidence: Cells | None = None
    penalties: int | None = None
    layout_values: layout_cells.LayoutValues = field(default_factory=dict)
    """What the row has in its layout's own columns."""
    locks: tuple[str, ...] | None = None
    ended_early: bool = False
    ruling: str | None = None
    player_id: str | None = None
    score_index: int | None = None
    """Where a row has several scores, this one's distance from the left."""


def read_lines(rows: Worksheet, target: Target, problems: list[FileProblem]) -> Iterator[Line]:
    """Read from a header down. A later header, as above each round, takes its place."""
    header = None
    position = LadderPosition() if target.is_ladder else RoundPosition()
    totals: dict[GameKey | None, list[int]] = defaultdict(list)
    layouts: dict[GameKey | None, str | None] = {}
    banner = BannerLayout(target)
    for row in rows:
        if not _has_figures(row, header) and (found := as_header(row, dated=target.is_ladder)):
            faults = header_problems(found, target)
            problems += faults
            header = None if faults else found
        elif header:
            reader = RowReader(header, row, [])
            if not reader.filled(*header.name_columns, *SCORE_COLUMNS) or _is_empty_seat(reader):
                position.read_banner(reader)
                banner.note(reader, position.key)
            elif not _is_summary(reader, position):
                game = position.read(reader)
                named = named_layout(reader, target, position.round) or layouts.get(game)
                layouts[game] = named or banner.layout_of(game, reader)
                line = _line(reader, game, layouts[game], target, position.round)
                if not _adds_up(line, totals[game]):
                    totals[game].append(line.total or 0)
                    yield line


def named_layout(reader: RowReader, target: Target, round_: int | None) -> str | None:
    """Read the layout that a row names, and report one that its round is not played on."""
    if not reader.header.has("layout", "game"):
        return None
    column, found = "layout", None
    # A round on a layout that is not known here takes any name for it.
    own = target.layout_of(round_) if round_ else None
    if own or target.is_ladder:
        found = reader.read(column, layout_names.layout)
    if not reader.filled(column):
        column, found = "game", layout_names.of_game(str(reader.cell("game")))
    if found and own and found != own.id and not target.is_ladder:
        message = gettext(
            "The column %(heading)s says %(file_layout)s, but round %(round)s is played on "
            "%(layout)s. Set the round's layout first, or import into a ladder.",
            heading=reader.header.heading(column),
            file_layout=found,
            round=round_,
            layout=own.id,
        )
        reader.report(column, "layout_mismatch", message)
    return found


class BannerLayout:
    """The layout on a row without players. It holds for the date, round or game on that row."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._banner: RowReader | None = None
        self._scope: dict[str, object] = {}

    def note(self, reader: RowReader, key: GameKey) -> None:
        """Remember a row without players if it names a layout. Among rounds it may be any note."""
        cell = reader.cell("layout")
        names_one = bool(cell) and (self._target.is_ladder or layout_names.find(str(cell)))
        if names_one or layout_names.of_game(str(reader.cell("game"))):
            parts = list(key.parts.items())
            while parts and not (parts[-1][1] and reader.filled(parts[-1][0])):
                parts.pop()
            self._banner, self._scope = reader, {name: part for name, part in parts if part}

    def layout_of(self, game: GameKey | None, reader: RowReader) -> str | None:
        """Give the layout of a game whose row names none. A banner's faults become that row's."""
        if game is None:
            return None
        if self._banner and self._scope.items() <= game.parts.items():
            banner = replace(self._banner, problems=reader.problems)
            return named_layout(banner, self._target, game.round or 1)
        return layout_names.of_game(game.label or "")


def _has_figures(row: WorksheetRow, header: Header | None) -> bool:
    """Whether a row holds figures. If so it is no header, even if its player is called Red."""
    columns = header.columns if header else {}
    return any(
        str(row.cell(columns.get(c))).isdecimal() for c in ("round", "table", *SCORE_COLUMNS)
    )


def _is_summary(reader: RowReader, position: Position) -> bool:
    """Whether this is a row of sums or averages: such a word, and no game or name."""
    labels = (*position.columns, *reader.header.name_columns)
    if cells.is_summary(reader.cell("date")) and not reader.filled(*reader.header.name_columns):
        return True
    filled = list(filter(None, map(reader.cell, labels))) or reader.row.cells[:1]
    return all(map(cells.is_summary, filled))


def _adds_up(line: Line, above: list[int]) -> bool:
    """Whether this is a table's row of sums that repeats the round and table."""
    labelled = line.number is None and cells.is_summary(line.player or "")
    return labelled and len(above) > 1 and line.total == sum(above)


def _is_empty_seat(reader: RowReader) -> bool:
    """Whether a row is an unused seat.

    A prepared worksheet has more rows than players, and formulas in all of them.
    """
    name_columns = reader.header.name_columns
    # Where there are only totals, a lone 0 may be the score of someone whose name was forgotten.
    if reader.filled("number") or not (reader.header.has(*COLORS) or reader.filled(*name_columns)):
        return False
    return all(cells.is_nothing(reader.cell(c)) for c in (*name_columns, *SCORE_COLUMNS))


def _line(
    reader: RowReader, game: GameKey | None, named: str | None, target: Target, round_: int | None
) -> Line:
    layout = LAYOUTS.get(named) if named else target.layout_of(round_) if round_ else None
    reader.check_width()
    evidence = reader.read("evidence", _evidence)
    by_color = _by_color(reader, evidence)
    colors = _colors(reader, layout) if layout and by_color else None
    if colors is None and round_ and not reader.problems:
        _check_total_alone(reader, by_color)
    return Line(
        reader=reader,
        game=game,
        layout=layout,
        named_layout=named,
        player=reader.player(),
        number=reader.read("number", cells.entrant_number),
        colors=colors,
        evidence=evidence,
        penalties=reader.read("penalties", lambda text: _penalties(text, layout or CLASSIC)),
        total=reader.read("total", lambda text: cells.score(cells.whole_number(text))),
        layout_values=layout_cells.read(reader, layout),
        locks=reader.read("locks", _locks),
        ended_early=bool(reader.read("ended_early", cells.yes_or_no)),
        ruling=reader.read("ruling", lambda text: cells.free_text(text, limits.REASON_LENGTH)),
        rules=reader.read("rules", layout_names.rule_set),
    )


def _by_color(reader: RowReader, evidence: Cells | None) -> bool:
    if not reader.filled("evidence"):
        return reader.filled(*COLORS)
    # A sheet without a single cross has blank colors, but counts and points are written as 0.
    blank_sheet = evidence == "numbers" and reader.header.has(*COLORS)
    if evidence and not reader.filled(*COLORS) and not blank_sheet:
        message = gettext(
            'This evidence needs the four colors. For a total alone, write "%(value)s".',
            value="total",
        )
        reader.report("evidence", "missing_score", message)
        return False
    return evidence is not None


def _check_total_alone(reader: RowReader, by_color: bool) -> None:
    unplayed = reader.header.has(*COLORS) and not reader.filled(*COLORS, "penalties", "evidence")
    if unplayed and reader.cell("total") == "0":
        message = gettext(
            "This row has only a total of 0, as a formula gives for a game that was not played. "
            "Delete the row or, if 0 is the score, fill in the penalties."
        )
    elif reader.filled("total"):
        return
    elif by_color:
        message = gettext(
            "This round is played on a layout that takes totals only. Give the total."
        )
    else:
        message = gettext(
            "This row has neither colors nor a total. Write 0 for a color without crosses."
        )
    reader.report("total", "missing_score", message)


def _colors(reader: RowReader, layout: Layout) -> dict[str, tuple[int, ...]]:
    if max(reader.header.columns[color] for color in COLORS) >= len(reader.row.cells):
        reader.report(None, "missing_cells", gettext("This row ends before its last color."))
    colors = {}
    for row in (*COLORS, *BONUS_ROWS):
        found = reader.read(row, cells.numbers) or ()
        crossed = () if found == (0,) else found
        if row in layout.row_names:
            colors[row] = crossed
        elif crossed:
            reader.report(
                row,
                "not_on_layout",
                gettext("The %(layout)s layout has no bonus rows.", layout=translate(layout.name)),
            )
    return colors


def _evidence(text: str) -> Cells | None:
    if text.lower() not in _EVIDENCE:
        message = gettext(
            "The evidence is %(choices)s, not %(text)s.",
            choices=languages.listed(("rows", "counts", "points", "total"), "or"),
            text=quoted(text),
        )
        raise CellError("invalid_value", message)
    return _EVIDENCE[text.lower()]


def _penalties(text: str, layout: Layout) -> int:
    """The count, from a count, negative points or one x for each."""
    marks = cells.plain(text).lower().replace(" ", "")
    if marks == "-" or set(marks) == {"x"}:
        return marks.count("x")
    number = cells.score(cells.whole_number(text))
    if number >= 0:
        return number
    if number % layout.penalty_points:
        raise CellError(
            "invalid_penalties",
            gettext(
                "Penalties are a count such as 2, or points such as %(points)s. %(number)s is "
                "neither.",
                points=2 * layout.penalty_points,
                number=number,
            ),
        )
    return number // layout.penalty_points


def _locks(text: str) -> tuple[str, ...]:
    if text.lower() == NO_LOCKS:
        return ()
    rows = tuple(column_named(word) or "" for word in re.split(r"[\s,;]+", cells.plain(text)))
    if not set(rows) <= set(COLORS):
        raise CellError(
            "invalid_value", gettext("%(text)s is not a list of colors.", text=quoted(text))
        )
    return rows
