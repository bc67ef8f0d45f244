"""What a post needs to know of its table, in one round trip."""

import sqlalchemy as sa

from qwixx.database.tables.results import results
from qwixx.database.tables.rounds import cuts, seats
from qwixx.database.tables.tournaments import tournaments
from qwixx.tournaments.results.model import Surroundings
from qwixx.tournaments.results.queries.results import CURRENT

_TOURNAMENT = sa.bindparam("id", type_=sa.Text)
_ROUND = sa.bindparam("round", type_=sa.Integer)
_TABLE = sa.bindparam("table", type_=sa.Integer)


def _is_at_table(rows: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(
        rows.c.tournament_id == _TOURNAMENT, rows.c.round == _ROUND, rows.c.table_number == _TABLE
    )


_SURROUNDINGS = (
    sa.select(
        seats.c.player_id,
        sa.exists().where(_is_at_table(results), CURRENT),
        sa.exists().where(cuts.c.tournament_id == _TOURNAMENT, cuts.c.first_round > _ROUND),
    )
    .outerjoin_from(tournaments, seats, _is_at_table(seats))
    .where(tournaments.c.id == _TOURNAMENT)
    .order_by(seats.c.seat)
)


def of(db: sa.Connection, tournament_id: str, round_: int, table: int) -> Surroundings:
    rows = db.execute(_SURROUNDINGS, {"id": tournament_id, "round": round_, "table": table}).all()
    _, has_result, precedes_cut = rows[0]
    return Surroundings([player for player, _, _ in rows if player], has_result, precedes_cut)
