"""Qwixx plays from a BG Stats export."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from qwixx import jsontext, limits, names
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS, Tally
from qwixx.spreadsheets.formats import cells
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.grid import too_many_rows
from qwixx.spreadsheets.formats.problems import FileError, FileProblem, Place, listed, quoted
from qwixx.spreadsheets.formats.records import FileSeat, Play, Plays

QWIXX_BGG_ID = "131260"
_SUM = re.compile(r"[+-]? ?[0-9.,]+(?: ?(?:[+-]|\+ ?-) ?[0-9.,]+)*")
_TERM = re.compile(r"(- ?)?([0-9.,]+)")
_UUID = re.compile(r"[0-9A-Za-z_-]{1,64}")

Record = Mapping[str, Any]


def plays_in(text: str) -> Plays:
    export = _export(text)
    games, players = _by_id(export["games"]), _by_id(export["players"])
    plays: dict[str, Play] = {}
    problems = []
    left_out: Counter[str] = Counter()
    ours = _qwixx_plays(export["plays"], games)
    for index, record in ours:
        place = Place(pointer=f"/plays/{index}")
        try:
            if reason := _reason_to_leave_out(record, players):
                left_out[reason] += 1
                continue
            play = _play(record, players, place)
            if play.uuid not in plays:
                plays[play.uuid] = play
            elif plays[play.uuid] == play:
                left_out["repeated"] += 1
            else:
                raise CellError("invalid_play", "A different play has the same uuid.")
        except CellError as error:
            when = quoted(str(record.get("playDate")))
            problems.append(FileProblem(error.code, f"The play dated {when}: {error}", place))
    in_order = sorted(plays.values(), key=lambda play: (play.played_at, play.uuid))
    return Plays(
        tuple(in_order), listed(problems), len(export["plays"]) - len(ours), dict(left_out)
    )


def _export(text: str) -> Record:
    # Empty objects take thirty times their size in memory; real ones never come near this count.
    if text.count("{") + text.count("[") > limits.IMPORT_JSON_CONTAINERS:
        message = "The export holds too many records. Export the plays of Qwixx alone."
        raise FileError("file_too_large", message)
    try:
        export = jsontext.loads(text.encode())
    except jsontext.JsonError as error:
        raise FileError("damaged_file", str(error)) from None
    for key in ("games", "players", "plays"):
        if not isinstance(export, dict) or not _is_records(export.get(key)):
            message = f'This JSON file is not a BG Stats export: it has no list of "{key}".'
            raise FileError("unsupported_format", message)
    return dict(export)


def _is_records(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _id(value: object) -> str | None:
    """Read an id. Other programs write this format too, and some put ids in quotes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, int | str) else None


def _by_id(records: list[Record]) -> dict[str | None, Record]:
    return {key: record for record in records if (key := _id(record.get("id")))}


def _qwixx_plays(
    plays: list[Record], games: Mapping[str | None, Record]
) -> list[tuple[int, Record]]:
    qwixx = {key for key, game in games.items() if _is_qwixx(game)}
    ours = [pair for pair in enumerate(plays) if _id(pair[1].get("gameRefId")) in qwixx]
    scores = (play.get("playerScores") for _, play in ours)
    if sum(len(each) or 1 if isinstance(each, list) else 1 for each in scores) > limits.IMPORT_ROWS:
        raise too_many_rows()
    return ours


def _is_qwixx(game: Record) -> bool:
    bgg_id = _id(game.get("bggId"))
    # A game that was typed in by hand has no BoardGameGeek id.
    if bgg_id in (None, "", "0"):
        return str(game.get("name")).strip().casefold() == "qwixx"
    return bgg_id == QWIXX_BGG_ID


def _is_set(record: Record, flag: str) -> bool:
    return str(record.get(flag)).lower() in ("true", "1")


def _reason_to_leave_out(play: Record, players: Mapping[str | None, Record]) -> str | None:
    """Say why a well-formed play cannot be ranked, if it cannot."""
    scores = play.get("playerScores") or []
    if not _is_records(scores):
        raise CellError("invalid_play", 'Its "playerScores" is not a list of scores.')
    seated = [players.get(_id(each.get("playerRefId")), {}) for each in scores]
    reasons = {
        "ignored": _is_set(play, "ignored"),
        "teams": _is_set(play, "usesTeams"),
        # An expansion is another layout, whose scores must not mix with those of the base game.
        "expansion": bool(play.get("expansionPlays")),
        "player_count": not MIN_PLAYERS <= len(scores) <= MAX_PLAYERS,
        "anonymous_player": any(_is_set(player, "isAnonymous") for player in seated),
        "missing_score": any(not _score_text(each) for each in scores),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _score_text(score: Record) -> str:
    return "" if score.get("score") is None else str(score["score"]).strip()


def _play(play: Record, players: Mapping[str | None, Record], place: Place) -> Play:
    uuid = str(play.get("uuid") or "").strip()
    if not _UUID.fullmatch(uuid):
        raise CellError("invalid_play", 'It has no "uuid" to recognise it by.')
    try:
        played_at = datetime.datetime.fromisoformat(str(play.get("playDate")).strip())
    except ValueError:
        message = 'Its "playDate" is not of the form 2024-03-09 20:15:00.'
        raise CellError("invalid_play", message) from None
    seats = tuple(
        FileSeat(
            _name(players.get(_id(each.get("playerRefId")), {})),
            Tally(total=_total(_score_text(each))),
            place=Place(pointer=f"{place.pointer}/playerScores/{index}"),
        )
        for index, each in enumerate(play["playerScores"])
    )
    if len({names.match_key(seat.player) for seat in seats}) < len(seats):
        raise CellError("duplicate_player", "Two of its players have the same name. Rename one.")
    return Play(uuid.lower(), played_at.replace(tzinfo=None), seats, place)


def _name(player: Record) -> str:
    name = player.get("name")
    if not isinstance(name, str):
        raise CellError("missing_player", 'One of its players has no name in "players".')
    # Cut an overlong name before tidying it, because any number of plays can refer to it.
    return cells.name(name[: 10 * limits.NAME_LENGTH])


def _total(score: str) -> int:
    """Read a score. The app keeps it as it was typed, which may be "28+36+10+21-5"."""
    text = cells.plain(score)
    if not _SUM.fullmatch(text):
        raise CellError("invalid_number", f"The score {quoted(score)} is not a number or a sum.")
    return cells.score(sum(cells.whole_number(sign + size) for sign, size in _TERM.findall(text)))
