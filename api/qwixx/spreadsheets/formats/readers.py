"""The functions that read a file. Each takes its bytes, and raises nothing but `FileError`."""

from qwixx.spreadsheets.formats.bgstats import plays_in
from qwixx.spreadsheets.formats.entrants import entrants_in, is_entrant_list
from qwixx.spreadsheets.formats.grid import Worksheet
from qwixx.spreadsheets.formats.problems import FileError
from qwixx.spreadsheets.formats.records import Cells, Entrants, LayoutOf, Plays, Results
from qwixx.spreadsheets.formats.result_headers import find_header
from qwixx.spreadsheets.formats.results import results_in
from qwixx.spreadsheets.formats.sniffing import sniff


def read_file(
    data: bytes, layout_of: LayoutOf, cells: Cells | None = None, *, namesakes: bool = False
) -> Results | Entrants | Plays:
    """Read whatever the file is: results, an entrant list or a BG Stats export."""
    content = sniff(data)
    if isinstance(content, str):
        return plays_in(content)
    has_results = any(find_header(worksheet) is not None for worksheet in content)
    if not has_results and is_entrant_list(content[0]):
        return entrants_in(content, namesakes=namesakes)
    return results_in(content, layout_of, cells)


def read_results(data: bytes, layout_of: LayoutOf, cells: Cells | None = None) -> Results:
    """Read CSV or .xlsx as results. Without `cells`, what the color cells hold is worked out."""
    return results_in(_worksheets(data), layout_of, cells)


def read_entrants(data: bytes, *, namesakes: bool = False) -> Entrants:
    """Read CSV, .xlsx or pasted text as an entrant list, whatever other columns it has."""
    return entrants_in(_worksheets(data), namesakes=namesakes)


def _worksheets(data: bytes) -> list[Worksheet]:
    content = sniff(data)
    if isinstance(content, str):
        raise FileError("unsupported_format", "This is JSON, where CSV or .xlsx is needed.")
    return content
