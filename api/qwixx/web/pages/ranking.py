"""A tournament's standings, with the columns, headings and notes that its pages show."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.competition import METRICS, Exact, Metric
from qwixx.competition.wording import decimals
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds.progress import RoundsSoFar
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.service import Standings


@dataclass(frozen=True, slots=True)
class MetricColumn:
    field: str
    metric: Metric
    decimals: int


@dataclass(frozen=True, slots=True)
class StageHeading:
    title: str
    note: str
    counted_from: int


def columns(tournament: Tournament, rows: Sequence[StandingRow]) -> list[MetricColumn]:
    """Make a column for each metric that ranks, with as many decimals as these rows need."""
    return [
        MetricColumn(name, METRICS[name], decimals(row.tally.of(name) for row in rows))
        for name in tournament.ranking().metrics
    ]


def stages(standings: Standings, so_far: RoundsSoFar, last_round: int) -> list[StageHeading]:
    """Name each stage, and say which rounds up to `last_round` its figures count."""
    headings: list[StageHeading] = []
    starts = [1, *(cut.first_round for cut in so_far.cuts)]
    titles = [f"Top {len(cut.player_ids)}, from round {cut.first_round}" for cut in so_far.cuts]
    ends = [*(start - 1 for start in starts[1:]), last_round]
    for stage, title in enumerate(["Opening rounds", *titles]):
        first, last = starts[stage], min(ends[stage], last_round)
        if stage and not standings.stage_has_begun(stage):
            note = "Until its first result, these are the figures of the stage before."
            first = headings[-1].counted_from
        elif last > first:
            note = f"These figures count only rounds {first} to {last}."
        else:
            note = f"These figures count only round {first}."
        headings.append(StageHeading(title, note, first))
    return headings


def place_points(tournament: Tournament, standings: Standings) -> dict[int, Sequence[Exact]]:
    """List what each place earns, by the table sizes in use, if points play a part in the ranks."""
    scoring = standings.event.scoring
    if not {"points", "opponents_points"}.intersection(scoring.metrics):
        return {}
    sizes = {len(result.seats) for result in standings.event.results} or {tournament.table_size}
    return {size: scoring.table_points(size) for size in sorted(sizes)}
