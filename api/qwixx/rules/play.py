"""The order of a turn. Moves, turns, replays and simulated games are all played through here."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx.rules import turn_faults
from qwixx.rules.cross_faults import explain_cell, explain_color, impossible_die, wrong_white_sum
from qwixx.rules.crosses import cell_faults, color_fault, dice_for
from qwixx.rules.crossing import Crossing
from qwixx.rules.ending import ended_by
from qwixx.rules.findings import Code, Finding
from qwixx.rules.layout import Layout
from qwixx.rules.marks import read_sheet
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Cross, Dice, Ending, Move, Sheet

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
    `forced` has the crosses that the last turn forced, each with its seat.
    """

    __slots__ = ("forced", "layout", "locked", "marks", "penalties", "remarks", "rules")

    def __init__(
        self,
        layout: Layout,
        rules: RuleSet,
        marks: list[list[int]],
        penalties: list[int],
        locked: int,
    ) -> None:
        self.layout = layout
        self.rules = rules
        self.marks = marks
        self.penalties = penalties
        self.locked = locked
        self.remarks: list[Remark] = []
        self.forced: tuple[tuple[int, Cross], ...] = ()

    @classmethod
    def at_start(cls, layout: Layout, rules: RuleSet, blanks: Sequence[Sheet]) -> "Position":
        """Start a game on these sheets, which have no crosses yet."""
        # Only a mechanism finds anything to read on them.
        marks = [
            read_sheet(blank, layout, rules)[0] if layout.hooks else layout.blank_marks()
            for blank in blanks
        ]
        return cls(layout, rules, marks, [0] * len(blanks), 0)

    def copy(self) -> "Position":
        marks = [each.copy() for each in self.marks]
        return Position(self.layout, self.rules, marks, self.penalties[:], self.locked)

    def forced_on(self, seat: int) -> tuple[Cross, ...]:
        return tuple([cross for own, cross in self.forced if own == seat]) if self.forced else ()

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
        self.remarks, self.forced = [], ()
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
        self.remarks, self.forced = [], ()
        broken = self.check_dice(dice)
        if color:
            self._color_first(active, color, dice, broken, 0)
        if white is not None:
            self._white_action(active, [Move(cross) for cross in white], dice, broken)
        return self.remarks

    def make(self, seat: int, at: str, cross: Cross, locked: int) -> None:
        """Make a legal cross and all that it sets off. `locked` were closed before its action."""
        made = Crossing(self.layout, cross, self.marks[seat], locked, at)
        self.locked |= made.locks
        self.forced += tuple((seat, each) for each in made.forced)
        self.remarks += [Remark(seat, each) for each in made.findings]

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
        layout, locked, is_classic = self.layout, self.locked, not self.layout.hooks
        total = dice.white[0] + dice.white[1]
        for seat, (cross, color, _) in enumerate(moves):
            if cross:
                number, row, marks = cross.number, layout.tracks[cross.row], self.marks[seat]
                faults = cell_faults(layout, row, number, marks, locked)
                if faults:
                    self._refuse_cell(seat, "/white", cross, faults)
                if number == total and not faults and is_classic:
                    # This is all that `make` would do, for most of a game's crosses.
                    bit = row.bits[number]
                    marks[row.index] |= bit
                    if bit & row.lock_bits:
                        self.locked |= row.flag
                elif self._is_rolled(seat, cross, dice, locked, broken) and not faults:
                    self.make(seat, "/white", cross, locked)
                else:
                    marks[row.index] |= row.bits.get(number, 0)
            if color and seat != active:
                self._remark(seat, turn_faults.not_active(color))

    def _is_rolled(
        self, seat: int, cross: Cross, dice: Dice, locked: int, broken: tuple[str, ...]
    ) -> bool:
        """Tell whether the white dice allow a cross, by their sum or through a mechanism."""
        is_sum = cross.number == dice.white[0] + dice.white[1]
        if "white" in broken or cross.number not in self.layout.tracks[cross.row].bits:
            return is_sum  # Already reported, and the sum can add nothing to it.
        fault = None if is_sum else wrong_white_sum(cross, dice)
        for mechanism in self.layout.hooks:
            fault = mechanism.white_fault(cross, self.marks[seat], locked, dice, fault)
        if fault:
            self._remark(seat, fault)
        return fault is None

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
        number, row = cross.number, layout.tracks[cross.row]
        faults = cell_faults(layout, row, number, marks, locked)
        if faults:
            self._refuse_cell(seat, "/color", cross, faults)
            if Code.NUMBER_NOT_IN_ROW in faults or Code.ROW_LOCKED in faults:
                return  # No die could cross this cell, so the dice add nothing.
        fault = color_fault(layout, row, number, marks, locked, dice)
        if fault and not (
            fault is Code.WRONG_COLOR_SUM
            and {"white", *dice_for(layout, row, number, marks)}.intersection(broken)
        ):
            self._remark(seat, explain_color(fault, cross, layout, marks, locked, dice))
        legal = not fault and not faults
        if legal and layout.hooks:
            self.make(seat, "/color", cross, locked)
        else:
            bit = row.bits[number]
            marks[row.index] |= bit
            if bit & row.lock_bits and legal:
                self.locked |= row.flag

    def _refuse_cell(self, seat: int, at: str, cross: Cross, faults: Sequence[Code]) -> None:
        for code in faults:
            self._remark(seat, explain_cell(code, at, cross, self.layout, self.marks[seat]))

    def _remark(self, seat: int | None, finding: Finding) -> None:
        self.remarks.append(Remark(seat, finding))


def is_legal(remarks: Sequence[Remark]) -> bool:
    return all(remark.finding.code.is_warning for remark in remarks)
