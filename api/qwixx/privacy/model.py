"""What renaming, merging and erasing work with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from qwixx.players.model import PlayerView

MOST_SIMILAR_PLAYERS = 10


@dataclass(frozen=True, slots=True)
class Aliases:
    """Every id and every name that a player has had."""

    ids: frozenset[str]
    names: frozenset[str]


@dataclass(frozen=True, slots=True)
class Traces:
    """What the slow searches before an erasure found. It holds while the player has these aliases.

    `similar_ids` are the players who may be the same person misspelled, nearest first.
    """

    aliases: Aliases
    tournament_ids: frozenset[str] = frozenset()
    similar_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ErasureScope:
    """All that one erasure may read and rewrite.

    That is everything of `account_id`, the player's organizer, and the tournaments in `owners`,
    which gives the account of each.
    """

    account_id: str
    owners: Mapping[str, str]
    player_ids: Collection[str]

    @property
    def tournament_ids(self) -> list[str]:
        return list(self.owners)

    @property
    def account_ids(self) -> set[str]:
        return {self.account_id, *self.owners.values()}

    def owner_of(self, tournament_id: str | None) -> str:
        """Return the account that owns a tournament's text, or the text outside any."""
        return self.owners[tournament_id] if tournament_id else self.account_id


@dataclass(frozen=True, slots=True)
class Erasure:
    """An erased player, and where their name may still be."""

    player: PlayerView
    text_may_remain_elsewhere: bool
    similar_players: tuple[PlayerView, ...] = ()


@dataclass(frozen=True, slots=True)
class Clash:
    """A round in which two players both took part, which shows that they are two people."""

    tournament_id: str
    round: int
    has_results: bool


@dataclass(frozen=True, slots=True)
class MergedAttendance:
    """When and where the one entrant plays whom a merge leaves in a tournament."""

    first_round: int
    sits_out: list[int]
    withdrawn_after: int | None
    disqualified: bool
    disqualified_in: int | None
    category: str | None
    fixed_table: int | None
