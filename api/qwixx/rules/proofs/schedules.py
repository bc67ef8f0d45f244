"""How long a game can have lasted, and who rolled when, as far as counting can tell.

Each turn of a player's own leaves a cross or a penalty, so a bare sheet keeps the game short. A
turn gives a player one cross at most, or two in a turn of their own, so a full sheet makes it long.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from math import ceil
from typing import NamedTuple

from qwixx.rules.ending import ended_by
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.proofs.endings import players_out
from qwixx.rules.proofs.sheet_evidence import SheetEvidence, Size, most_locked_rows
from qwixx.rules.rule_sets import RuleSet

# A game is easy to find, and still short, if the fullest sheet needs this share of its white sums.
_EASY_SHARE = 0.55


class Schedule(NamedTuple):
    """A number of turns, and the sheets in the order of play."""

    order: tuple[int, ...]
    turns: int

    def active(self, turn: int) -> int:
        return self.order[turn % len(self.order)]

    def own_turns(self, turns: int) -> dict[int, int]:
        """How many of the first `turns` turns are each sheet's own."""
        rounds, extra = divmod(turns, len(self.order))
        return {sheet: rounds + (seat < extra) for seat, sheet in enumerate(self.order)}


class Schedules:
    """The schedules that the number of marks on each sheet allows. Every sheet needs a size."""

    def __init__(self, table: Sequence[SheetEvidence], layout: Layout, rules: RuleSet) -> None:
        self._sizes = [evidence.sizes for evidence in table]
        self._marks = list(map(_most_marks, self._sizes))
        self._seats = seats = len(table)
        out = players_out(table, layout)
        if len(out) > 1:
            out = []  # That is a fault of its own, and leaves open who rolled last.
        # The penalty that ends the game falls in its player's turn.
        self._last_players = out or sorted(range(seats), key=lambda s: -len(table[s].locks))
        # When a white action stops the game, the active player owes no mark for that turn.
        self._free_turn = not (out or rules.plays_out_last_turn) and bool(
            ended_by(layout, most_locked_rows(table), 0)
        )
        # Each own turn leaves a mark, so n marks allow n rounds, and the turns up to that player's
        # next.
        marks = min(self._marks)
        self._barest = [sheet for sheet in range(seats) if self._marks[sheet] == marks]
        self._longest = seats * marks + seats - len(self._barest) + self._free_turn
        if out and out[0] in self._barest:
            self._barest, self._longest = out, seats * marks

    def of_usual_length(self) -> Iterator[Schedule]:
        """Schedules that are short, and so quick to search and replay, but not tight."""
        usual = min(self._usual_length(), self._longest)
        return self._of_lengths(range(usual, self._longest + 1, 1 + usual // 5))

    def longest_first(self) -> Iterator[Schedule]:
        """A schedule for each length and last player. A longer game leaves more freedom."""
        return self._of_lengths(range(self._longest, -1, -1))

    def in_every_seating(self) -> Iterator[Schedule]:
        """Yield the schedules in every order of play. In a tight game it matters who rolls when."""
        for schedule in self.longest_first():
            last = schedule.active(schedule.turns - 1)
            for order in permutations(schedule.order):
                other = schedule._replace(order=order)
                if other.active(other.turns - 1) == last and self._suits_all(other):
                    yield other

    def _usual_length(self) -> int:
        return round(max(self._marks) / (_EASY_SHARE + 1 / self._seats))

    def _of_lengths(self, lengths: Iterable[int]) -> Iterator[Schedule]:
        for turns in lengths:
            for last in self._last_players:
                if schedule := self._seat(turns, last):
                    yield schedule

    def _seat(self, turns: int, last: int) -> Schedule | None:
        """Seat the table. Seats differ only in that the first few have one turn more."""
        rounds, extra = divmod(turns, self._seats)

        def need_of_extra_turn(sheet: int) -> tuple[int, int]:
            need = self._fits(sheet, turns, rounds + 1) - self._fits(sheet, turns, rounds)
            return need, self._marks[sheet]

        others = [sheet for sheet in range(self._seats) if sheet != last]
        order = sorted(others, key=need_of_extra_turn, reverse=True)
        order.insert((extra - 1) % self._seats, last)
        schedule = Schedule(tuple(order), turns)
        return schedule if self._suits_all(schedule) else None

    def _suits_all(self, schedule: Schedule) -> bool:
        last = schedule.active(schedule.turns - 1)
        return all(
            self._fits(sheet, schedule.turns, own, free_turn=self._free_turn and sheet == last)
            for sheet, own in schedule.own_turns(schedule.turns).items()
        )

    def _fits(self, sheet: int, turns: int, own: int, *, free_turn: bool = False) -> bool:
        for penalties, fewest, most in self._sizes[sheet]:
            has_marks = penalties <= own <= penalties + most + free_turn
            if has_marks and fewest <= _room(turns, own, penalties):
                return True
        return False

    def objections(self) -> list[Finding]:
        """Return the findings that explain why no schedule exists, or none if one does."""
        if any(self.longest_first()):
            return []
        turns, marks = self._longest, min(self._marks)
        facts = {"barest_sheets": self._barest, "marks": marks, "most_turns": turns}
        found = []
        for sheet in filter(self._overflows, range(self._seats)):
            penalties, crosses, _ = min(self._sizes[sheet])
            details = {**facts, "sheet": sheet, "crosses": crosses, "penalties": penalties}
            found.append(finding(Code.NO_LEGAL_GAME, f"/sheets/{sheet}", **details))
        return found or [finding(Code.NO_LEGAL_GAME, "/sheets", **facts)]

    def _overflows(self, sheet: int) -> bool:
        """Whether even the longest game, from the first seat, is too short for a sheet."""
        own = ceil(self._longest / self._seats)
        return all(
            penalties > own or fewest > _room(self._longest, own, penalties)
            for penalties, fewest, _ in self._sizes[sheet]
        )


@lru_cache(maxsize=256)  # a file has the same few totals thousands of times
def _most_marks(sizes: frozenset[Size]) -> int:
    return max([most + penalties for penalties, _, most in sizes])


def _room(turns: int, own: int, penalties: int) -> int:
    """The most crosses that a player can make. A turn with a penalty has neither of its two."""
    return turns + own - 2 * penalties
