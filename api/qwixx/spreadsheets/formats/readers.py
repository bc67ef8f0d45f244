"""The functions that read a file. Each takes its bytes, and raises nothing but `FileError`."""

from dataclasses import replace

from qwixx.languages import gettext
from qwixx.spreadsheets.formats.bgstats import plays_in
from qwixx.spreadsheets.formats.entrants import entrants_in, is_entrant_list
from qwixx.spreadsheets.formats.grid import Worksheet
from qwixx.spreadsheets.formats.problems import FileError
from qwixx.spreadsheets.formats.records import (
    Cells,
    DateOrder,
    Entrants,
    LayoutOf,
    Plays,
    Results,
    Target,
)
from qwixx.spreadsheets.formats.results import has_results, results_in
from qwixx.spreadsheets.formats.sniffing import sniff


def read_file(
    data: bytes,
    layout_of: LayoutOf,
    cells: Cells | None = None,
    *,
    ladder: bool = False,
    date_order: DateOrder | None = None,
    namesakes: bool = False,
    encoding: str | None = None,
) -> Results | Entrants | Plays:
    """Read whatever the file is: results, an entrant list or a BG Stats export."""
    content, encoding = sniff(data, encoding)
    if isinstance(content, str):
        return replace(plays_in(content), encoding=encoding)
    if not has_results(content) and is_entrant_list(content[0]):
        return replace(entrants_in(content, namesakes=namesakes), encoding=encoding)
    results = results_in(content, Target(layout_of, ladder), cells, date_order)
    return replace(results, encoding=encoding)


def read_results(
    data: bytes,
    layout_of: LayoutOf,
    cells: Cells | None = None,
    *,
    ladder: bool = False,
    date_order: DateOrder | None = None,
    encoding: str | None = None,
) -> Results:
    """Read CSV or .xlsx as results. Without `cells`, what the color cells hold is worked out."""
    content, encoding = sniff(data, encoding)
    results = results_in(_worksheets(content), Target(layout_of, ladder), cells, date_order)
    return replace(results, encoding=encoding)


def read_entrants(data: bytes, *, namesakes: bool = False, encoding: str | None = None) -> Entrants:
    """Read CSV, .xlsx or pasted text as an entrant list, whatever other columns it has."""
    content, encoding = sniff(data, encoding)
    return replace(entrants_in(_worksheets(content), namesakes=namesakes), encoding=encoding)


def _worksheets(content: list[Worksheet] | str) -> list[Worksheet]:
    if isinstance(content, str):
        raise FileError(
            "unsupported_format", gettext("This is JSON, where CSV or .xlsx is needed.")
        )
    return content
