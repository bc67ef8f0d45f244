"""Stored results and disputes, with the names and rulings that a reader may see."""

from collections.abc import Mapping, Sequence
from itertools import chain

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.players.display_names import DisplayName
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import Dispute, Json, ResultVersion

WITHHELD = "The organizer has given a reason, which is not public."


def results(
    db: Connection, reader: Caller, tournament: Tournament, versions: Sequence[ResultVersion]
) -> list[Json]:
    """As ResultSchema and VersionSchema dump them."""
    ids = chain(*(version.player_ids for version in versions))
    named = display_names.by_id(db, tournament, reader, ids)
    # Names cannot be taken out of prose reliably, so none of it is shown.
    withhold = (
        not reader.works_at(tournament)
        and any(version.ruling or version.reason for version in versions)
        and entrant_queries.has_private_names(db, tournament.id)
    )
    return [_result(version, named, withhold) for version in versions]


def disputes(
    db: Connection, reader: Caller, tournament: Tournament, found: Sequence[Dispute]
) -> list[Json]:
    """As DisputeSchema dumps them."""
    ids = filter(None, chain(*(dispute.player_ids for dispute in found)))
    shown = display_names.by_id(db, tournament, reader, ids)
    return [
        _evidence(dispute, [shown.get(player_id or "") for player_id in dispute.player_ids])
        | {name: getattr(dispute, name) for name in ("id", "result_id", "status", "differences")}
        for dispute in found
    ]


def _result(result: ResultVersion, named: Mapping[str, DisplayName], withhold: bool) -> Json:
    shown = [named[player_id] for player_id in result.player_ids]
    ruling, reason = (
        WITHHELD if text and withhold else text for text in (result.ruling, result.reason)
    )
    return {
        **_evidence(result, shown),
        **result.verdict,
        "id": result.result_id,
        "tournament_id": result.tournament_id,
        "void": result.void,
        "layout": result.layout,
        "rules": result.rules,
        "players": shown,
        "ruling": {"reason": ruling} if ruling else None,
        "confirmed": result.confirmed_at is not None,
        "reason": reason,
    }


def _evidence(posted: ResultVersion | Dispute, table: Sequence[DisplayName | None]) -> Json:
    game = posted.game
    if game and len(named := [player for player in table if player]) == len(table):
        game = {"players": [p.name for p in named], "player_ids": [p.id for p in named], **game}
    return {
        "round": posted.round,
        "table": posted.table_number,
        "version": posted.version,
        "sheets": [
            {"player": player.name, "player_id": player.id, **sheet} if player else sheet
            for player, sheet in zip(table, posted.sheets, strict=True)
        ],
        "game": game,
        "ended_early": posted.ended_early,
        "by": posted,
        "created_at": posted.created_at,
    }
