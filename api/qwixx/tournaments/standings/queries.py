"""What a tournament's ranking rests on, and the final ranks of closed tournaments."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.leaderboards import finishes
from qwixx.database.tables.rounds import cuts, roll_offs
from qwixx.database.tables.tournaments import adjustments, entrants

_HAS_EXTRAS = sa.select(
    *(
        sa.exists().where(records.given(table.c.tournament_id))
        for table in (cuts, adjustments, roll_offs)
    )
)


def has_extras(db: sa.Connection, tournament_id: str) -> Sequence[bool]:
    """Tell whether there are cuts, adjustments and roll-offs, as mostly there are none to read."""
    return db.execute(_HAS_EXTRAS, {"tournament_id": tournament_id}).one()


def replace(db: sa.Connection, tournament_id: str, ranks: Mapping[str, int | None]) -> None:
    db.execute(sa.delete(finishes).filter_by(tournament_id=tournament_id))
    if ranks:
        rows = [{"tournament_id": tournament_id, "player_id": p, "rank": ranks[p]} for p in ranks]
        db.execute(sa.insert(finishes), rows)


def ranks_in(db: sa.Connection, tournament_ids: Sequence[str]) -> dict[str, dict[str, int]]:
    """Read each tournament's ranks by player, without the disqualified, in the order given."""
    same = [finishes.c[name] == entrants.c[name] for name in ("tournament_id", "player_id")]
    query = (
        sa.select(finishes)
        .join(entrants, sa.and_(*same))
        .where(finishes.c.tournament_id.in_(tournament_ids), finishes.c.rank.is_not(None))
        .order_by(finishes.c.rank, entrants.c.number)
    )
    ranks: dict[str, dict[str, int]] = {tournament_id: {} for tournament_id in tournament_ids}
    for tournament_id, player_id, rank in db.execute(query):
        ranks[tournament_id][player_id] = rank
    return ranks
