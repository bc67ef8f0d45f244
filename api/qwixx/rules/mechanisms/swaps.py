"""Fields that each turn one white sum into another, once, as on X-Change."""

from collections.abc import Iterator

from qwixx.rules.cross_faults import about_cross
from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.mechanism import Mechanism
from qwixx.rules.printing import Printing, Strip, StripCell
from qwixx.rules.rows import Marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, CrossWithChoice, Dice, Sheet

_FIELDS = dict(
    enumerate(((8, 5), (9, 7), (11, 3), (7, 4), (10, 3), (8, 6), (10, 5), (11, 9), (6, 4)), 1)
)


class Swaps(Mechanism):
    """Fields are used from left to right. The slot has a bit for each that is used."""

    slots = 1
    fields = ("swaps", "swap")

    def printing(self) -> Printing:
        fields = tuple(StripCell(f"{one}/{other}") for one, other in _FIELDS.values())
        return Printing(strips=(Strip("swaps", gettext_noop("Swaps"), fields),))

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        for position, swap in enumerate(sheet.swaps or ()):
            at = f"/swaps/{position}"
            if swap not in _FIELDS:
                yield _no_such_field(at, swap)
            elif marks[self.slot] >> swap & 1:
                yield finding(Code.ILLEGAL_SWAP, at, swap=swap, reason="listed_twice")
            else:
                marks[self.slot] |= 1 << swap

    def write(self, sheet: Sheet, marks: Marks) -> Sheet:
        return sheet._replace(swaps=tuple(swap for swap in _FIELDS if marks[self.slot] >> swap & 1))

    def white_options(self, marks: Marks, locked: int, white_sum: int) -> Iterator[Cross]:
        for swap, numbers in _FIELDS.items():
            if white_sum in numbers and 1 << swap > marks[self.slot]:
                number = sum(numbers) - white_sum
                yield from (CrossWithChoice(row, number, swap) for row in self.layout.tracks)

    def white_fault(
        self, cross: Cross, marks: Marks, locked: int, dice: Dice, fault: Finding | None
    ) -> Finding | None:
        if cross.swap is None:
            return fault
        if unusable := self._unusable("/white", cross, cross.swap, marks):
            return unusable
        white_sum, (one, other) = sum(dice.white), _FIELDS[cross.swap]
        if {white_sum, cross.number} == {one, other}:
            return None
        facts = {"swap": cross.swap, "numbers": [one, other], "white": list(dice.white)}
        return about_cross(Code.ILLEGAL_SWAP, "/white", cross, reason="other_sum", **facts)

    def follow(self, crossing: Crossing) -> None:
        cross, swap, at = crossing.cross, crossing.cross.swap, crossing.at
        if swap is None:
            return
        if at == "/color":
            fault = about_cross(Code.ILLEGAL_SWAP, at, cross, swap=swap, reason="color_action")
            crossing.findings.append(fault)
        elif unusable := self._unusable(at, cross, swap, crossing.marks):
            crossing.findings.append(unusable)
        else:
            crossing.marks[self.slot] |= 1 << swap

    def _unusable(self, at: str, cross: Cross, swap: int, marks: Marks) -> Finding | None:
        """Explain why a field cannot give this cross, whatever the dice show."""
        if swap not in _FIELDS:
            return _no_such_field(f"{at}/swap", swap)
        last, (one, other) = marks[self.slot].bit_length() - 1, _FIELDS[swap]
        facts: dict[str, object]
        if swap <= last:
            facts = {"reason": "used", "last_used": last}
        elif cross.number not in (one, other):
            facts = {"reason": "other_number", "numbers": [one, other]}
        else:
            return None
        return about_cross(Code.ILLEGAL_SWAP, at, cross, swap=swap, **facts)


def _no_such_field(at: str, swap: int) -> Finding:
    facts = {"swap": swap, "reason": "no_such_field", "most": len(_FIELDS)}
    return finding(Code.ILLEGAL_SWAP, at, **facts)
