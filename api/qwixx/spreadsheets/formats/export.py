"""Results as a grid that imports again, and the blank grid to type results into."""

from collections.abc import Iterable, Iterator

from qwixx import limits
from qwixx.rules import FinalSheet, Layout, Sheet, score_sheet
from qwixx.spreadsheets.formats import layout_cells
from qwixx.spreadsheets.formats.grid import Grid, Value
from qwixx.spreadsheets.formats.headers import BONUS_ROWS, COLORS
from qwixx.spreadsheets.formats.layout_cells import spaced
from qwixx.spreadsheets.formats.layout_columns import LAYOUT_COLUMNS, columns_of
from qwixx.spreadsheets.formats.records import FileTable, LayoutOf
from qwixx.spreadsheets.formats.result_rows import NO_LOCKS

_OWN = tuple(dict.fromkeys(column.heading for column in LAYOUT_COLUMNS))
_LISTS = (
    *(*COLORS, *BONUS_ROWS),
    *(column.heading for column in LAYOUT_COLUMNS if column.holds in ("numbers", "boxes")),
)
_COLUMNS = (
    *("round", "table", "number", "player", *COLORS, *BONUS_ROWS, "penalties", "total"),
    *("evidence", *_OWN, "locks", "ended_early", "ruling"),
    *("stage", "rules", "layout", "date", "time"),
)
_ONLY_IF_USED = (*BONUS_ROWS, *_OWN, "locks", "stage", "rules", "time")


def template(layout: Layout | None, *, ladder: bool = False) -> Grid:
    """Make a blank results grid, which is just a header. With no layout, it takes totals only."""
    own = [column.heading for column in columns_of(layout) if column.holds != "boxes"]
    scores = [*layout.row_names, *own, "penalties"] if layout else []
    game = ("date", "game") if ladder else ("round", "table")
    return Grid((*game, "player", *scores, "total"), text_columns=_LISTS)


def results_grid(tables: Iterable[FileTable], layout_of: LayoutOf) -> Grid:
    """Make a grid with a row for each seat. Totals are the scored ones, not the claimed ones."""
    records = [record for table in tables for record in _records(table, layout_of(table.round))]
    used = {column for record in records for column in record}
    header = [column for column in _COLUMNS if column in used or column not in _ONLY_IF_USED]
    rows = [[record.get(column) for column in header] for record in records]
    return Grid(header, rows, text_columns=_LISTS)


def _records(table: FileTable, layout: Layout | None) -> Iterator[dict[str, Value]]:
    for seat in table.seats:
        locks = seat.sheet.locks
        yield {
            "round": table.round,
            "table": table.table,
            "number": seat.number,
            "player": seat.player,
            "penalties": seat.sheet.penalties,
            "total": total_of(seat.sheet, layout),
            "ended_early": "yes" if table.ended_early else None,
            "ruling": table.ruling,
            **_evidence(seat.sheet),
            **layout_cells.written(seat.sheet, layout),
            **({} if locks is None else {"locks": spaced(locks) or NO_LOCKS}),
            **_circumstances(table),
        }


def _circumstances(table: FileTable) -> dict[str, Value]:
    """Give those of a game's stage, rule set, layout, date and time that it has."""
    date, _, time = table.played_at.isoformat().partition("T") if table.played_at else ("", "", "")
    known = {"stage": table.stage, "rules": table.rules, "layout": table.layout}
    return {column: text for column, text in (known | {"date": date, "time": time}).items() if text}


def total_of(sheet: FinalSheet, layout: Layout | None) -> int | None:
    """Score a sheet. None if it has no score that a file could hold."""
    if not isinstance(sheet, Sheet) and sheet.total is not None:
        return sheet.total
    score = score_sheet(sheet, layout=layout).score if layout else None
    # A ruling can accept absurd penalties, and no file may claim a total beyond the limit.
    return score.total if score and abs(score.total) <= limits.SCORE else None


def _evidence(sheet: FinalSheet) -> dict[str, Value]:
    if isinstance(sheet, Sheet):
        return {"evidence": "rows", **{row: spaced(found) for row, found in sheet.rows.items()}}
    if sheet.counts is not None:
        return {"evidence": "counts", **dict.fromkeys(COLORS, 0), **sheet.counts}
    if sheet.points is not None:
        return {"evidence": "points", **dict.fromkeys(COLORS, 0), **sheet.points}
    return {"evidence": "total"}
