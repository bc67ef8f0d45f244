"""Results with a row for each game, and a column for each player."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from qwixx import names
from qwixx.languages import gettext
from qwixx.rules import MIN_PLAYERS
from qwixx.spreadsheets.formats import cells, score_grids
from qwixx.spreadsheets.formats.cells import RowReader
from qwixx.spreadsheets.formats.grid import Worksheet
from qwixx.spreadsheets.formats.headers import GAME_COLUMNS, SCORE_COLUMNS, Header, column_named
from qwixx.spreadsheets.formats.positions import GameKey, LadderPosition, RoundPosition
from qwixx.spreadsheets.formats.problems import FileProblem, quoted
from qwixx.spreadsheets.formats.records import Target
from qwixx.spreadsheets.formats.result_headers import needs_ladder
from qwixx.spreadsheets.formats.result_rows import BannerLayout, Line, named_layout
from qwixx.spreadsheets.formats.score_grids import is_played, number_in

_KEYS = ("date", "game", "round", "serial")
_READ = ("round", "table", "serial", *GAME_COLUMNS)
# Any other heading is taken for a name, as leaving a player out would change the others' places.
_NO_PLAYER = re.compile(
    r"(winner|sieger|gewinner|vinder|winnaar|notes?|notiz|noter|notitie|comment|kommentar|remark"
    r"|bemerkung|anmerkung|bemærkning|opmerking|location|venue|place|ort|sted|plaats|locatie|host"
    r"|duration|dauer|varighed|duur|minute|year|jahr|år|jaar|month|monat|måned|maand|week|woche|uge"
    r"|weekday|wochentag|season|saison|sæson|seizoen|count|anzahl|antal|aantal|best|highest"
    r"|maximum|minimum|diff|difference|differenz|id)(s|n|en|er)?\b.*",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[^\W\d_]+")
# From here up, a number may be a date that has lost its format.
_DATE_NUMBERS = 30_000


def find_header(worksheet: Worksheet) -> int | None:
    """Find the row that has a date, game or round, and names above columns of numbers."""
    for position, header, below in score_grids.possible_headers(worksheet, _may_be_header):
        if _are_players(header, _player_indexes(header, below), below):
            return position
    return None


def _may_be_header(header: Header) -> bool:
    return header.has(*_KEYS) and not any(map(number_in, header.row.cells))


def _player_indexes(header: Header, below: Worksheet) -> list[int]:
    read = {index for column, index in header.columns.items() if column in _READ}
    indexes = []
    for index, cell in enumerate(header.row.cells):
        if index in read or not cell or cells.is_summary(cell) or _NO_PLAYER.fullmatch(str(cell)):
            continue
        # Someone may be called Red or Dag.
        column = column_named(cell)
        may_be_name = column not in ("total", "player", "number", "serial")
        if column is None or (may_be_name and score_grids.holds_numbers(below, index)):
            indexes.append(index)
    if _dag_plays(header, below, indexes):
        return sorted([*indexes, header.columns["date"]])
    return indexes


def _dag_plays(header: Header, below: Worksheet, others: Sequence[int]) -> bool:
    """Tell whether "Dag", the Danish and Dutch for "day", heads a player's scores."""
    index = header.columns.get("date", -1)
    if index < 0 or str(header.row.cell(index)).casefold() != "dag":
        return False
    numbers = [n for row in below if (n := number_in(row.cell(index))) is not None]
    scores = [number for number in numbers if number < _DATE_NUMBERS]
    # Ahead of the players, small numbers count the days.
    counts_days = index < min(others, default=0) and all(1 <= score <= 31 for score in scores)
    return bool(scores) and not counts_days and header.has("game", "round", "serial")


def _are_players(header: Header, indexes: Sequence[int], below: Worksheet) -> bool:
    """Tell names from the headings of other shapes, such as "Score 1" and "Ana's total"."""
    for index in indexes:
        heading = str(header.row.cells[index])
        meanings = set(map(column_named, _WORDS.findall(heading)))
        if meanings & {"total", "penalties", "player", "round", "game"}:
            return False
    has_text = any(
        not score_grids.holds_numbers(below, index) for index in indexes if _filled(below, index)
    )
    # "Players" may count them. Names under it, or text beside a total, mean a row for each player.
    named = (header.columns[column] for column in header.name_columns)
    if any(not score_grids.holds_numbers(below, index) for index in named) or (
        has_text and header.has(*SCORE_COLUMNS)
    ):
        return False
    return sum(score_grids.holds_numbers(below, index) for index in indexes) >= MIN_PLAYERS


def _filled(rows: Worksheet, index: int) -> bool:
    return any(is_played(row.cell(index)) for row in rows)


def read_lines(rows: Worksheet, target: Target, problems: list[FileProblem]) -> Iterator[Line]:
    """Read from the header down. Each row with a score is a game of its own."""
    indexes = _player_indexes(Header.of(rows[0]), rows[1:])
    header = score_grids.header_with(rows[0], _READ, indexes)
    faults = header.repeated(unused=("serial",))
    players = _names(header, indexes, faults)
    if not (target.is_ladder or header.has("round")):
        faults.append(needs_ladder(header))
    problems += faults
    if faults:
        return
    position = LadderPosition() if target.is_ladder else RoundPosition()
    sums, banner = _Sums(), BannerLayout(target)
    tables: Counter[GameKey] = Counter()
    for row in rows[1:]:
        reader = RowReader(header, row, [])
        played = [index for index in indexes if is_played(row.cell(index))]
        scores = {index: number_in(row.cell(index)) or 0 for index in played}
        is_sums = not reader.filled(*_KEYS) and sums.are(scores)
        if is_sums or _is_summary(reader, min(indexes, default=0)) or row.cells == header.row.cells:
            continue
        if all(cells.is_nothing(row.cell(index)) for index in played):
            position.read_banner(reader)
            banner.note(reader, position.key)
            continue
        reader.check_width()
        game = position.read(reader)
        layout = named_layout(reader, target, position.round) or banner.layout_of(game, reader)
        sums.add(game, scores)
        if game and target.is_ladder:
            game = game._replace(label=str(row.place))
        elif game:
            game = _own_table(reader, game, tables)
        for index in played:
            yield score_grids.line(reader, index, game, players[index], layout)


def _is_summary(reader: RowReader, first_player: int) -> bool:
    """Tell whether a row is labelled as sums or averages. A game's notes may have such a word."""
    keys = [reader.cell(column) for column in (*_KEYS, "table")]
    leading = reader.row.cells[: 1 if any(keys) else first_player or 1]
    return any(map(cells.is_summary, (*keys, *leading)))


def _names(header: Header, indexes: Sequence[int], faults: list[FileProblem]) -> dict[int, str]:
    found: dict[int, str] = {}
    for index in indexes:
        reader = RowReader(header, header.row, faults)
        if name := reader.read(score_grids.score_column(index), cells.name):
            if names.match_key(name) in map(names.match_key, found.values()):
                message = gettext(
                    "%(player)s has two columns. Give two people two names.", player=quoted(name)
                )
                faults.append(FileProblem("duplicate_player", message, header.row.place.at(index)))
            found[index] = name
    return found


def _own_table(reader: RowReader, game: GameKey, tables: Counter[GameKey]) -> GameKey | None:
    """Give a round's row a table to itself. Without a column of them, they are counted."""
    tables[game] += 1
    if not reader.header.has("table"):
        return game._replace(table=tables[game])
    if tables[game] > 1:
        reader.report(
            "table",
            "split_table",
            gettext(
                "An earlier row is table %(table)s of round %(round)s too.",
                table=game.table,
                round=game.round,
            ),
        )
        return None
    return game


class _Sums:
    """Each player's sum so far, overall and under the latest date or round."""

    def __init__(self) -> None:
        self._overall: Counter[int] = Counter()
        self._latest: Counter[int] = Counter()
        self._games = self._latest_games = 0
        self._occasion: object = None

    def add(self, game: GameKey | None, scores: Mapping[int, int]) -> None:
        occasion = game and (game.date, game.round)
        if occasion != self._occasion:
            self._occasion, self._latest, self._latest_games = occasion, Counter(), 0
        self._overall.update(scores)
        self._latest.update(scores)
        self._games += 1
        self._latest_games += 1

    def are(self, scores: Mapping[int, int]) -> bool:
        """Tell whether these figures are the sums of two games or more."""
        return any(
            games > 1 and Counter(scores) == sums
            for games, sums in ((self._games, self._overall), (self._latest_games, self._latest))
        )
