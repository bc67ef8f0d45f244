"""The scores of current results, which are all that standings and leaderboards read."""

import datetime as dt
from collections.abc import Collection, Mapping
from operator import itemgetter

import orjson
import sqlalchemy as sa

from qwixx import competition
from qwixx.database import records
from qwixx.database.tables.results import scores
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultContent, ResultVersion


def seats_of(result: ResultContent) -> list[competition.Seat]:
    seats = zip(result.player_ids, result.verdict.scores, result.verdict.places, strict=True)
    return [competition.Seat(player_id, score.total, place) for player_id, score, place in seats]


def add(db: sa.Connection, tournament: Tournament, result: ResultVersion) -> None:
    records.insert_all(db, scores, rows_of(tournament, {result.result_id: result}))


def rows_of(tournament: Tournament, results: Mapping[str, ResultContent]) -> records.Rows:
    """List the rows for the scores of these results, which are given by id."""
    return [
        {
            "result_id": result_id,
            "tournament_id": tournament.id,
            "round": result.round,
            "table_number": result.table_number,
            "layout": result.layout,
            "played_on": tournament.day_of(result.played_at),
            "played_at": result.played_at,
            "seat": seat,
            "player_id": player_id,
            "total": total,
            "place": place,
        }
        for result_id, result in results.items()
        for seat, (player_id, total, place) in enumerate(seats_of(result))
    ]


def move_to_day(db: sa.Connection, tournament_id: str, day: dt.date) -> None:
    """Date all of a tournament's games on this day."""
    db.execute(sa.update(scores).filter_by(tournament_id=tournament_id).values(played_on=day))


def remove(db: sa.Connection, result_id: str) -> list[str]:
    """Take a result's scores out, and return their players."""
    delete = sa.delete(scores).where(scores.c.result_id == result_id)
    return list(db.scalars(delete.returning(scores.c.player_id)))


# A seat's round, table and position as one number, which is quicker to send and to sort.
_TABLE_SPAN, _SEAT_SPAN = 2**20, 8
_TABLE = sa.cast(scores.c.round, sa.BigInteger) * _TABLE_SPAN + scores.c.table_number
_SPOT = _TABLE * _SEAT_SPAN + scores.c.seat
# One row with each column as a list in text. Fetching a row a seat takes several times as long.
_SEATS = sa.select(
    *(
        sa.func.aggregate_strings(sa.cast(column, sa.Text), ",")
        for column in (scores.c.player_id, _SPOT, scores.c.total, scores.c.place)
    )
).where(records.given(scores.c.tournament_id))


def games(db: sa.Connection, tournament_id: str) -> competition.Games:
    """Read the current results, by round and table."""
    ids, *numbers = db.execute(_SEATS, {"tournament_id": tournament_id}).one()
    if ids is None:
        return competition.Games.of([])
    spots, totals, places = (orjson.loads(f"[{each}]") for each in numbers)
    # A game has at least two seats, so this always gives a tuple.
    in_order = itemgetter(*sorted(range(len(spots)), key=spots.__getitem__))
    spots = in_order(spots)
    starts = [seat for seat, spot in enumerate(spots) if not spot % _SEAT_SPAN]
    tables = [spots[start] // _SEAT_SPAN for start in starts]
    return competition.Games(
        rounds=[table // _TABLE_SPAN for table in tables],
        tables=[table % _TABLE_SPAN for table in tables],
        bounds=[*starts, len(spots)],
        players=in_order(ids.split(",")),
        scores=in_order(totals),
        places=in_order(places),
    )


def players_in(db: sa.Connection, tournament_id: str) -> set[str]:
    return set(db.scalars(sa.select(scores.c.player_id).filter_by(tournament_id=tournament_id)))


_TABLES_OF = sa.select(scores.c.player_id, scores.c.table_number).where(
    records.given(scores.c.tournament_id, scores.c.round),
    scores.c.player_id.in_(sa.bindparam("ids", expanding=True)),
)


def who_played(db: sa.Connection, tournament_id: str, rounds: list[int]) -> set[tuple[int, str]]:
    """Read who has a result in these rounds, as pairs of a round and a player."""
    query = sa.select(scores.c.round, scores.c.player_id).filter_by(tournament_id=tournament_id)
    return {(round_, who) for round_, who in db.execute(query.where(scores.c.round.in_(rounds)))}


def tables_of(
    db: sa.Connection, tournament_id: str, round_: int, player_ids: Collection[str]
) -> dict[str, int]:
    """Find the table at which each of these players has a result in the round, if any."""
    where = {"tournament_id": tournament_id, "round": round_, "ids": list(player_ids)}
    return dict(db.execute(_TABLES_OF, where).all())


_TABLES_IN = (
    sa.select(scores.c.round, sa.func.count())
    .where(records.given(scores.c.tournament_id), scores.c.seat == 0)
    .group_by(scores.c.round)
)


def tables_in(db: sa.Connection, tournament_id: str) -> dict[int, int]:
    """Count the current results of each round that has any."""
    return dict(db.execute(_TABLES_IN, {"tournament_id": tournament_id}).all())
