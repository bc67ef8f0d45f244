"""The schema, as the migrations leave it. A test holds the two together."""

from qwixx.database.tables import accounts, leaderboards, players, results, rounds, tournaments
from qwixx.database.tables.base import metadata

__all__ = ["accounts", "leaderboards", "metadata", "players", "results", "rounds", "tournaments"]
