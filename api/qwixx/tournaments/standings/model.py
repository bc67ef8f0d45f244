"""A row of the standings, as one reader sees it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from qwixx.competition import RoundResult, Standing, Tally
from qwixx.players.display_names import DisplayName
from qwixx.tournaments.standings import reasons

Miss = Literal["pending", "absent", "eliminated"]


class MissedRound(NamedTuple):
    """Why a player has no game in a round, and the table that awaits them, if any."""

    round: int
    status: Miss
    table: int | None = None


PlayerRound = RoundResult | MissedRound


class StandingRow(NamedTuple):
    """An entrant's rank and figures, the reason for that rank, and their rounds."""

    rank: int | None
    tied: bool
    player: DisplayName
    number: int
    status: str
    category: str | None
    stage: int
    tally: Tally
    decided_by: str | None
    results: Sequence[PlayerRound]
    standing: Standing
    above: Standing | None

    @property
    def reason(self) -> str | None:
        return reasons.explain(self.standing, self.above)
