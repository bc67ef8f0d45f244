"""Puts the names that a reader may see into stored results and disputes."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain

import sqlalchemy as sa

from qwixx.store import entrants, former_names, players
from qwixx.store.disputes import Dispute
from qwixx.store.players import Player, Shown
from qwixx.store.results import Json, Version


def results(db: sa.Connection, versions: Sequence[Version], *, in_full: bool) -> list[Json]:
    """As ResultSchema and VersionSchema dump them."""
    known = players.by_id(db, set(chain(*(version.player_ids for version in versions))))
    ruled = set() if in_full else {version.tournament_id for version in versions if version.ruling}
    field = [entrant for each in ruled for entrant in entrants.every(db, each)]
    former = former_names.of(db, {entrant.player_id for entrant in field if entrant.public_name})
    public = {
        name: entrant.public_name
        for entrant in field
        if entrant.public_name
        for name in (entrant.name, entrant.public_name, *former[entrant.player_id])
    }
    return [_result(version, known, public, in_full) for version in versions]


def disputes(db: sa.Connection, found: Sequence[Dispute]) -> list[Json]:
    """As DisputeSchema dumps them."""
    ids = filter(None, chain(*(dispute.player_ids for dispute in found)))
    shown = players.shown(db, ids, in_full=True)
    return [
        _evidence(dispute, [shown.get(player_id or "") for player_id in dispute.player_ids])
        | {name: getattr(dispute, name) for name in ("id", "result_id", "status", "differences")}
        for dispute in found
    ]


def _result(
    result: Version, known: Mapping[str, Player], public: Mapping[str, str], in_full: bool
) -> Json:
    shown = [known[player_id].shown(in_full=in_full) for player_id in result.player_ids]
    ruling = result.ruling and _under_public_names(result.ruling, public)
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
        "reason": result.reason,
    }


def _evidence(posted: Version | Dispute, table: Sequence[Shown | None]) -> Json:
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


def _under_public_names(text: str, public: Mapping[str, str]) -> str:
    """An organizer may have written a full name into a ruling, and not only of that table."""
    if not public:
        return text
    # Longest first, so that Mia Holm is not taken for Mia.
    names = sorted(public, key=len, reverse=True)
    spellings = (r"\s+".join(map(re.escape, name.split())) for name in names)
    choices = "|".join(f"({spelling})" for spelling in spellings)
    return re.sub(
        rf"(?<!\w)(?:{choices})(?!\w)",
        lambda found: public[names[(found.lastindex or 1) - 1]],
        unicodedata.normalize("NFC", text),
        flags=re.IGNORECASE,
    )
