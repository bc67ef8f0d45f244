"""Final sheets that give only counts, points or a total: their score, and what they rule out."""

from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from qwixx.rules import reachable
from qwixx.rules.ending import ending_fault
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.marks import lone_lock, too_many_penalties
from qwixx.rules.reachable import Reading
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.scoring import score_counts, with_extras, with_free_penalties
from qwixx.rules.values import Evidence, Score, Tally


class TallyCheck(NamedTuple):
    """A tally's score and faults, with the `readings` of the legal sheets that have its figures.

    Pointers are relative to the sheet.
    """

    score: Score | None
    readings: frozenset[Reading]
    faults: list[Finding]


def read_tally(tally: Tally, layout: Layout, rules: RuleSet) -> TallyCheck:
    """Score and check a tally. It has a score if any sheet, legal or not, has its figures."""
    if tally.total is None:
        score, found, faults = _read_rows(tally, layout, rules)
    else:
        score, found, faults = _read_total(tally.total, tally.penalties, layout, rules)
    if tally.locks and found:
        found, faults = _read_locks(tally.locks, found, layout)
    if tally.penalties is not None and tally.penalties > layout.penalties_to_end:
        found, faults = frozenset(), [*faults, too_many_penalties(tally.penalties, layout)]
    return TallyCheck(score, found, list(faults))


@lru_cache(maxsize=256)  # a file has the same few totals thousands of times
def _read_total(total: int, penalties: int | None, layout: Layout, rules: RuleSet) -> TallyCheck:
    penalty_points = None if penalties is None else penalties * layout.penalty_points
    if penalties and reachable.frees_penalties(layout, None):
        penalty_points = None
    candidates = range(layout.penalties_to_end + 1) if penalties is None else [penalties]
    sums = reachable.scored_crosses(layout)
    scorable = any(
        total - rest in sums for n in candidates for rest in reachable.beside_rows(layout, n)
    )
    score = Score(None, penalty_points, total, "total") if scorable else None

    totals = reachable.totals(layout, rules)
    figure = total
    if penalties is not None and penalties > layout.penalties_to_end:
        # The penalties are a fault of their own, so what is left to judge is the crosses' points.
        figure, candidates = total - penalties * layout.penalty_points, [0]

    def fitting(figure: int) -> frozenset[Reading]:
        return frozenset(each for each in totals.get(figure, ()) if each.penalties in candidates)

    if found := fitting(figure):
        return TallyCheck(score, found, [])
    possible = [each + total - figure for each in totals if fitting(each)]
    return TallyCheck(score, found, [_impossible_total(total, possible, penalties)])


def _impossible_total(total: int, possible: list[int], penalties: int | None) -> Finding:
    lowest, highest, nearest = possible[0], possible[-1], _nearest(total, possible)
    facts = {"penalties": penalties, "lowest": lowest, "highest": highest, "nearest": nearest}
    return finding(Code.IMPOSSIBLE_SCORE, "/total", total=total, **facts)


def _nearest(figure: int, scale: Sequence[int]) -> list[int]:
    """The entries of a rising scale on either side of a figure that it lacks."""
    above = bisect(scale, figure)
    return list(scale[max(above - 1, 0) : above + 1])


def _read_locks(
    locks: Sequence[str], readings: frozenset[Reading], layout: Layout
) -> tuple[frozenset[Reading], list[Finding]]:
    """The readings that have every lock that is crossed on the paper, or why there is none."""
    if found := frozenset(each for each in readings if each.locked.issuperset(locks)):
        return found, []
    faults = [
        lone_lock(locks, layout.tracks[name])
        for name in dict.fromkeys(locks)
        if all(name not in each.locked for each in readings)
    ]
    names = list(layout.names(layout.flags(locks)))
    together = finding(Code.IMPOSSIBLE_ENDING, "/locks", locked=names, evidence="locks")
    return found, faults or [together]


def _read_rows(tally: Tally, layout: Layout, rules: RuleSet) -> TallyCheck:
    evidence: Evidence = "points" if tally.counts is None else "counts"
    given = tally.counts or tally.points or {}
    # What a row may show for 0, 1, 2, ... crosses.
    scale = layout.scoring if tally.counts is None else tuple(range(len(layout.scoring)))
    if faults := [
        _off_the_scale(evidence, row, figure, scale)
        for row, figure in given.items()
        if figure not in scale
    ]:
        return TallyCheck(None, frozenset(), faults)
    counts = {row.name: scale.index(given.get(row.name, 0)) for row in layout.colors}
    penalties = tally.penalties or 0
    found, faults = _read_counts(counts, penalties, f"/{evidence}", layout, rules)
    score = score_counts(layout, counts, penalties, evidence)
    if tally.free_penalties:
        score = with_free_penalties(score)
        if not reachable.frees_penalties(layout, score.rows):
            unearned = finding(Code.IMPOSSIBLE_SCORE, "/free_penalties", free_penalties=True)
            found, faults = frozenset(), [*faults, unearned]
    for mechanism in layout.hooks:
        for line, possible in mechanism.line_points(tally, score.rows).items():
            points = (tally.extras or {}).get(line, 0)
            score = with_extras(score, **{line: points})
            if points not in possible:
                found, faults = (
                    frozenset(),
                    [*faults, _off_the_line(line, points, possible, layout)],
                )
    return TallyCheck(score, found, faults)


def _off_the_line(line: str, points: int, possible: Collection[int], layout: Layout) -> Finding:
    label, nearest = dict(layout.printing.score_lines)[line], _nearest(points, sorted(possible))
    facts = {"line": line, "label": label, "points": points, "nearest": nearest}
    return finding(Code.IMPOSSIBLE_SCORE, f"/extras/{line}", **facts)


def _off_the_scale(evidence: Evidence, row: str, figure: int, scale: tuple[int, ...]) -> Finding:
    at = f"/{evidence}/{row}"
    if evidence == "counts":
        return finding(Code.IMPOSSIBLE_SCORE, at, row=row, crosses=figure, most=scale[-1])
    nearest = _nearest(figure, scale)
    return finding(Code.IMPOSSIBLE_SCORE, at, row=row, points=figure, nearest=nearest)


def _read_counts(
    counts: Mapping[str, int], penalties: int, at: str, layout: Layout, rules: RuleSet
) -> tuple[frozenset[Reading], list[Finding]]:
    groups = reachable.groups(layout)
    options = [group.ends_for(counts) for group in groups]
    if faults := [
        finding(Code.IMPOSSIBLE_SCORE, at, crosses={color: counts[color] for color in group.colors})
        for group, ends in zip(groups, options, strict=True)
        if not ends
    ]:
        return frozenset(), faults
    found = set()
    for parts in product(*options):
        ends = reachable.joined(parts)
        if fault := ending_fault(layout, rules, ends, penalties):
            faults.append(fault)
        else:
            found.add(reachable.reading(layout, ends, penalties))
    if found:
        return frozenset(found), []
    mildest = faults[0]
    return frozenset(), [finding(mildest.code, at, evidence=at[1:], **mildest.details)]
