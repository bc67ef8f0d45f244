"""CSV, Excel and BG Stats files, to and from plain records. No database and no HTTP."""

from qwixx.spreadsheets.formats.csv_text import write_csv
from qwixx.spreadsheets.formats.export import results_grid, template, total_of
from qwixx.spreadsheets.formats.grid import Grid
from qwixx.spreadsheets.formats.problems import FileError, FileProblem, Place
from qwixx.spreadsheets.formats.readers import read_entrants, read_file, read_results
from qwixx.spreadsheets.formats.records import (
    AS_SEATED,
    Cells,
    DateOrder,
    Entrants,
    FileEntrant,
    FileSeat,
    FileTable,
    LeftOutPlay,
    Play,
    Plays,
    Results,
)
from qwixx.spreadsheets.formats.xlsx_writing import write_xlsx

__all__ = [
    "AS_SEATED",
    "Cells",
    "DateOrder",
    "Entrants",
    "FileEntrant",
    "FileError",
    "FileProblem",
    "FileSeat",
    "FileTable",
    "Grid",
    "LeftOutPlay",
    "Place",
    "Play",
    "Plays",
    "Results",
    "read_entrants",
    "read_file",
    "read_results",
    "results_grid",
    "template",
    "total_of",
    "write_csv",
    "write_xlsx",
]
