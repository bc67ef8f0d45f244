"""A tournament's standings with their reasons in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.rules.wording import listed
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings
from qwixx.web.pages.wording import apart, decimals

Row = dict[str, Any]


class Metric(NamedTuple):
    heading: str
    words: str
    meaning: str


METRICS = {
    "total_score": Metric("Total", "total score", "The scores of all games, added up."),
    "wins": Metric("Wins", "wins", "First places. A shared one counts."),
    "best_score": Metric("Best", "best score", "The highest score in one game."),
    "average_score": Metric("Average", "average score", "The total score, per game played."),
    "points": Metric(
        "Points", "points", "Earned by the place at each table. Players who tie split them."
    ),
    "share": Metric(
        "Share",
        "share",
        "The player's part of all that was scored at the table, added up over the games."
        " An even part is 0.25 at a table of any size.",
    ),
    "opponents_points": Metric(
        "Opponents", "opponents' points", "The points a game that the player's opponents averaged."
    ),
}


class Column(NamedTuple):
    field: str
    metric: Metric
    decimals: int


class Ranking(NamedTuple):
    """Rows as the standings service gives them, each with a `reason` if its place needs one."""

    rows: list[Row]
    columns: list[Column]

    @property
    def has_begun(self) -> bool:
        return any(row["results"] or row["adjustment"] for row in self.rows)


def read(db: Connection, tournament: Tournament, after_round: int | None = None) -> Ranking:
    rows = standings.read(db, PUBLIC, tournament, after_round=after_round).items
    metrics = tournament.ranking().metrics
    columns = [Column(name, METRICS[name], decimals(r[name] for r in rows)) for name in metrics]
    pairs = zip([None, *rows], rows, strict=False)
    return Ranking(
        [row | {"reason": _reason(above, row, columns)} for above, row in pairs], columns
    )


def _reason(above: Row | None, row: Row, columns: Sequence[Column]) -> str | None:
    """Why a row is where it is, if the leading figure does not show it."""
    decided_by = row["decided_by"]
    if row["rank"] is None:
        return None
    if not row["games"] and not row["adjustment"]:
        return "No result so far"
    for index, (field, metric, places) in enumerate(columns[1:], 1):
        if above and decided_by == field:
            level = listed(column.metric.words for column in columns[:index])
            own, theirs = apart(row[field], above[field], places)
            return f"Level on {level}, behind on {metric.words}: {own} to {theirs}"
    if decided_by == "roll_off":
        return "Level on everything, behind after a roll-off"
    if decided_by == "stage" and above and above["stage"] == row["stage"]:
        return "Level in this stage, behind in the one before"
    return "Level on everything, so the place is shared" if row["tied"] else None
