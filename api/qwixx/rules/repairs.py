"""A repair: one change after which an impossible table is possible."""

from typing import Literal, NamedTuple

from qwixx.rules.sentences.repairs import word_repair

RepairKind = Literal[
    "add_cross",
    "remove_cross",
    "add_lock",
    "remove_lock",
    "add_penalty",
    "remove_penalty",
    "change_count",
    "change_points",
    "change_rules",
]


class Repair(NamedTuple):
    """A guess at the one mistake in a table. Its fields are None where its `kind` needs none.

    `pointer` leads to what would change in the request. A lock's `number` is the one that locks the
    row, or None if only the lock symbol goes. `value` is the row's new count or points, and `rules`
    the id of the other rule set. It `agrees_with_total` if the changed sheet then has the total
    that its player claims.
    """

    kind: RepairKind
    pointer: str
    sheet: int | None = None
    row: str | None = None
    number: int | None = None
    value: int | None = None
    rules: str | None = None
    agrees_with_total: bool = False

    @property
    def message(self) -> str:
        """What may have gone wrong, in English."""
        return word_repair(self._asdict())
