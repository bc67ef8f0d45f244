"""Standings, cuts, seating, ratings and series, as pure functions over immutable values.

This package knows scores and places, not dice. Players are opaque ids that never decide anything.
"""

from qwixx.competition.cuts import Cut, cut, snake
from qwixx.competition.event import Adjustment, Event, Result, RollOff, Seat, Stage
from qwixx.competition.figures import RoundResult
from qwixx.competition.ranking import Standing, standings
from qwixx.competition.scoring import DEFAULT_POINTS, METHODS, METRICS, Exact, Scoring
from qwixx.competition.tables import Seating, table_sizes

__all__ = [
    "DEFAULT_POINTS",
    "METHODS",
    "METRICS",
    "Adjustment",
    "Cut",
    "Event",
    "Exact",
    "Result",
    "RollOff",
    "RoundResult",
    "Scoring",
    "Seat",
    "Seating",
    "Stage",
    "Standing",
    "cut",
    "snake",
    "standings",
    "table_sizes",
]
