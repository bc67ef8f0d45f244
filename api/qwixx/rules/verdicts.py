"""The answers of the judging functions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from qwixx.rules.findings import Finding
from qwixx.rules.repairs import Repair
from qwixx.rules.values import Cross, Ending, Game, Move, Reachability, Score, Sheet, cross_of


@dataclass(frozen=True, slots=True)
class Verdict:
    """What every answer has: the ids of its layout and rule set, and all findings."""

    layout: str
    rules: str
    violations: tuple[Finding, ...]
    warnings: tuple[Finding, ...]

    @property
    def valid(self) -> bool:
        """Whether no rule is broken. Warnings do not count."""
        return not self.violations


@dataclass(frozen=True, slots=True)
class SheetVerdict(Verdict):
    """The verdict on one sheet.

    `score` is None only for a tally with a figure that no sheet has, legal or not.
    """

    score: Score | None


@dataclass(frozen=True, slots=True)
class MoveVerdict(Verdict):
    """The player's position after the move. Every part of it is None if the move is illegal.

    `forced` are the crosses that the layout's rules added to the player's own, in order.
    """

    sheet: Sheet | None = None
    score: Score | None = None
    penalty: bool | None = None
    locked: tuple[str, ...] | None = None
    game_over: bool | None = None
    forced: tuple[Cross, ...] | None = None


class LegalMove(NamedTuple):
    """A move, whether it costs a penalty, how many free cells it skips, and the total after it.

    It `locks` if it locks a row, `ends_game` if the game is over after it, and is `lucky` if its
    white cross is one that a lucky number offers. `forced` are the crosses that it forces.
    """

    move: Move
    penalty: bool
    skipped: int
    total: int
    locks: bool = False
    ends_game: bool = False
    lucky: bool = False
    forced: tuple[Cross, ...] = ()


class CrossOption(NamedTuple):
    """A cross that is open in one action, and what it leads to, as for a `LegalMove`."""

    row: str
    number: int
    skipped: int
    locks: bool
    ends_game: bool
    total: int
    lucky: bool
    forced: tuple[Cross, ...]
    swap: int | None
    forced_row: str | None

    @property
    def cross(self) -> Cross:
        """The cross to make, for taking this option."""
        return cross_of(self.row, self.number, self.swap, self.forced_row)


@dataclass(frozen=True, slots=True)
class LegalMovesVerdict(Verdict):
    """The moves that a position allows: none only if it is illegal or the game is over."""

    moves: tuple[LegalMove, ...] = ()


@dataclass(frozen=True, slots=True)
class TurnVerdict(Verdict):
    """The table after the turn. Every part of it is None if the turn is illegal.

    `next_active` is also None once the game is over. `forced` has each seat's forced crosses.
    """

    sheets: tuple[Sheet, ...] | None = None
    scores: tuple[Score, ...] | None = None
    locked: tuple[str, ...] | None = None
    next_active: int | None = None
    game_over: bool | None = None
    ended_by: tuple[Ending, ...] | None = None
    places: tuple[int, ...] | None = None
    forced: tuple[tuple[Cross, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class TurnOptionsVerdict(Verdict):
    """What is open next in a turn, and the table so far. All is None if the turn is illegal.

    `white_options` has each seat's, and is also None once the white action is over. `penalty` says
    whether the active player takes one if nothing more is crossed. It is not yet on their sheet.
    """

    white_options: tuple[tuple[CrossOption, ...], ...] | None = None
    color_options: tuple[CrossOption, ...] | None = None
    penalty: bool | None = None
    sheets: tuple[Sheet, ...] | None = None
    scores: tuple[Score, ...] | None = None
    locked: tuple[str, ...] | None = None
    forced: tuple[tuple[Cross, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class MarkVerdict(Verdict):
    """A sheet after one mark. Every part of it is None if the sheet or the mark is illegal.

    For each row, `open` has the numbers that can be crossed next, and `lost` the free ones that
    were passed over or are in a locked row.
    """

    sheet: Sheet | None = None
    score: Score | None = None
    locked: tuple[str, ...] | None = None
    game_over: bool | None = None
    open: Mapping[str, tuple[int, ...]] | None = None
    lost: Mapping[str, tuple[int, ...]] | None = None
    forced: tuple[Cross, ...] | None = None


@dataclass(frozen=True, slots=True)
class GameVerdict(Verdict):
    """The table after `turns_played` turns: all of them, or those before the first illegal one."""

    sheets: tuple[Sheet, ...]
    scores: tuple[Score, ...]
    locked: tuple[str, ...]
    next_active: int | None
    game_over: bool
    ended_by: tuple[Ending, ...]
    places: tuple[int, ...]
    turns_played: int


@dataclass(frozen=True, slots=True)
class TableVerdict(Verdict):
    """The verdict on final sheets. `scores`, `places` and `proof_seats` are in their order.

    `places` is None if a sheet has no score. `ended_by` names only what surely ended the game.
    A table is `impossible` exactly when it has violations, and `possible` exactly when there is a
    `proof`: a legal game that ends in these sheets. `made_up_sheets` are the tallies, for which the
    proof makes up crosses that give their figures. Only an impossible table has `repairs`.
    """

    scores: tuple[Score | None, ...]
    places: tuple[int, ...] | None
    ended_by: tuple[Ending, ...]
    reachability: Reachability
    proof: Game | None
    proof_seats: tuple[int, ...] | None
    made_up_sheets: tuple[int, ...] = ()
    repairs: tuple[Repair, ...] = ()
