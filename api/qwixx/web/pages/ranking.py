"""A tournament's standings, with the columns that its pages show."""

from dataclasses import dataclass

from qwixx.accounts.model import PUBLIC
from qwixx.competition import METRICS, Metric
from qwixx.competition.wording import decimals
from qwixx.database import Connection
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings
from qwixx.tournaments.standings.model import StandingRow


@dataclass(frozen=True, slots=True)
class MetricColumn:
    field: str
    metric: Metric
    decimals: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """Every row of the standings, and a column for each metric that ranks them."""

    rows: list[StandingRow]
    columns: list[MetricColumn]

    @property
    def has_begun(self) -> bool:
        return any(row.results or row.figures.adjustment for row in self.rows)


def read(db: Connection, tournament: Tournament, after_round: int | None = None) -> Ranking:
    """Read the standings as the public sees them."""
    rows = standings.read(db, PUBLIC, tournament, after_round=after_round).items
    columns = [
        MetricColumn(name, METRICS[name], decimals(row.figures.of(name) for row in rows))
        for name in tournament.ranking().metrics
    ]
    return Ranking(rows, columns)
