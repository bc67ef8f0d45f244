"""The two rule sets. They differ on two points, each a field of `RuleSet`."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from qwixx.rules.sentences.words import gettext_noop


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class RuleSet:
    """One reading of the rules.

    With `either_order`, the color action may come before the white one. With `plays_out_last_turn`,
    a turn goes on to its color action or penalty after its white action has ended the game.
    """

    id: str
    name: str
    description: str
    either_order: bool
    plays_out_last_turn: bool

    def __repr__(self) -> str:
        return f"<RuleSet {self.id}>"


RELAXED = RuleSet(
    id="relaxed",
    name=gettext_noop("Relaxed"),
    description=gettext_noop(
        "The active player takes the two actions in either order, "
        "and the turn that ends the game is played to its end."
    ),
    either_order=True,
    plays_out_last_turn=True,
)
OFFICIAL = RuleSet(
    id="official",
    name=gettext_noop("Official"),
    description=gettext_noop(
        "The white action always comes first, "
        "and the game stops with the action that locks the second row."
    ),
    either_order=False,
    plays_out_last_turn=False,
)

RULE_SETS: Mapping[str, RuleSet] = MappingProxyType({RELAXED.id: RELAXED, OFFICIAL.id: OFFICIAL})
