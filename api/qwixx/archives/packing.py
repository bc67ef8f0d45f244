"""Writing a tournament's archive. The same state always gives the same document."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import chain, groupby
from typing import Any

from qwixx.archives import queries
from qwixx.archives.ids import players_in, translated
from qwixx.archives.queries import Rows
from qwixx.archives.schemas import FORMAT, UNKNOWN_PLAYER
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.rest.schemas.fields import rounded
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.seating import queries as seating_queries

# Named one by one, so that a new column does not change the format by accident.
_SETTINGS = (
    *("name", "date", "time_zone", "layout", "rules", "rounds", "table_size", "scoring"),
    *("place_points", "tie_breaks", "visibility", "standings_hidden", "entries_closed"),
    *("state", "demo", "created_at"),
)
_ENTRANT = (
    *("player_id", "number", "first_round", "sits_out", "withdrawn_after", "disqualified"),
    "on_the_spot",
)


def pack(db: Connection, tournament: Tournament) -> Json:
    id_ = tournament.id
    versions, disputes = queries.versions_of(db, id_), queries.disputes_of(db, id_)
    audit = queries.audit_of(db, id_)
    entrants = queries.entrants_of(db, id_)
    known = _named_players(db, tournament, entrants, [*versions, *disputes], audit)
    # History still holds the ids of players who were merged since. The archive has one id a person.
    survivors = {asked: player.id for asked, player in known.items()}
    for row in chain(versions, disputes):
        row["player_ids"] = translated(row["player_ids"], survivors)
    for row in audit:
        row["details"] = translated(row["details"], survivors)
    play = {
        "entrants": [_pick(row, *_ENTRANT) for row in entrants],
        "keep_apart": [list(pair) for pair in seating_queries.pairs_apart(db, id_)],
        "seatings": _seatings(db, id_),
        "results": _results(versions, disputes),
        **_ranking(db, id_),
        "audit": [_pick(row, "action", "reason", "details") | _signature(row) for row in audit],
    }
    overrides = round_queries.overrides(db, id_)
    return {
        "format": FORMAT,
        "id": queries.origin_of(db, id_),
        "tournament": _pick(asdict(tournament), *_SETTINGS),
        "rounds": [
            _pick(asdict(overrides[n]), "round", "layout", "rules") for n in sorted(overrides)
        ],
        "authors": _authors(chain(audit, versions, disputes)),
        "players": _players(db, {player.id: player for player in known.values()}),
        **play,
    }


def _named_players(
    db: Connection, tournament: Tournament, entrants: Rows, posted: Rows, audit: Rows
) -> dict[str, Player]:
    """Find the players whom the archive names, by the ids that its rows hold.

    Only the log knows of an entrant who was removed. But a restored log can hold any id, so it
    leads only to the organizer's own players.
    """
    took_part = {row["player_id"] for row in entrants}
    took_part.update(*(filter(None, row["player_ids"]) for row in posted))
    logged = {player_id for row in audit for player_id in players_in(row["details"])}
    found: dict[str, Player] = {}
    for some in player_queries.in_batches(took_part | logged):
        found |= player_queries.by_id(db, some)
    members = {player.id for asked, player in found.items() if asked in took_part}
    return {
        asked: player
        for asked, player in found.items()
        if player.id in members or player.account_id == tournament.account_id
    }


def _pick(row: Mapping[str, Any], *names: str) -> Json:
    return {name: _plain(row[name]) for name in names}


def _plain(value: Any) -> Any:
    # To the microsecond, which keeps the order of what happened within one second.
    if isinstance(value, dt.datetime):
        return value.isoformat().replace("+00:00", "Z")
    return value.isoformat() if isinstance(value, dt.date) else value


def _author_id(row: Json) -> str:
    return str(row["key_id"] or row["account_id"])


def _signature(row: Json) -> Json:
    return {"by": _author_id(row), **_pick(row, "created_at")}


def _authors(rows: Iterable[Json]) -> list[Json]:
    named = {_author_id(row): (row["account_name"], row["key_name"]) for row in rows}
    return [{"id": id_, "account": account, "key": key} for id_, (account, key) in named.items()]


def _players(db: Connection, by_id: Mapping[str, Player]) -> list[Json]:
    former = player_queries.former_names_of(db, by_id)
    return [
        {
            "id": id_,
            "name": None if player.erased_at else player.name,
            "public_name": player.public_name,
            "former_names": sorted(former[id_] - {player.name, player.public_name}),
        }
        for id_, player in sorted(by_id.items())
    ]


def _seatings(db: Connection, tournament_id: str) -> list[Json]:
    return [
        _pick(asdict(draw), "round", "method", "seed", "created_at")
        | {"tables": [list(table) for table in tables.values()]}
        for round_, tables in seating_queries.by_round(db, tournament_id).items()
        if (draw := seating_queries.draw(db, tournament_id, round_))
    ]


def _results(versions: Rows, disputes: Rows) -> list[Json]:
    against = defaultdict(list)
    for row in disputes:
        dispute = _pick(row, "id", "dismissed_at") | _evidence(row) | _signature(row)
        against[row["result_id"], row["version"]].append(dispute)
    by_result = groupby(versions, lambda row: (row["result_id"], row["source"]))
    return [
        {
            "id": id_,
            "source": source,
            "versions": [_version(row, against[id_, row["version"]]) for row in rows],
        }
        for (id_, source), rows in by_result
    ]


def _version(row: Json, disputes: list[Json]) -> Json:
    return {
        "round": row["round"],
        "table": row["table_number"],
        **_pick(row, "layout", "rules"),
        **_evidence(row),
        "ruling": row["ruling"] and {"reason": row["ruling"]},
        **_pick(row, "void", "reason", "confirmed_at"),
        **_signature(row),
        "disputes": disputes,
    }


def _evidence(row: Json) -> Json:
    ids = [player_id or UNKNOWN_PLAYER for player_id in row["player_ids"]]
    if row["game"]:
        return {"game": {"player_ids": ids, **row["game"]}, "ended_early": row["ended_early"]}
    sheets = [{"player_id": id_, **sheet} for id_, sheet in zip(ids, row["sheets"], strict=True)]
    return {"sheets": sheets, "ended_early": row["ended_early"]}


def _ranking(db: Connection, tournament_id: str) -> Json:
    return {
        "adjustments": [
            _pick(asdict(each), "id", "player_id", "round", "reason", "created_at")
            | {"amount": rounded(each.amount)}
            for each in adjustment_queries.every(db, tournament_id)
        ],
        "cuts": [
            _pick(asdict(cut), "first_round", "rounds_before", "player_ids", "created_at")
            for cut in cut_queries.cuts_of(db, tournament_id)
        ],
        "roll_offs": [
            {"stage": each.stage, "player_ids": list(each.order)}
            for each in cut_queries.roll_offs_of(db, tournament_id)
        ],
    }
