"""The rounds that depart from their tournament's layout or rule set."""

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.tournaments import round_overrides
from qwixx.tournaments.rounds.model import Override

_OVERRIDES = sa.select(round_overrides).where(records.given(round_overrides.c.tournament_id))


def overrides(db: sa.Connection, tournament_id: str) -> dict[int, Override]:
    found = records.every(db, Override, _OVERRIDES, tournament_id=tournament_id)
    return {override.round: override for override in found}


def set_override(db: sa.Connection, tournament_id: str, override: Override) -> None:
    chosen = {"layout": override.layout, "rules": override.rules}
    insert = dialects.upsert(db, round_overrides).values(
        tournament_id=tournament_id, round=override.round, **chosen
    )
    db.execute(
        insert.on_conflict_do_update(index_elements=round_overrides.primary_key, set_=chosen)
    )


def remove_overrides(db: sa.Connection, tournament_id: str, first_round: int) -> None:
    delete = sa.delete(round_overrides).filter_by(tournament_id=tournament_id)
    db.execute(delete.where(round_overrides.c.round >= first_round))
