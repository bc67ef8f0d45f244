"""A player's entry in one tournament."""

from dataclasses import dataclass
from typing import NamedTuple

from qwixx.players.model import PlayerRef
from qwixx.tournaments.appearances.model import LastEvent


@dataclass(frozen=True)
class Entry:
    """A place on the entry list, and the rounds that its player is there for."""

    player_id: str
    number: int
    first_round: int
    sits_out: list[int]
    withdrawn_after: int | None
    disqualified: bool
    # Entered only by a result, and so to be removed again if that name was a typo.
    on_the_spot: bool
    disqualified_in: int | None
    category: str | None
    fixed_table: int | None

    @property
    def status(self) -> str:
        if self.disqualified:
            return "disqualified"
        return "active" if self.withdrawn_after is None else "withdrawn"

    def status_after(self, round_: int, *, is_ranked: bool) -> str:
        """Give the status as it was, for a row of the standings after an earlier round."""
        if not is_ranked:
            return "disqualified"
        return "withdrawn" if self.has_left_before(round_ + 1) else "active"

    def has_left_before(self, round_: int) -> bool:
        return self.withdrawn_after is not None and self.withdrawn_after < round_

    def is_absent(self, round_: int) -> bool:
        return round_ < self.first_round or round_ in self.sits_out or self.has_left_before(round_)

    def plays_in(self, round_: int) -> bool:
        return not self.disqualified and not self.is_absent(round_)


@dataclass(frozen=True)
class Entrant(Entry):
    """An entry with its player's names."""

    name: str
    public_name: str | None
    match_key: str

    @property
    def id(self) -> str:
        return self.player_id


@dataclass(frozen=True, slots=True)
class NewEntrant:
    """Whom to enter. A `namesake` is a new player, even though another has the name."""

    player: PlayerRef
    namesake: bool = False
    public_name: str | None = None
    number: int | None = None
    first_round: int = 1
    category: str | None = None
    fixed_table: int | None = None


@dataclass(frozen=True, slots=True)
class EntrantView:
    """An entrant under the name that one reader may see."""

    id: str
    name: str
    number: int
    status: str
    first_round: int
    sits_out: list[int]
    withdrawn_after: int | None
    category: str | None
    fixed_table: int | None


class ResolvedPlayer(NamedTuple):
    """An entrant, a player who is not entered, or, without an id, someone new.

    Refusals quote `name`, so it is always one that the caller has sent or may see.
    """

    name: str
    player_id: str | None
    entrant: Entrant | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A player who may have been meant. Only an entrant has a number."""

    id: str | None
    name: str
    number: int | None


@dataclass(frozen=True, slots=True)
class Namesake(Candidate):
    """One of several players of a name, with where else the caller may know them to have played."""

    last_event: LastEvent | None
    games: int
