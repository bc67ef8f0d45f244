"""A verdict as lines for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TextIO

from qwixx.rules import FinalSheet, GameVerdict, Layout, Score, SheetVerdict, TableVerdict, Verdict
from qwixx.rules.wording import counted, listed

_REACHABILITY = {
    "possible": "One legal game can end in these sheets.",
    "impossible": "No legal game ends in these sheets.",
    "undecided": "A game that ends in these sheets was neither found nor ruled out.",
}


def describe(request: Mapping[str, Any], verdict: Verdict) -> Iterator[str]:
    """`request` is the loaded request that the verdict answers."""
    yield f"{'Legal' if verdict.valid else 'Illegal'} ({verdict.layout}, {verdict.rules} rules)."
    for label, findings in (("Violation", verdict.violations), ("Warning", verdict.warnings)):
        for code, message, pointer, _ in findings:
            yield f"{label}: {message} [{code}{pointer and ' at '}{pointer}]"
    layout = request["layout"]
    match verdict:
        case SheetVerdict():
            yield from _table(layout, [request["sheet"]], [verdict.score], None)
        case TableVerdict():
            yield _REACHABILITY[verdict.reachability]
            if made_up := [sheet + 1 for sheet in verdict.made_up_sheets]:
                whose = f"{'sheet' if len(made_up) == 1 else 'sheets'} {listed(made_up)}"
                yield f"For {whose}, that game has made-up crosses that fit the figures."
            for repair in verdict.repairs:
                yield f"Repair: {repair.message} [{repair.kind} at {repair.pointer}]"
            yield from _table(layout, request["sheets"], verdict.scores, verdict.places)
        case GameVerdict():
            state = f"ended by {listed(verdict.ended_by)}" if verdict.game_over else "is not over"
            yield f"After {counted(verdict.turns_played, 'turn')} the game {state}."
            yield from _table(layout, verdict.sheets, verdict.scores, verdict.places)


def printable(line: str, stream: TextIO) -> str:
    """The line without what a terminal would obey, or what its encoding lacks."""
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    return shown.encode(stream.encoding, "backslashreplace").decode(stream.encoding)


def _table(
    layout: Layout,
    sheets: Sequence[FinalSheet],
    scores: Sequence[Score | None],
    places: Sequence[int] | None,
) -> Iterator[str]:
    """The names come last, where their width cannot push a column out of line."""
    colors = [row.name for row in layout.rows]
    extras = [each.name for each in layout.printing.score_lines]
    headings = [*colors, *extras, "penalties", "total", *(["place"] if places else [])]

    def line(figures: Sequence[object], name: str) -> str:
        cells = ("-" if figure is None else str(figure) for figure in figures)
        columns = [cell.rjust(len(over) + 2) for cell, over in zip(cells, headings, strict=True)]
        return f"{''.join(columns)}  {name}"

    yield ""
    yield line(headings, "player")
    for index, (sheet, score) in enumerate(zip(sheets, scores, strict=True)):
        rows = (score and score.rows) or {}
        figures = [rows[color].points if rows else None for color in colors]
        figures += [score.extras[name] if score and score.extras else None for name in extras]
        figures += [score.penalty_points, score.total] if score else [None, None]
        figures += [places[index]] if places else []
        yield line(figures, sheet.player or f"Sheet {index + 1}")
