"""The facts of a tournament that standings are computed from."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from qwixx.competition.games import Games, Result
from qwixx.competition.metrics import Exact
from qwixx.competition.scoring import Scoring


class Adjustment(NamedTuple):
    """A bonus or deduction on the leading metric. Without a round it counts from the start."""

    player: str
    amount: Exact
    round: int | None = None


class Stage(NamedTuple):
    """The players who made a cut. The stage runs from `first_round` until the next one starts.

    Without a `scoring` it has the opening rounds'. Players who finish it level keep the order of
    the stage before, unless it `rolls_off_ties`.
    """

    first_round: int
    players: Collection[str]
    scoring: Scoring | None = None
    rolls_off_ties: bool = False


class RollOff(NamedTuple):
    """An order, winner first, among players who finished a stage level on everything.

    The opening rounds are stage 0, and each cut starts the next.
    """

    stage: int
    order: Sequence[str]


@dataclass(frozen=True, slots=True)
class Event:
    """A tournament as it stands. Stages and roll-offs are listed oldest first.

    Players who share a rank are listed in the order of `players`. Anyone who has a result is
    in the field, whether `players` names them or not.

    For the standings after an earlier round, `joined_in` has the first round of those who came
    late, and `disqualified_in` the round of each disqualification that is not from the start.
    """

    players: Sequence[str] = ()
    results: Iterable[Result] = ()
    scoring: Scoring = field(default_factory=Scoring)
    disqualified: Collection[str] = ()
    adjustments: Sequence[Adjustment] = ()
    stages: Sequence[Stage] = ()
    roll_offs: Sequence[RollOff] = ()
    joined_in: Mapping[str, int] = field(default_factory=dict)
    disqualified_in: Mapping[str, int] = field(default_factory=dict)

    @property
    def games(self) -> Games:
        """The `results` as columns. That costs nothing if they were given as `Games`."""
        return Games.of(self.results)

    def tables_in(self) -> Counter[int]:
        """Count the results of each round that has any."""
        return Counter(self.games.rounds)
