"""What a leaderboard is narrowed to."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from qwixx.tournaments.leaderboard_updates.metrics import RATING
from qwixx.tournaments.leaderboard_updates.model import Board


@dataclass(frozen=True, slots=True)
class Scope:
    """The games that count. Each part that is given narrows them, and both days are included."""

    account_id: str | None = None
    series_id: str | None = None
    tournament_id: str | None = None
    first_day: dt.date | None = None
    last_day: dt.date | None = None


WHOLE_SERVER = Scope()


@dataclass(frozen=True, slots=True)
class Selection:
    """A scope, and which of its players are listed. Without `minimum_games`, the metric decides."""

    scope: Scope = WHOLE_SERVER
    minimum_games: int | None = None
    with_provisional: bool = True


EVERYONE = Selection()


class NarrowedBoard(NamedTuple):
    board: Board
    selection: Selection

    @property
    def minimum_games(self) -> int:
        return self.selection.minimum_games or self.board.metric.minimum_games

    @property
    def is_stored(self) -> bool:
        """Whether the selection changes nothing, so that the server's own board is the answer."""
        return (
            self.selection.scope == WHOLE_SERVER
            and self.minimum_games == self.board.metric.minimum_games
            and (self.selection.with_provisional or self.board.metric is not RATING)
        )
