"""Final sheets that give only counts, points or a total: their score, and what they rule out."""

from collections.abc import Mapping
from itertools import product

from qwixx.rules import reachable, wording
from qwixx.rules.ending import ending_fault
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.marks import read_sheet, too_many_penalties
from qwixx.rules.reachable import Reading
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.scoring import score_counts
from qwixx.rules.values import Evidence, FinalSheet, Score, Tally

__all__ = ["Reading", "read_tally", "readings"]


def readings(sheet: FinalSheet, layout: Layout, rules: RuleSet) -> frozenset[Reading]:
    """Each pair of locked rows and penalties that a legal sheet with this evidence can have.

    A row is certainly locked if it is in every reading. An illegal sheet has no reading.
    """
    if isinstance(sheet, Tally):
        return read_tally(sheet, layout, rules)[1]
    _, locked, faults = read_sheet(sheet, layout, rules)
    return frozenset(() if faults else [Reading(frozenset(layout.names(locked)), sheet.penalties)])


def read_tally(
    tally: Tally, layout: Layout, rules: RuleSet
) -> tuple[Score | None, frozenset[Reading], list[Finding]]:
    """A tally's score, readings and faults. Pointers start from the sheet."""
    if tally.total is None:
        score, found, faults = _read_rows(tally, layout, rules)
    else:
        score, found, faults = _read_total(tally.total, tally.penalties, layout, rules)
    if tally.penalties is not None and tally.penalties > layout.penalties_to_end:
        return score, frozenset(), [*faults, too_many_penalties(tally.penalties, layout)]
    return score, found, faults


def _read_total(
    total: int, penalties: int | None, layout: Layout, rules: RuleSet
) -> tuple[Score | None, frozenset[Reading], list[Finding]]:
    penalty_points = None if penalties is None else penalties * layout.penalty_points
    totals = reachable.totals(layout, rules)
    figure = total
    if penalties is not None and penalties > layout.penalties_to_end:
        # The penalties are a fault of their own, so what is left to judge is the crosses' points.
        figure, penalties = total - penalties * layout.penalty_points, 0

    def fitting(figure: int) -> frozenset[Reading]:
        found = totals.get(figure, ())
        return frozenset(each for each in found if penalties in (None, each.penalties))

    if found := fitting(figure):
        return Score(None, penalty_points, total, "total"), found, []
    possible = [each + total - figure for each in totals if fitting(each)]
    return None, found, [_impossible_total(total, possible, penalty_points is not None)]


def _impossible_total(total: int, possible: list[int], penalties_known: bool) -> Finding:
    lowest, highest = possible[0], possible[-1]
    if lowest < total < highest:
        below = max(each for each in possible if each < total)
        above = min(each for each in possible if each > total)
        reason = f"the nearest totals are {below} and {above}"
    else:
        reason = f"totals run from {lowest} to {highest}"
    sheet = "legal sheet with these penalties" if penalties_known else "legal sheet"
    message = f"No {sheet} totals {total}: {reason}."
    return finding(
        Code.IMPOSSIBLE_SCORE, "/total", message, total=total, lowest=lowest, highest=highest
    )


def _read_rows(
    tally: Tally, layout: Layout, rules: RuleSet
) -> tuple[Score | None, frozenset[Reading], list[Finding]]:
    evidence: Evidence = "points" if tally.counts is None else "counts"
    given = tally.counts or tally.points or {}
    # What a row may show for 0, 1, 2, ... crosses.
    scale = layout.scoring if tally.counts is None else tuple(range(len(layout.scoring)))
    if faults := [
        _off_the_scale(evidence, row, figure, scale)
        for row, figure in given.items()
        if figure not in scale
    ]:
        return None, frozenset(), faults
    counts = {row.name: scale.index(given.get(row.name, 0)) for row in layout.colors}
    penalties = tally.penalties or 0
    found, faults = _read_counts(counts, penalties, f"/{evidence}", layout, rules)
    return score_counts(layout, counts, penalties, evidence), found, faults


def _off_the_scale(evidence: Evidence, row: str, figure: int, scale: tuple[int, ...]) -> Finding:
    at = f"/{evidence}/{row}"
    if evidence == "counts":
        message = f"{row.capitalize()} cannot have {figure} crosses: it holds 0 to {scale[-1]}."
        return finding(Code.IMPOSSIBLE_SCORE, at, message, row=row, crosses=figure, most=scale[-1])
    nearest = [each for each in scale if each < figure][-1:]
    nearest += [each for each in scale if each > figure][:1]
    message = (
        f"{row.capitalize()} cannot score {figure}: no number of crosses is worth that. "
        f"The nearest on the scoring table is {wording.listed(nearest, 'or')}."
    )
    return finding(Code.IMPOSSIBLE_SCORE, at, message, row=row, points=figure, nearest=nearest)


def _read_counts(
    counts: Mapping[str, int], penalties: int, at: str, layout: Layout, rules: RuleSet
) -> tuple[frozenset[Reading], list[Finding]]:
    groups = reachable.groups(layout)
    options = [group.ends_for(counts) for group in groups]
    if faults := [
        _apart(at, {color: counts[color] for color in group.colors})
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
    message = f"These {at[1:]} can only be made with locks. {mildest.message}"
    return frozenset(), [mildest._replace(message=message, pointer=at)]


def _apart(at: str, counts: Mapping[str, int]) -> Finding:
    said = wording.listed(f"{wording.crosses(count)} in {row}" for row, count in counts.items())
    message = f"No sheet has {said}: a bonus cross counts for each row beside it."
    return finding(Code.IMPOSSIBLE_SCORE, at, message, crosses=dict(counts))
