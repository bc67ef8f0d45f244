"""Standings, in requests and answers."""

from typing import Any, get_args

from qwixx import competition, limits
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments.entrants.schemas import status_field
from qwixx.tournaments.standings.model import Miss, MissedRound, PlayerRound, StandingRow

_ROUNDS = (1, limits.ROUNDS)


def category_field() -> fields.Name:
    return fields.Name("Only the entrants of this category, with ranks of their own.", "Youth")


class StandingsQuery(PageQuery):
    category = category_field()
    after_round = fields.QueryInteger("As they stood after this round.", within=_ROUNDS)
    results = fields.QueryBoolean(
        "False leaves each row's `results` empty, which is far quicker when there are many rounds.",
        True,
        load_default=True,
    )


class RoundResultSchema(AnswerSchema):
    """What became of a player in one round. Only a played round has figures."""

    round = fields.Integer()
    status = fields.Choice(
        "`pending` awaits a result, and `eliminated` follows a missed cut.",
        ("played", *get_args(Miss)),
    )
    table = fields.Integer(example=3, allow_none=True)
    score = fields.Integer(example=78, allow_none=True)
    place = fields.Integer(allow_none=True)
    points = fields.Points("What the place earned.", allow_none=True)


def _dump_round(result: PlayerRound) -> dict[str, Any]:
    if isinstance(result, MissedRound):
        return {
            "round": result.round,
            "status": result.status,
            "table": result.table,
            "score": None,
            "place": None,
            "points": None,
        }
    round_, table, score, place, points = result
    return {
        "round": round_,
        "status": "played",
        "table": table,
        "score": score,
        "place": place,
        "points": fields.rounded(points),
    }


def _metric_field(metric: competition.Metric) -> fields.Integer | fields.Points:
    about = metric.meaning + (" Null before the first game." if metric.needs_a_game else "")
    if metric.decimals:
        return fields.Points(about, metric.example, allow_none=metric.needs_a_game)
    return fields.Integer(about, int(metric.example), allow_none=metric.needs_a_game)


class _Position(AnswerSchema):
    rank = fields.Integer(
        "Shared by those level on everything; null if disqualified.", allow_none=True
    )
    tied = fields.Boolean("Whether another row has this rank.")
    player = fields.Nested(PlayerNameSchema)
    number = fields.Integer("The entrant's number.", 7)
    status = status_field()
    category = fields.Name("The entrant's category.", "Youth", allow_none=True)
    stage = fields.Integer("How many cuts the player has made.", 0)
    games = fields.Integer(example=1)


_PositionAndMetrics = _Position.from_dict(
    {name: _metric_field(metric) for name, metric in competition.METRICS.items()}
)


class StandingSchema(_PositionAndMetrics, AnswerSchema):  # type: ignore[misc, valid-type]
    """One player's row. After a cut, the figures cover the last stage that the player reached."""

    adjustment = fields.Points("Already included in the metric that ranks first.", 0)
    metrics = fields.List(
        fields.Text(),
        "What ranks this row, in order. A stage may have another scoring than the tournament.",
        ["total_score", "wins", "best_score"],
    )
    dropped_rounds = fields.List(
        fields.Integer(), "Under `best_games`, those of `results` that do not count.", []
    )
    decided_by = fields.Choice(
        "What puts the row above ahead; null for the first row and for a tie. Besides a metric, it"
        " is `stage` (a later stage, or the order of the one before), `roll_off`, or `games` (this"
        " player has not played, or has fewer than `minimum_games`).",
        (*competition.METRICS, "stage", "roll_off", "games"),
        allow_none=True,
    )
    reason = fields.Text(
        "Why the row has its rank, in words for people. Null if the leading metric shows it.",
        "Level on total score, behind on wins: 0 to 1",
        allow_none=True,
    )
    results = fields.List(
        fields.Nested(RoundResultSchema),
        "One for each round that has begun, unless the query says not.",
    )

    def dump(self, obj: StandingRow, *, many: bool | None = None) -> dict[str, Any]:
        """Write a row by hand, as a page has thousands of figures."""
        row = obj
        figures = row.tally.figures_by(fields.rounded_ratio)
        return {
            "rank": row.rank,
            "tied": row.tied,
            "player": {"id": row.player.id, "name": row.player.name},
            "number": row.number,
            "status": row.status,
            "category": row.category,
            "stage": row.stage,
            **dict(zip(competition.Figures._fields, figures, strict=True)),
            "metrics": row.tally.scoring.metrics,
            "dropped_rounds": row.tally.dropped_rounds if row.results else [],
            "decided_by": row.decided_by,
            "reason": row.reason,
            "results": list(map(_dump_round, row.results)),
        }
