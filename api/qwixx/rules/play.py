"""The order of a turn. Moves, turns, replays and simulated games are all played through here."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx.rules import turn_faults
from qwixx.rules.cross_faults import explain_cell, explain_color, explain_white_sum, impossible_die
from qwixx.rules.crosses import cell_faults, color_fault, dice_for, lucky_crosses
from qwixx.rules.ending import ended_by
from qwixx.rules.findings import Code, Finding
from qwixx.rules.layout import Layout
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Cross, Dice, Ending, Move

PASS = Move()


class Remark(NamedTuple):
    """A finding and the seat whose move it is about, or no seat if it is about the whole turn.

    Its pointer is relative to that move or turn.
    """

    seat: int | None
    finding: Finding


class Position:
    """The sheets at a table, which `play` changes in place.

    An illegal cross is still marked, so that the turn's other action is judged as the player meant
    it, but it locks nothing. After an illegal turn the position is good for nothing else.
    """

    __slots__ = ("layout", "locked", "lucky", "marks", "penalties", "remarks", "rules")

    def __init__(
        self,
        layout: Layout,
        rules: RuleSet,
        marks: list[list[int]],
        penalties: list[int],
        lucky: Sequence[Sequence[int]],
        locked: int,
    ) -> None:
        self.layout = layout
        self.rules = rules
        self.marks = marks
        self.penalties = penalties
        self.lucky = lucky
        self.locked = locked
        self.remarks: list[Remark] = []

    @classmethod
    def at_start(cls, layout: Layout, rules: RuleSet, lucky: Sequence[Sequence[int]]) -> "Position":
        """Start a game, with an empty sheet for each entry of `lucky`."""
        marks = [[0] * len(layout.tracks) for _ in lucky]
        return cls(layout, rules, marks, [0] * len(lucky), lucky, 0)

    def copy(self) -> "Position":
        marks = [each.copy() for each in self.marks]
        return Position(self.layout, self.rules, marks, self.penalties[:], self.lucky, self.locked)

    def ended_by(self) -> tuple[Ending, ...]:
        return ended_by(self.layout, self.locked.bit_count(), max(self.penalties))

    def play(
        self,
        active: int | None,
        dice: Dice,
        moves: Sequence[Move],
        before_white: int = 0,
        in_white: int = 0,
    ) -> list[Remark]:
        """Play one turn of a game that is not over, and return its findings.

        The position may hold only some of the table's sheets. Then `active` is None if another
        player rolled, and `before_white` and `in_white` are the rows that the others lock.
        """
        self.remarks = []
        broken = self.check_dice(dice)
        white, color, color_first = PASS if active is None else moves[active]
        if active is not None and color and color_first:
            self._color_first(active, color, dice, broken, in_white)
        self.locked |= before_white
        self._white_action(active, moves, dice, broken)
        self.locked |= in_white
        if active is None or (color and color_first) or (white and not color):
            return self.remarks
        if self.locked and ended_by(self.layout, self.locked.bit_count(), 0):
            locked = self.layout.names(self.locked)
            if remark := turn_faults.after_last_lock(color, locked, self.rules):
                self._remark(active, remark)
            if self.is_cut_off():
                return self.remarks
        if color:
            self._color_action(active, color, dice, broken)
        else:
            self.penalties[active] += 1
        return self.remarks

    def begin_turn(
        self, active: int, dice: Dice, color: Cross | None, white: Sequence[Cross | None] | None
    ) -> list[Remark]:
        """Play what has happened of a turn so far: a color action made first, and the white one."""
        self.remarks = []
        broken = self.check_dice(dice)
        if color:
            self._color_first(active, color, dice, broken, 0)
        if white is not None:
            self._white_action(active, [Move(cross) for cross in white], dice, broken)
        return self.remarks

    def is_cut_off(self) -> bool:
        """Tell whether the white action has ended the game, leaving no color action or penalty."""
        ended = ended_by(self.layout, self.locked.bit_count(), 0)
        return bool(ended) and not self.rules.plays_out_last_turn

    def check_dice(self, dice: Dice) -> tuple[str, ...]:
        """Remark on each die in play that shows no face of a die, and return their colors."""
        faces = self.layout.die_faces
        broken: tuple[str, ...] = ()
        for position, pips in enumerate(dice.white):
            if not 0 < pips <= faces:
                broken += ("white",)
                at = f"/dice/white/{position}"
                self._remark(None, impossible_die(at, "white", pips, self.layout))
        for row in self.layout.colors:
            pips = getattr(dice, row.name)
            if pips is not None and not 0 < pips <= faces and not self.locked & row.flag:
                broken += (row.name,)
                self._remark(None, impossible_die(f"/dice/{row.name}", row.name, pips, self.layout))
        return broken

    def _white_action(
        self, active: int | None, moves: Sequence[Move], dice: Dice, broken: tuple[str, ...]
    ) -> None:
        """Play every seat's white action.

        Everyone crosses at the same moment, so a lock closes its row only afterwards.
        """
        layout, locked = self.layout, self.locked
        total = dice.white[0] + dice.white[1]
        for seat, (cross, color, _) in enumerate(moves):
            if cross:
                name, number = cross
                row, marks = layout.tracks[name], self.marks[seat]
                faults = cell_faults(layout, row, number, marks, locked)
                if faults:
                    self._refuse_cell(seat, "/white", cross, faults)
                rolled = number == total or self._other_white(seat, cross, dice, locked, broken)
                bit = row.bits.get(number, 0)
                marks[row.index] |= bit
                if bit & row.lock_bits and rolled and not faults:
                    self.locked |= row.flag
            if color and seat != active:
                self._remark(seat, turn_faults.not_active(color))

    def _other_white(
        self, seat: int, cross: Cross, dice: Dice, locked: int, broken: tuple[str, ...]
    ) -> bool:
        """Whether a lucky number allows a white cross that is not the dice's sum."""
        layout, marks, lucky = self.layout, self.marks[seat], self.lucky[seat]
        if "white" in broken or cross.number not in layout.tracks[cross.row].bits:
            return False  # Already reported, and the sum can add nothing to it.
        if sum(dice.white) in lucky and cross in lucky_crosses(layout, marks, locked):
            return True
        self._remark(seat, explain_white_sum(cross, layout, marks, locked, dice, lucky))
        return False

    def _color_first(
        self, seat: int, cross: Cross, dice: Dice, broken: tuple[str, ...], in_white: int
    ) -> None:
        """Play a color action that comes before the white one, in which others lock `in_white`."""
        self._remark(seat, turn_faults.color_first(cross, self.rules))
        before = self.locked
        self._color_action(seat, cross, dice, broken)
        if self.locked & ~before & in_white:
            self._remark(seat, turn_faults.prevents_stated_lock(cross))

    def _color_action(self, seat: int, cross: Cross, dice: Dice, broken: tuple[str, ...]) -> None:
        layout, marks, locked = self.layout, self.marks[seat], self.locked
        name, number = cross
        row = layout.tracks[name]
        faults = cell_faults(layout, row, number, marks, locked)
        if faults:
            self._refuse_cell(seat, "/color", cross, faults)
            if Code.NUMBER_NOT_IN_ROW in faults or Code.ROW_LOCKED in faults:
                return  # No die could cross this cell, so the dice add nothing.
        fault = color_fault(layout, row, number, marks, locked, dice)
        if fault and not (
            fault is Code.WRONG_COLOR_SUM
            and {"white", *dice_for(row, number, marks)}.intersection(broken)
        ):
            self._remark(seat, explain_color(fault, cross, layout, marks, locked, dice))
        bit = row.bits[number]
        marks[row.index] |= bit
        if bit & row.lock_bits and not fault and not faults:
            self.locked |= row.flag

    def _refuse_cell(self, seat: int, at: str, cross: Cross, faults: Sequence[Code]) -> None:
        for code in faults:
            self._remark(seat, explain_cell(code, at, cross, self.layout, self.marks[seat]))

    def _remark(self, seat: int | None, finding: Finding) -> None:
        self.remarks.append(Remark(seat, finding))


def is_legal(remarks: Sequence[Remark]) -> bool:
    return all(remark.finding.code.is_warning for remark in remarks)


def split_findings(findings: Sequence[Finding]) -> tuple[list[Finding], list[Finding]]:
    """Split a turn's findings into violations and warnings.

    Only a legal turn is compared with the official rules.
    """
    violations = [each for each in findings if not each.code.is_warning]
    return violations, [] if violations else list(findings)
