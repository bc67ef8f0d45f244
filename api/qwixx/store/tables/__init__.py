"""The schema, as the migrations leave it. A test holds the two together."""

from qwixx.store.tables import access, boards, events, play, rounds
from qwixx.store.tables.base import metadata

__all__ = ["access", "boards", "events", "metadata", "play", "rounds"]
