"""Which column is which, by headings in English, German, Danish or Dutch."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from qwixx.languages import gettext
from qwixx.rules import CLASSIC, LAYOUTS
from qwixx.spreadsheets.formats.grid import Cell, WorksheetRow
from qwixx.spreadsheets.formats.layout_columns import LAYOUT_COLUMNS
from qwixx.spreadsheets.formats.problems import FileProblem, quoted

COLORS = CLASSIC.row_names
BONUS_ROWS = tuple(
    dict.fromkeys(row for each in LAYOUTS.values() for row in each.row_names if row not in COLORS)
)
SCORE_COLUMNS = (*COLORS, *BONUS_ROWS, "penalties", "total")
# What a file may say about a game, besides who scored what at which table.
GAME_COLUMNS = ("date", "time", "game", "layout", "rules", "stage")

# Headings after the semicolon count only where no column has one from before it.
_HEADINGS = {
    "round": "round, runde, ronde, omgang; rnd, rd",
    "table": "table, tisch, bord, tafel",
    "player": "player, player name, name, full name, spieler, spielerin, spielername, spiller, "
    "spillernavn, navn, speler, spelersnaam, naam; players, names, namen, navne, spillere, "
    "spelers, entrant, entrants, participant, participants, teilnehmer, teilnehmerin, deltager, "
    "deltagere, deelnemer, deelnemers",
    "first_name": "first name, given name, forename, vorname, fornavn, voornaam; roepnaam",
    "infix": "tussenvoegsel",
    "last_name": "last name, surname, family name, nachname, familienname, zuname, efternavn, "
    "achternaam",
    "public_name": "public name, öffentlicher name, offentligt navn, openbare naam; "
    "display name, anzeigename",
    "number": "entrant number, player number, start number, startnummer, spielernummer, "
    "spillernummer, spelersnummer; number, nummer",
    "category": "category, kategorie, kategori, categorie; age group, altersklasse, "
    "aldersgruppe, leeftijdsgroep",
    "fixed_table": "fixed table, fester tisch, fast bord, vaste tafel",
    "serial": "no, nr, #",
    "red": "red, rot, rød, roed, rood",
    "yellow": "yellow, gelb, gul, geel",
    "green": "green, grün, gruen, grøn, groen",
    "blue": "blue, blau, blå, blaa, blauw",
    "red_yellow": "red yellow, rot gelb, rød gul, rood geel",
    "green_blue": "green blue, grün blau, gruen blau, grøn blå, groen blauw",
    "penalties": "penalties, penalty, fehlwürfe, fehlwuerfe, fehlwurf, fejlkast, fejlslag, "
    "mislukte worpen, mislukte worp, misworpen; penalty points, misthrows, misses, strafpunkte, "
    "minuspunkte, strafe, strafen, straf, strafpoint, minuspoint, strafpunten, minpunten, mislukt",
    "total": "total, total score, total points, summe, gesamt, gesamtpunkte, i alt, totaal; "
    "score, points, sum, result, punkte, ergebnis, point, resultat, punten, som, resultaat",
    "locks": "locks",
    "evidence": "evidence",
    "ended_early": "ended early",
    "ruling": "ruling",
    "date": "date, datum, dato, played at, played on, play date, game date, date played, "
    "spieldatum, spilledato, speeldatum, date time; day, tag, dag, spieltag, evening, abend, "
    "spielabend, aften, avond, timestamp, zeitstempel",
    "time": "time, uhrzeit, klokkeslæt, tid, tijd; zeit, start time, klokken, tijdstip",
    "game": "game, spiel, spil, spel; match, play, partie, parti, partij, potje",
    "layout": "layout; pad, variant, variante, version, versie, edition, udgave, spielblock",
    "rules": "rules, rule set, regeln, regler, regels",
    "stage": "stage, phase, fase",
    "player_id": "player id, spieler id, spiller id, speler id, member id, member number, "
    "member no, mitgliedsnummer, mitgliedsnr, medlemsnummer, medlemsnr, lidnummer, user id; id",
}
# The layouts' own columns bring their English headings with them.
_TRANSLATED = {
    "lucky_numbers": "glückszahlen, glueckszahlen, lykketal, geluksgetallen",
    "variant": "blattvariante, arkvariant, bladvariant",
}
# Words that may stand beside a heading: "Table no.", "Red row".
_QUALIFIERS = {
    ("round", "table"): "no nr number nummer",
    ("game",): "no nr number nummer id",
    COLORS: "row points score crosses count numbers reihe punkte kreuze række point kryds rij "
    "punten kruisjes",
    BONUS_ROWS: "bonus",
}
_LONGEST_HEADING = 60
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


def _key(heading: str) -> str:
    plain = unicodedata.normalize("NFKD", _ASIDE.sub("", heading).casefold().replace("ø", "o"))
    return "".join(c for c in plain if c.isalnum()) or plain.strip()


def _meanings() -> dict[str, tuple[str, int]]:
    meanings = {
        _key(heading): (column, rank)
        for column, headings in _HEADINGS.items()
        for rank, group in enumerate(headings.split(";"))
        for heading in group.split(",")
    }
    for key, (column, _) in list(meanings.items()):
        words = " ".join(words for columns, words in _QUALIFIERS.items() if column in columns)
        for word in words.split():
            meanings[key + word] = meanings[word + key] = (column, 2)
    return meanings


_MEANINGS = _meanings()
_LAYOUT_MEANINGS = {
    _key(heading): (column.name, 0)
    for column in LAYOUT_COLUMNS
    for heading in (
        column.heading,
        *column.other_headings,
        *filter(None, _TRANSLATED.get(column.name, "").split(",")),
    )
}


@lru_cache(maxsize=4096)
def _look_up(text: str, of_sheets: bool) -> tuple[str, int] | None:
    key = _key(text)
    return _MEANINGS.get(key) or (_LAYOUT_MEANINGS.get(key) if of_sheets else None)


def _meaning(cell: Cell, of_sheets: bool = False) -> tuple[str, int] | None:
    is_heading = isinstance(cell, str) and len(cell) <= _LONGEST_HEADING
    return _look_up(cell, of_sheets) if is_heading else None


def column_named(cell: Cell) -> str | None:
    meaning = _meaning(cell)
    return meaning[0] if meaning else None


def columns_named(cells: Sequence[Cell]) -> set[str]:
    return {column for cell in cells if (column := column_named(cell))}


@dataclass(frozen=True)
class Header:
    row: WorksheetRow
    columns: Mapping[str, int]
    """Each recognised column's distance from the left."""
    repeats: tuple[tuple[str, int], ...]
    other_totals: tuple[int, ...] = ()
    """Columns such as "Points", which would be the total if there were no "Total"."""

    @classmethod
    def of(cls, row: WorksheetRow, *, of_sheets: bool = False) -> "Header":
        """Read a row of headings. Only one above rows `of_sheets` has the layouts' own columns."""
        found = sorted(
            (meaning[1], index, meaning[0])
            for index, cell in enumerate(row.cells)
            if (meaning := _meaning(cell, of_sheets))
        )
        columns: dict[str, int] = {}
        ranks: dict[str, int] = {}
        repeats, other_totals = [], []
        for rank, index, column in found:
            if column not in columns:
                columns[column], ranks[column] = index, rank
            elif ranks[column] == rank:
                repeats.append((column, index))
            elif column == "total":
                other_totals.append(index)
        return cls(row, columns, tuple(repeats), tuple(other_totals))

    def has(self, *columns: str) -> bool:
        return not self.columns.keys().isdisjoint(columns)

    def heading(self, column: str) -> str:
        """A column's heading as the file has it, quoted for a message."""
        return quoted(str(self.row.cells[self.columns[column]]))

    @cached_property
    def name_columns(self) -> tuple[str, ...]:
        """The columns that together hold a name. Beside one half, "Name" is the other."""
        if not self.has("first_name", "last_name"):
            return ("player",) if self.has("player") else ()
        first, last = (half if self.has(half) else "player" for half in ("first_name", "last_name"))
        return tuple(filter(self.has, (first, "infix", last)))

    def repeated(self, unused: Sequence[str]) -> list[FileProblem]:
        """A problem for each column that means the same as an earlier one."""
        return [
            FileProblem(
                "duplicate_column",
                gettext(
                    "%(heading)s means the same as column %(column)s. Rename or delete one of "
                    "them.",
                    heading=quoted(str(self.row.cells[index])),
                    column=self.row.place.at(self.columns[column]).column,
                ),
                self.row.place.at(index),
            )
            for column, index in self.repeats
            if column not in unused
        ]
