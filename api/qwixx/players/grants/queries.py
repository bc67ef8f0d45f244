"""Giving and ending the right to enter a player. `Player.granted_to` reads it."""

from collections.abc import Mapping

import sqlalchemy as sa

from qwixx.database import dialects
from qwixx.database.tables.players import player_grants
from qwixx.database.tables.tournaments import tournaments
from qwixx.players.model import Player

_QUALIFIER = tournaments.alias("qualifier")
# A right is kept while its qualifier is discarded, to hold again once that is recovered.
IS_SUSPENDED = (
    sa.exists()
    .where(_QUALIFIER.c.id == player_grants.c.qualifier_id, _QUALIFIER.c.discarded)
    .correlate_except(_QUALIFIER)
)


def add_for_series(
    db: sa.Connection, account_id: str, series_id: str, qualified_in: Mapping[str, str]
) -> None:
    """Let a series' organizer enter these players, while the qualifier of each is in the series."""
    rows = [
        {"player_id": id_, "account_id": account_id, "series_id": series_id, "qualifier_id": event}
        for id_, event in qualified_in.items()
    ]
    if rows:
        held = sa.delete(player_grants).filter_by(account_id=account_id)
        db.execute(held.where(player_grants.c.player_id.in_(qualified_in), IS_SUSPENDED))
        db.execute(dialects.upsert(db, player_grants).on_conflict_do_nothing(), rows)


def pass_on(db: sa.Connection, merged: Player, survivor: Player) -> None:
    """Let all who could enter a merged player enter the survivor. A lasting right prevails."""
    removed = sa.delete(player_grants).filter_by(player_id=merged.id).returning(player_grants)
    rows = [{**row, "player_id": survivor.id} for row in db.execute(removed).mappings().all()]
    lasting = {"series_id": None, "qualifier_id": None}
    rows.append({"player_id": survivor.id, "account_id": merged.account_id, **lasting})
    for row in rows:
        if row["account_id"] == survivor.account_id:
            continue
        insert = dialects.upsert(db, player_grants).values(row)
        if row["series_id"]:
            db.execute(insert.on_conflict_do_nothing())
        else:
            db.execute(
                insert.on_conflict_do_update(
                    index_elements=["player_id", "account_id"], set_=lasting
                )
            )


def remove_all(db: sa.Connection, player_id: str) -> None:
    db.execute(sa.delete(player_grants).filter_by(player_id=player_id))
