"""Standings, cuts, seating, ratings and series, as pure functions over immutable values.

This package knows scores and places, not dice. Players are opaque ids that never decide anything.
"""

from qwixx.competition.cuts import CutOutcome, cut, snake
from qwixx.competition.event import Adjustment, Event, RollOff, Stage
from qwixx.competition.figures import RoundResult, Tally
from qwixx.competition.fixed_tables import at_fixed_tables
from qwixx.competition.games import Games, Result, Seat
from qwixx.competition.metrics import METRICS, Exact, Figures, Metric
from qwixx.competition.near_standing import seat_near_standing
from qwixx.competition.planner import Plan, mend_rounds, plan_rounds
from qwixx.competition.ranking import Standing, standings
from qwixx.competition.ratings import Rating, rate
from qwixx.competition.scoring import DEFAULT_POINTS, METHODS, Scoring
from qwixx.competition.seating import (
    Aversions,
    Meeting,
    SeatingFault,
    check_seating,
    not_kept_apart,
    repeats,
    seat_at_random,
    seat_by_standing,
    swap_players,
)
from qwixx.competition.series import (
    DEFAULT_SERIES_POINTS,
    SeriesResult,
    SeriesStanding,
    series_standings,
)
from qwixx.competition.tables import Seating, table_sizes

__all__ = [
    "DEFAULT_POINTS",
    "DEFAULT_SERIES_POINTS",
    "METHODS",
    "METRICS",
    "Adjustment",
    "Aversions",
    "CutOutcome",
    "Event",
    "Exact",
    "Figures",
    "Games",
    "Meeting",
    "Metric",
    "Plan",
    "Rating",
    "Result",
    "RollOff",
    "RoundResult",
    "Scoring",
    "Seat",
    "Seating",
    "SeatingFault",
    "SeriesResult",
    "SeriesStanding",
    "Stage",
    "Standing",
    "Tally",
    "at_fixed_tables",
    "check_seating",
    "cut",
    "mend_rounds",
    "not_kept_apart",
    "plan_rounds",
    "rate",
    "repeats",
    "seat_at_random",
    "seat_by_standing",
    "seat_near_standing",
    "series_standings",
    "snake",
    "standings",
    "swap_players",
    "table_sizes",
]
