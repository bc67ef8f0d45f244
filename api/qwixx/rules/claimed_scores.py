"""Checks a player's own arithmetic, and finds the mistakes that would explain a wrong figure."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.scoring import row_score
from qwixx.rules.sentences.claims import MISTAKES
from qwixx.rules.values import Score

_RANK = {kind: rank for rank, kind in enumerate(MISTAKES)}


class Mistake(NamedTuple):
    """A mistake, and how far it would put the player's figure out."""

    kind: str
    row: str | None
    error: int


def claim_warnings(
    claimed: Mapping[str, int],
    score: Score,
    crosses: Mapping[str, int],
    locked: Collection[str],
    layout: Layout,
) -> list[Finding]:
    """One warning for each wrong figure. Pointers start from the sheet.

    `crosses` are each color's before any cap, and `locked` the rows that are or may be locked. A
    total that only carries forward the wrong figures above it is not a mistake of its own.
    """
    warnings = []
    written: dict[str, int] = {}  # The parts as the player would have added them up.
    carried = score.total  # The total that those parts lead to.
    unwritten: list[
        Mistake
    ] = []  # What may have gone wrong in a part that the player did not write.
    for field, computed, mistakes in _parts(score, crosses, locked, layout):
        if field not in claimed:
            written[field] = computed
            unwritten += mistakes
            continue
        # The pad prints the minus sign, so players write penalty points with or without one.
        figure = -abs(claimed[field]) if field == "penalty_points" else claimed[field]
        written[field] = figure
        carried += figure - computed
        if figure != computed:
            fitting = _fitting(mistakes, figure, computed)
            warnings.append(_warning(field, claimed[field], computed, fitting, layout))
    total = claimed.get("total", score.total)
    if total not in (score.total, carried):
        fitting = _fitting(unwritten + _total_mistakes(unwritten, written), total, carried)
        warnings.append(_warning("total", total, score.total, fitting, layout))
    return warnings


def _parts(
    score: Score, crosses: Mapping[str, int], locked: Collection[str], layout: Layout
) -> Iterator[tuple[str, int, list[Mistake]]]:
    """Each known figure that goes into the total, and what can go wrong with it."""
    for row, (_, points) in (score.rows or {}).items():
        yield row, points, list(_row_mistakes(row, crosses[row], row in locked, layout))
    for line, points in (score.extras or {}).items():
        yield line, points, [Mistake("row_left_out", line, -points)]
    if score.penalty_points is not None:
        mistakes = [Mistake("one_penalty_more", None, layout.penalty_points)]
        if score.penalty_points:
            mistakes.append(Mistake("penalties_forgotten", None, -score.penalty_points))
        if score.penalty_points < layout.penalty_points:
            mistakes.append(Mistake("one_penalty_fewer", None, -layout.penalty_points))
        yield "penalty_points", score.penalty_points, mistakes


def _row_mistakes(row: str, crosses: int, locked: bool, layout: Layout) -> Iterator[Mistake]:
    scored, points = row_score(layout, crosses)
    fewer = row_score(layout, max(crosses - 1, 0)).points
    more = row_score(layout, crosses + 1).points
    if locked:
        yield Mistake("lock_not_counted", row, fewer - points)
    yield Mistake("one_cross_fewer", row, fewer - points)
    yield Mistake("one_cross_more", row, more - points)
    yield Mistake("row_left_out", row, -points)
    yield Mistake("crosses_as_points", row, scored - points)
    yield from (Mistake("wrong_table_entry", row, entry - points) for entry in layout.scoring[1:])


def _total_mistakes(unwritten: list[Mistake], written: Mapping[str, int]) -> list[Mistake]:
    """What can go wrong in the adding up itself, even if every part is written down rightly."""
    rows = dict(written)
    penalty_points = rows.pop("penalty_points", 0)
    mistakes = [Mistake("row_left_out", row, -points) for row, points in rows.items()]
    mistakes.append(Mistake("penalties_forgotten", None, -penalty_points))
    mistakes.append(Mistake("penalties_added", None, -2 * penalty_points))
    locks = [
        mistake.error
        for mistake in unwritten
        if mistake.kind == "lock_not_counted" and mistake.error
    ]
    if len(locks) > 1:
        mistakes.append(Mistake("locks_not_counted", None, sum(locks)))
    return mistakes


def _fitting(mistakes: list[Mistake], figure: int, expected: int) -> list[Mistake]:
    """The mistakes that give exactly this figure, simplest first, and only one for each row."""
    error = figure - expected
    if _digits_swapped(figure, expected):
        mistakes = [*mistakes, Mistake("digits_swapped", None, error)]
    simplest: dict[str, Mistake] = {}
    for mistake in sorted(mistakes, key=lambda mistake: _RANK[mistake.kind]):
        if mistake.error == error:
            simplest.setdefault(mistake.row or mistake.kind, mistake)
    return list(simplest.values())


def _digits_swapped(figure: int, expected: int) -> bool:
    digits = str(expected)
    return any(
        str(figure) == digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]
        for at in range(len(digits) - 1)
    )


def _warning(
    field: str, claimed: int, computed: int, mistakes: list[Mistake], layout: Layout
) -> Finding:
    label = dict(layout.printing.score_lines).get(field)
    return finding(
        Code.CLAIMED_SCORE_MISMATCH,
        f"/claimed/{field}",
        field=field,
        claimed=claimed,
        computed=computed,
        explanations=[{"slip": mistake.kind, "row": mistake.row} for mistake in mistakes],
        **({"label": label} if label else {}),
    )
