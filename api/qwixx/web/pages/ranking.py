"""A tournament's standings, with the columns, headings and notes that its pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from qwixx import names
from qwixx.competition import METRICS, Exact, Metric, Scoring
from qwixx.competition.wording import decimals
from qwixx.languages import gettext, ngettext, pgettext, translate
from qwixx.problems import NotFound
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds.progress import RoundsSoFar
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.service import Standings


@dataclass(frozen=True, slots=True)
class MetricColumn:
    """A metric with the decimals that its figures need, and its names in the reader's language."""

    field: str
    metric: Metric
    decimals: int
    words: str
    heading: str


@dataclass(frozen=True, slots=True)
class StageHeading:
    title: str
    note: str
    counted_from: int


@dataclass(frozen=True, slots=True)
class RankedAlike:
    """Adjacent rows that one scoring ranks, and what explains it. Mostly, that is all of them."""

    rows: Sequence[StandingRow]
    columns: Sequence[MetricColumn]
    game_rules: Sequence[str]
    place_points: dict[int, Sequence[Exact]]

    @property
    def order(self) -> str:
        """Say what ranks the rows, as in "By total score, then wins."."""
        metrics, *later = (column.words for column in self.columns)
        for metric in later:
            metrics = pgettext(
                "list of what ranks players",
                "%(earlier)s, then %(next)s",
                earlier=metrics,
                next=metric,
            )
        return pgettext("what ranks players", "By %(metrics)s.", metrics=metrics)


def sections(
    tournament: Tournament, standings: Standings, rows: Sequence[StandingRow]
) -> list[RankedAlike]:
    """Split the rows wherever the scoring changes, as a stage may have its own."""
    found = []
    for scoring, group in groupby(rows, lambda row: row.tally.scoring):
        alike = list(group)
        columns = [_column(name, alike) for name in scoring.metrics]
        points = _place_points(tournament, standings, scoring)
        found.append(RankedAlike(alike, columns, _game_rules(scoring), points))
    return found


def _column(field: str, rows: Sequence[StandingRow]) -> MetricColumn:
    metric, places = METRICS[field], decimals(row.tally.of(field) for row in rows)
    return MetricColumn(field, metric, places, translate(metric.words), translate(metric.heading))


def category(standings: Standings, asked: str | None) -> str | None:
    """Spell the category that a page is asked for as its entrants do, or refuse it as not found."""
    spelling = standings.categories.get(names.match_key(asked)) if asked else None
    if asked and not spelling:
        raise NotFound(gettext("No entrant of this tournament has that category."))
    return spelling


def _game_rules(scoring: Scoring) -> list[str]:
    rules = []
    if best := scoring.best_games:
        rules.append(
            ngettext(
                "Only each player's best game counts.",
                "Only each player's %(num)s best games count.",
                best,
            )
        )
    if least := scoring.minimum_games:
        rules.append(
            ngettext(
                "Players with fewer than %(num)s game rank behind the others.",
                "Players with fewer than %(num)s games rank behind the others.",
                least,
            )
        )
    return rules


def stages(standings: Standings, so_far: RoundsSoFar, last_round: int) -> list[StageHeading]:
    """Name each stage, and say which rounds up to `last_round` its figures count."""
    headings: list[StageHeading] = []
    starts = [1, *(cut.first_round for cut in so_far.cuts)]
    titles = [
        gettext(
            "Top %(players)s, from round %(round)s",
            players=len(cut.player_ids),
            round=cut.first_round,
        )
        for cut in so_far.cuts
    ]
    ends = [*(start - 1 for start in starts[1:]), last_round]
    for stage, title in enumerate([gettext("Opening rounds"), *titles]):
        first, last = starts[stage], min(ends[stage], last_round)
        if stage and not standings.stage_has_begun(stage):
            note = gettext("Until its first result, these are the figures of the stage before.")
            first = headings[-1].counted_from
        elif last > first:
            note = gettext(
                "These figures count only rounds %(first)s to %(last)s.", first=first, last=last
            )
        else:
            note = gettext("These figures count only round %(round)s.", round=first)
        headings.append(StageHeading(title, note, first))
    return headings


def _place_points(
    tournament: Tournament, standings: Standings, scoring: Scoring
) -> dict[int, Sequence[Exact]]:
    """List what each place earns, by the table sizes in use, if points play a part in the ranks."""
    if not {"points", "opponents_points"}.intersection(scoring.metrics):
        return {}
    sizes = set(standings.event.games.sizes) or {tournament.table_size}
    return {size: scoring.table_points(size) for size in sorted(sizes)}
