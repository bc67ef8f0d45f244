"""A player's entry in one tournament."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entrant:
    player_id: str
    number: int
    name: str
    public_name: str | None
    match_key: str
    first_round: int
    sits_out: list[int]
    withdrawn_after: int | None
    disqualified: bool

    @property
    def id(self) -> str:
        return self.player_id

    @property
    def status(self) -> str:
        if self.disqualified:
            return "disqualified"
        return "active" if self.withdrawn_after is None else "withdrawn"

    def has_left_before(self, round_: int) -> bool:
        return self.withdrawn_after is not None and self.withdrawn_after < round_

    def is_absent(self, round_: int) -> bool:
        return round_ < self.first_round or round_ in self.sits_out or self.has_left_before(round_)

    def plays_in(self, round_: int) -> bool:
        return not self.disqualified and not self.is_absent(round_)
