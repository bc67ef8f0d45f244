"""The rounds that depart from their tournament's layout or rule set."""

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.tournaments import round_overrides, tournaments
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds.model import Override

_OVERRIDES = sa.select(round_overrides).where(records.given(round_overrides.c.tournament_id))
_IN_ROUND = records.given(round_overrides.c.round)
_WITH_TOURNAMENT = (
    sa.select(*round_overrides.c["layout", "rules"], *records.columns(tournaments, Tournament))
    .outerjoin_from(
        tournaments,
        round_overrides,
        (round_overrides.c.tournament_id == tournaments.c.id) & _IN_ROUND,
    )
    .where(records.given(tournaments.c.id))
)


def overrides(db: sa.Connection, tournament_id: str) -> dict[int, Override]:
    found = records.every(db, Override, _OVERRIDES, tournament_id=tournament_id)
    return {override.round: override for override in found}


def tournament_and_override(
    db: sa.Connection, tournament_id: str, round_: int
) -> tuple[Tournament | None, Override]:
    """Read in one round trip what a post is judged by. An override may override nothing."""
    row = db.execute(_WITH_TOURNAMENT, {"id": tournament_id, "round": round_}).first()
    if row is None:
        return None, Override(round_)
    layout, rules, *tournament = row
    return Tournament(*tournament), Override(round_, layout, rules)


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
