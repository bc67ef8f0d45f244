"""A tournament's standings, with the columns that its pages show."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.competition import METRICS, Metric
from qwixx.competition.wording import decimals
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings.model import StandingRow


@dataclass(frozen=True, slots=True)
class MetricColumn:
    field: str
    metric: Metric
    decimals: int


def columns(tournament: Tournament, rows: Sequence[StandingRow]) -> list[MetricColumn]:
    """Make a column for each metric that ranks, with as many decimals as these rows need."""
    return [
        MetricColumn(name, METRICS[name], decimals(row.tally.of(name) for row in rows))
        for name in tournament.ranking().metrics
    ]
