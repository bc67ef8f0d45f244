"""What the leaderboards rank by. The API, the downloads and the pages all read this list."""

from dataclasses import dataclass

from qwixx.languages import gettext_noop

# An average's key has this many bits after the point. Two averages of up to 2**20 games each are
# equal, or else differ by at least 2**-40, so keys compare exactly as the fractions do.
AVERAGE_BITS = 40


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class LeaderboardMetric:
    """One way to rank players: each gets a whole number, their key, and more is better.

    Changing `histogram_shifts` or `minimum_games` takes a migration that refills the tables.
    """

    id: str
    label: str
    # For a narrow column, if the label is too long for one.
    short_label: str | None = None
    description: str
    color: str
    # In `totals` for a metric that is `per_layout`, and otherwise in `ratings`.
    key_column: str
    # The bits that each of its histograms drops from a key, from the coarsest to the finest.
    histogram_shifts: tuple[int, ...]
    per_layout: bool = True
    # Scores compare only on a layout that the referee knows.
    compares_scores: bool = False
    # Whether it is an average, whose key has AVERAGE_BITS after the point.
    per_game: bool = False
    minimum_games: int = 1


RATING = LeaderboardMetric(
    id="rating",
    label=gettext_noop("Rating"),
    description=gettext_noop(
        "Skill, estimated from places at the table in ladders and finished tournaments."
        " It starts at 1,000."
    ),
    color="red",
    key_column="value",
    histogram_shifts=(5, 0),
    per_layout=False,
)
WINS = LeaderboardMetric(
    id="wins",
    label=gettext_noop("Wins"),
    description=gettext_noop("First places at the table. A shared one counts."),
    color="yellow",
    key_column="wins",
    histogram_shifts=(5, 0),
)
WIN_RATE = LeaderboardMetric(
    id="win-rate",
    label=gettext_noop("Win rate"),
    description=gettext_noop("The share of games won. A shared first place counts."),
    color="yellow",
    key_column="win_rate_key",
    histogram_shifts=(AVERAGE_BITS - 6, AVERAGE_BITS - 12, 0),
    per_game=True,
    minimum_games=5,
)
AVERAGE_SCORE = LeaderboardMetric(
    id="average-score",
    label=gettext_noop("Average score"),
    short_label=gettext_noop("Average"),
    description=gettext_noop("The score per game."),
    color="green",
    key_column="average_key",
    histogram_shifts=(AVERAGE_BITS, AVERAGE_BITS - 6, 0),
    compares_scores=True,
    per_game=True,
    minimum_games=5,
)
BEST_SCORE = LeaderboardMetric(
    id="best-score",
    label=gettext_noop("Best score"),
    short_label=gettext_noop("Best"),
    description=gettext_noop("The highest score in one game."),
    color="blue",
    key_column="best_score",
    histogram_shifts=(0,),
    compares_scores=True,
)

METRICS = {metric.id: metric for metric in (RATING, WINS, WIN_RATE, AVERAGE_SCORE, BEST_SCORE)}
PER_LAYOUT_METRICS = tuple(metric for metric in METRICS.values() if metric.per_layout)
