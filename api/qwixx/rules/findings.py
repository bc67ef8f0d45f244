"""Findings and their codes, and the error for input that cannot be judged at all."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from qwixx.rules import sentences
from qwixx.rules.sentences.words import Translatable


class Code(StrEnum):
    """The stable name of each kind of finding, with an `explanation` of one sentence."""

    explanation: str

    def __new__(cls, value: str, explanation: str = "") -> Self:
        code = str.__new__(cls, value)
        code._value_ = value
        code.explanation = explanation
        return code

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def is_warning(self) -> bool:
        """Whether a verdict with this finding can still be valid."""
        return self in _WARNINGS

    NUMBER_NOT_IN_ROW = "number_not_in_row", "The row has no cell with this number."
    DUPLICATE_CROSS = "duplicate_cross", "A sheet lists the same number twice in one row."
    LOCK_TOO_EARLY = "lock_too_early", "A locking number is crossed with too few crosses before it."
    LOCK_WITHOUT_LAST_NUMBER = (
        "lock_without_last_number",
        "A lock symbol is crossed, but the number that locks the row is not.",
    )
    TOO_MANY_PENALTIES = "too_many_penalties", "A sheet has more penalties than end the game."
    IMPOSSIBLE_SCORE = "impossible_score", "No legal sheet has these counts, points or this total."
    IMPOSSIBLE_ENDING = (
        "impossible_ending",
        "The game would have ended before all of these locks and penalties could happen.",
    )
    BONUS_WITHOUT_NEIGHBOR = (
        "bonus_without_neighbor",
        "A bonus cell is crossed, but its number is not crossed in a row beside it.",
    )
    CROSS_AFTER_LOCK = "cross_after_lock", "A row has a cross beyond the number that locked it."
    HALF_A_PAIR = "half_a_pair", "One of two chained cells is crossed without the other."
    ILLEGAL_DOUBLE = (
        "illegal_double",
        "A second cross has no box or no first cross, or is listed twice.",
    )
    IMPOSSIBLE_BAR = "impossible_bar", "The bar's used fields do not fit the crossed boxes."

    IMPOSSIBLE_DIE = "impossible_die", "A die shows a number that it does not have."
    MISSING_DIE = "missing_die", "The color action needs a die that the roll leaves out."
    DIE_REMOVED = "die_removed", "The color action needs a die that a lock has taken out of play."
    WRONG_WHITE_SUM = "wrong_white_sum", "The white action's number is not the white dice's sum."
    WRONG_COLOR_SUM = (
        "wrong_color_sum",
        "The color action's number is not one white die plus the cell's colored die.",
    )
    NOT_ACTIVE_PLAYER = "not_active_player", "A player who did not roll takes a color action."
    ALREADY_CROSSED = "already_crossed", "The number is already crossed in this row."
    NOT_LEFT_TO_RIGHT = "not_left_to_right", "The row already has a cross further right."
    ROW_LOCKED = "row_locked", "The row was locked before this action."
    COLOR_BEFORE_WHITE = (
        "color_before_white",
        "The color action comes first, which the official rules do not allow.",
    )
    ILLEGAL_SWAP = "illegal_swap", "A swap field is not free, or does not give this cross."
    WRONG_FORCED_ROW = (
        "wrong_forced_row",
        "The row chosen for forced crosses is not one that they can go in.",
    )
    GAME_OVER = "game_over", "The game had ended before this turn or action."

    WRONG_FIRST_PLAYER = (
        "wrong_first_player",
        "The opening rolls do not end at their first 6, or another player rolled it.",
    )
    SHEET_MISMATCH = "sheet_mismatch", "A final sheet differs from the one that the log leads to."
    GAME_NOT_FINISHED = (
        "game_not_finished",
        "Too few rows are locked, and nobody has enough penalties, for the game to have ended.",
    )
    NO_LEGAL_GAME = "no_legal_game", "No legal game ends in all of these sheets together."

    CLAIMED_SCORE_MISMATCH = (
        "claimed_score_mismatch",
        "The player's own arithmetic differs from the computed score, which stands.",
    )
    NOT_OFFICIAL = (
        "not_official",
        "The turn is legal here, but would be illegal or end differently under the official rules.",
    )
    PREVENTS_STATED_LOCK = (
        "prevents_stated_lock",
        "The move closes a row before the white action, in which another is said to lock it.",
    )
    PERHAPS_HALF_A_PAIR = (
        "perhaps_half_a_pair",
        "One of two cells is crossed alone, on a sheet whose chains are not known for certain.",
    )
    FORCED_ROW_ASSUMED = (
        "forced_row_assumed",
        "Forced crosses could go in several rows and none was chosen, so they went in the first.",
    )
    BAR_ASSUMED = (
        "bar_assumed",
        "The sheet gives no bar, and a lock may have made a field void. None is taken to be.",
    )
    FORCED_CROSS_MISSING = (
        "forced_cross_missing",
        "A row of a final sheet seems to lack a cross that the sheet's other crosses forced.",
    )


_ASSUMPTIONS = {Code.FORCED_ROW_ASSUMED, Code.BAR_ASSUMED}
_WARNINGS = {
    Code.CLAIMED_SCORE_MISMATCH,
    Code.NOT_OFFICIAL,
    Code.PREVENTS_STATED_LOCK,
    Code.PERHAPS_HALF_A_PAIR,
    Code.FORCED_CROSS_MISSING,
    *_ASSUMPTIONS,
}


class Finding(NamedTuple):
    """One violation or warning.

    `message` is in English, for the players, and never holds a name. `pointer` (RFC 6901) leads to
    the cause in the request. `details` has the message's facts as JSON values.
    """

    code: Code
    message: str
    pointer: str
    details: Mapping[str, Any]


def finding(code: Code, pointer: str, /, **details: object) -> Finding:
    return Finding(code, sentences.word(code, details), pointer, details)


def placed(findings: Iterable[Finding], pointer: str, /, **place: int) -> list[Finding]:
    """Move findings to their part of a request, which `place` names as a sheet, turn or seat."""
    return [
        Finding(code, sentences.with_place(message, place), pointer + at, {**place, **details})
        for code, message, at, details in findings
    ]


def split_findings(
    findings: Iterable[Finding], *, of_turn: bool = False
) -> tuple[list[Finding], list[Finding]]:
    """Part findings into violations and warnings, each in their order.

    Of an illegal turn's warnings only the assumptions are kept, as these may explain a violation.
    """
    violations: list[Finding] = []
    warnings: list[Finding] = []
    for each in findings:
        (warnings if each.code.is_warning else violations).append(each)
    if of_turn and violations:
        return violations, [each for each in warnings if each.code in _ASSUMPTIONS]
    return violations, warnings


class Flaw(NamedTuple):
    """One place where the input has the wrong shape."""

    pointer: str
    detail: str


def flaw(pointer: str, marked: str, /, **values: object) -> Flaw:
    """Make a flaw from a message that `gettext_noop` marked, which can then be translated."""
    return Flaw(pointer, Translatable.of(marked, **values))


class MalformedError(ValueError):
    """The input cannot be judged, such as a row that the layout lacks. `errors` lists each flaw."""

    def __init__(self, errors: Sequence[Flaw]) -> None:
        self.errors = tuple(errors)
        super().__init__(self.errors)

    def __str__(self) -> str:
        return " ".join(f"{pointer}: {detail}" for pointer, detail in self.errors)
