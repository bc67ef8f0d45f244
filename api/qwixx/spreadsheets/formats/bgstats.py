"""Qwixx plays from a BG Stats export."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from qwixx import jsontext, limits
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.rules import CLASSIC, MAX_PLAYERS, MIN_PLAYERS, Tally
from qwixx.spreadsheets.formats import cells, layout_names
from qwixx.spreadsheets.formats.bgstats_layouts import layout_named, words
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.grid import too_many_rows
from qwixx.spreadsheets.formats.problems import FileError, FileProblem, Place, listed, quoted
from qwixx.spreadsheets.formats.records import FileSeat, LeftOutPlay, Play, Plays, PlayTitle

QWIXX_BGG_ID = "131260"
_SUM = re.compile(r"[-+ ]*[0-9.,]+(?: ?[-+][-+ ]*[0-9.,]+)*[+ ]*")
_TERM = re.compile(r"([-+ ]*)([0-9.,]+)")
_ZERO = re.compile(r"0(?:[.,]0+)?")
_UUID = re.compile(r"[0-9A-Za-z_-]{1,64}")
# The app keeps a record's newer fields in "metaData", as JSON within a string.
_IS_NPC = re.compile(r'"isNpc"\s*:\s*"?(?:1|true)')
_MOST_EXPANSIONS = 5
# In place of a name. It stays English while the layout is looked for.
_UNKNOWN_EXPANSION = gettext_noop("an unknown expansion")

Record = Mapping[str, Any]
ById = Mapping[str | None, Record]


class _Unranked(Exception):
    """A play is well-formed, but cannot be ranked. The rest of the file can."""

    def __init__(self, reason: str, why: str) -> None:
        super().__init__(why)
        self.reason = reason


def plays_in(text: str) -> Plays:
    export = _export(text)
    games, players = _by_id(export["games"]), _by_id(export["players"])
    plays: dict[str, Play] = {}
    problems, left_out = [], []
    ours = _qwixx_plays(export["plays"], games)
    for index, record in ours:
        place = Place(pointer=f"/plays/{index}")
        try:
            _check_rankable(record, games, players)
            play = _play(record, games, players, place)
            if plays.get(play.uuid) == play:
                raise _Unranked("repeated", gettext("The file has it twice, and it counts once."))
            if plays.setdefault(play.uuid, play) is not play:
                raise CellError("invalid_play", gettext("A different play has the same uuid."))
        except _Unranked as why:
            title = _title(record, players)
            left_out.append(LeftOutPlay(_uuid(record), title, why.reason, str(why), place))
        except CellError as error:
            when = quoted(str(record.get("playDate")))
            problems.append(
                FileProblem(
                    error.code,
                    gettext("The play dated %(when)s: %(problem)s", when=when, problem=error),
                    place,
                )
            )
    in_order = sorted(plays.values(), key=lambda play: (play.played_at, play.uuid))
    other_games = len(export["plays"]) - len(ours)
    return Plays(tuple(in_order), listed(problems), other_games, tuple(left_out))


def _export(text: str) -> Record:
    # Empty objects take thirty times their size in memory; real ones never come near this count.
    if text.count("{") + text.count("[") > limits.IMPORT_JSON_CONTAINERS:
        message = gettext("The export holds too many records. Export the plays of Qwixx alone.")
        raise FileError("file_too_large", message)
    try:
        export = jsontext.loads(text.encode())
    except jsontext.JsonError as error:
        raise FileError("damaged_file", str(error)) from None
    for key in ("games", "players", "plays"):
        if not isinstance(export, dict) or not _is_records(export.get(key)):
            message = gettext(
                'This JSON file is not a BG Stats export: it has no list of "%(field)s".', field=key
            )
            raise FileError("unsupported_format", message)
    return dict(export)


def _is_records(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _id(value: object) -> str | None:
    """Read an id. Other programs write this format too, and some put ids in quotes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, int | str) else None


def _by_id(records: list[Record]) -> ById:
    return {key: record for record in records if (key := _id(record.get("id")))}


def _text(record: Record, key: str) -> str:
    return "" if record.get(key) is None else str(record[key]).strip()


def _is_set(record: Record, flag: str) -> bool:
    return str(record.get(flag)).lower() in ("true", "1")


def _qwixx_plays(plays: list[Record], games: ById) -> list[tuple[int, Record]]:
    """Pick the plays of the base game, and those of a layout that is logged as its own game."""
    named = {key: name for key, game in games.items() if "qwixx" in words(name := _game_name(game))}
    qwixx = {key for key, game in games.items() if _is_base_game(game)}
    qwixx |= {key for key, name in named.items() if _is_variant(name)}
    ours = [
        (index, play)
        for index, play in enumerate(plays)
        if (game := _id(play.get("gameRefId"))) in qwixx
        or (game in named and _is_variant(named[game], _text(play, "board")))
    ]
    scores = (play.get("playerScores") for _, play in ours)
    if sum(len(each) or 1 if isinstance(each, list) else 1 for each in scores) > limits.IMPORT_ROWS:
        raise too_many_rows()
    return ours


def _is_base_game(game: Record) -> bool:
    bgg_id = _id(game.get("bggId"))
    # A game that was typed in by hand has no BoardGameGeek id.
    if bgg_id in (None, "", "0"):
        return _game_name(game).strip().casefold() == "qwixx"
    return bgg_id == QWIXX_BGG_ID


def _is_variant(*texts: str) -> bool:
    return layout_named(*texts) not in (None, CLASSIC.id)


def _game_name(game: Record) -> str:
    name = game.get("name")
    return name[: limits.NAME_LENGTH] if isinstance(name, str) else ""


def _variant(play: Record, games: ById) -> list[str]:
    """List what a play says of its layout: by its game, its expansions and its board."""
    game = games[_id(play.get("gameRefId"))]
    name = _game_name(game)
    # People rename the base game as they like, so its name counts only if it is a layout's.
    if _is_base_game(game) and not _is_variant(name):
        name = ""
    return [text for text in (name, *_expansions(play, games), _text(play, "board")) if text]


def _expansions(play: Record, games: ById) -> list[str]:
    used = play.get("expansionPlays") or []
    if not _is_records(used) or len(used) > _MOST_EXPANSIONS:
        return [_UNKNOWN_EXPANSION]
    found = (games.get(_id(each.get("gameRefId")), {}) for each in used)
    return [_game_name(game) or _UNKNOWN_EXPANSION for game in found]


def _player(score: Record, players: ById) -> Record:
    return players.get(_id(score.get("playerRefId")), {})


def _is_bot(record: Record) -> bool:
    more = record.get("metaData")
    if isinstance(more, str) and _IS_NPC.search(more[:1000]):
        return True
    return _is_set(record, "isNpc") or (isinstance(more, dict) and _is_set(more, "isNpc"))


def _check_rankable(play: Record, games: ById, players: ById) -> None:
    scores = play.get("playerScores") or []
    if not _is_records(scores):
        raise CellError(
            "invalid_play",
            gettext('Its "%(field)s" is not a list of scores.', field="playerScores"),
        )
    seated = [_player(each, players) for each in scores]
    typed = [_text(each, "score") for each in scores]
    if _is_set(play, "ignored"):
        raise _Unranked("ignored", gettext("It is ignored for statistics in the app."))
    if _is_set(play, "usesTeams"):
        raise _Unranked("teams", gettext("It was played in teams."))
    if play.get("expansionPlays") and not _is_variant(*(variant := _variant(play, games))):
        unknown = gettext("Its expansion and its board name no layout that is known.")
        raise _Unranked("expansion", layout_names.ambiguity(", ".join(variant)) or unknown)
    if not MIN_PLAYERS <= len(scores) <= MAX_PLAYERS:
        why = gettext(
            "A game takes %(fewest)s to %(most)s players, and it has %(players)s.",
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
            players=len(scores),
        )
        raise _Unranked("player_count", why)
    if any(_is_set(player, "isAnonymous") for player in seated):
        raise _Unranked("anonymous_player", gettext("One of its players is anonymous."))
    if not all(typed):
        raise _Unranked("missing_score", gettext("Not every player has a score."))
    if all(map(_ZERO.fullmatch, typed)):
        raise _Unranked(
            "missing_score", gettext("Everyone has 0, which stands for a play without scores.")
        )
    # Without the bot's seat, a play that the bot won would be somebody else's win.
    if any(map(_is_bot, (*seated, *scores))):
        raise _Unranked("bot", gettext("One of its players is a bot."))


def _uuid(play: Record) -> str:
    return str(play.get("uuid") or "").strip().lower()


def _title(play: Record, players: ById) -> PlayTitle:
    """Name a play by its date and players, even if these are not well-formed."""
    when: datetime.datetime | str
    try:
        when = _played_at(play)
    except CellError:
        when = quoted(_text(play, "playDate"))
    scores = (play.get("playerScores") or [])[:MAX_PLAYERS]
    called = (_player(each, players).get("name") for each in scores)
    who = ", ".join(quoted(name) for name in called if isinstance(name, str))
    return PlayTitle(when, who)


def _played_at(play: Record) -> datetime.datetime:
    try:
        return datetime.datetime.fromisoformat(_text(play, "playDate")).replace(tzinfo=None)
    except ValueError:
        message = gettext(
            'Its "%(field)s" is not of the form 2024-03-09 20:15:00.', field="playDate"
        )
        raise CellError("invalid_play", message) from None


def _play(play: Record, games: ById, players: ById, place: Place) -> Play:
    if not _UUID.fullmatch(_uuid(play)):
        raise CellError(
            "invalid_play", gettext('It has no "%(field)s" to recognise it by.', field="uuid")
        )
    scores, variant = play["playerScores"], _variant(play, games)
    seats = tuple(
        FileSeat(
            _name(_player(each, players)),
            Tally(total=_total(_text(each, "score"))),
            place=Place(pointer=f"{place.pointer}/playerScores/{index}"),
        )
        for index, each in enumerate(scores)
    )
    people = tuple(str(_id(each["playerRefId"])) for each in scores)
    if len(set(people)) < len(people):
        raise CellError("duplicate_player", gettext("It has the same player twice."))
    return Play(
        uuid=_uuid(play),
        played_at=_played_at(play),
        seats=seats,
        people=people,
        winners=frozenset(seat for seat, each in enumerate(scores) if _is_set(each, "winner")),
        layout=layout_named(*variant),
        variant=", ".join(
            translate(text) if text == _UNKNOWN_EXPANSION else text for text in variant
        ),
        has_expansion=bool(play.get("expansionPlays")),
        title=_title(play, players),
        place=place,
    )


def _name(player: Record) -> str:
    name = player.get("name")
    if not isinstance(name, str):
        raise CellError(
            "missing_player",
            gettext('One of its players has no name in "%(field)s".', field="players"),
        )
    # Cut an overlong name before tidying it, because any number of plays can refer to it.
    return cells.name(name[: 10 * limits.NAME_LENGTH])


def _total(score: str) -> int:
    """Read a score. The app keeps it as it was typed, such as "28+36+10+" or "28+36--5"."""
    with suppress(CellError):
        if _SUM.fullmatch(text := cells.plain(score)):
            terms = _TERM.findall(text.rstrip("+ "))
            return cells.score(
                sum((-1) ** signs.count("-") * cells.whole_number(size) for signs, size in terms)
            )
    why = gettext(
        "%(text)s cannot be read as a score. Mend it in the app, and import again.",
        text=quoted(score),
    )
    raise _Unranked("unreadable_score", why)
