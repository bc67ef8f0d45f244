"""CSV, Excel and BG Stats files, to and from plain records. No database and no HTTP."""

from qwixx.files.csv_text import write_csv
from qwixx.files.export import results_grid, template
from qwixx.files.grid import Grid
from qwixx.files.problems import FileError, Place, Problem
from qwixx.files.reading import read_entrants, read_file, read_results
from qwixx.files.records import Cells, Entrant, Entrants, Play, Plays, Results, Seat, Table
from qwixx.files.xlsx_writing import write_xlsx

__all__ = [
    "Cells",
    "Entrant",
    "Entrants",
    "FileError",
    "Grid",
    "Place",
    "Play",
    "Plays",
    "Problem",
    "Results",
    "Seat",
    "Table",
    "read_entrants",
    "read_file",
    "read_results",
    "results_grid",
    "template",
    "write_csv",
    "write_xlsx",
]
