"""Reading players' last events and counting their games."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from qwixx.accounts.model import Caller
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.players.queries import in_batches
from qwixx.tournaments.appearances.model import Appearances, LastEvent
from qwixx.tournaments.queries import scores_seen_by


def of(
    db: sa.Connection, reader: Caller, player_ids: Collection[str], *, besides: str | None = None
) -> dict[str, Appearances]:
    """Sum up each player's tournaments that the reader may see, leaving out the one `besides`."""
    counted = scores_seen_by(reader) & (tournaments.c.id != besides)
    found = dict.fromkeys(player_ids, Appearances())
    for some in in_batches(player_ids):
        latest = _by_tournament(some, counted).subquery()
        for row in db.execute(sa.select(latest).where(latest.c.recency == 1)):
            event = LastEvent(row.id, row.name, row.day, row.number)
            found[row.player_id] = Appearances(event, int(row.games))
    return found


def _by_tournament(player_ids: list[str], counted: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """Select the players' entries, numbered from each one's latest, with their games in all."""
    player = entrants.c.player_id
    own_scores = (scores.c.tournament_id == tournaments.c.id) & (scores.c.player_id == player)
    # A ladder runs for months, so go by the player's last game in it.
    day = sa.func.coalesce(sa.func.max(scores.c.played_on), tournaments.c.date)
    latest_first = [part.desc() for part in (day, tournaments.c.created_at, tournaments.c.id)]
    return (
        sa.select(
            player,
            entrants.c.number,
            *tournaments.c["id", "name"],
            day.label("day"),
            sa.func.row_number().over(partition_by=player, order_by=latest_first).label("recency"),
            sa.func.sum(sa.func.count(scores.c.seat)).over(partition_by=player).label("games"),
        )
        .join_from(entrants, tournaments)
        .outerjoin(scores, own_scores)
        .where(player.in_(player_ids), counted)
        .group_by(player, entrants.c.number, tournaments.c.id)
    )
