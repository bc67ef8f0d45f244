"""The functions that read a file. Each takes its bytes, and raises nothing but `FileError`."""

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
) -> Results | Entrants | Plays:
    """Read whatever the file is: results, an entrant list or a BG Stats export."""
    content = sniff(data)
    if isinstance(content, str):
        return plays_in(content)
    if not has_results(content) and is_entrant_list(content[0]):
        return entrants_in(content, namesakes=namesakes)
    return results_in(content, Target(layout_of, ladder), cells, date_order)


def read_results(
    data: bytes,
    layout_of: LayoutOf,
    cells: Cells | None = None,
    *,
    ladder: bool = False,
    date_order: DateOrder | None = None,
) -> Results:
    """Read CSV or .xlsx as results. Without `cells`, what the color cells hold is worked out."""
    return results_in(_worksheets(data), Target(layout_of, ladder), cells, date_order)


def read_entrants(data: bytes, *, namesakes: bool = False) -> Entrants:
    """Read CSV, .xlsx or pasted text as an entrant list, whatever other columns it has."""
    return entrants_in(_worksheets(data), namesakes=namesakes)


def _worksheets(data: bytes) -> list[Worksheet]:
    content = sniff(data)
    if isinstance(content, str):
        raise FileError("unsupported_format", "This is JSON, where CSV or .xlsx is needed.")
    return content
