"""From crosses to points, and from totals to places."""

from collections.abc import Mapping, Sequence

from qwixx.rules.layout import Layout
from qwixx.rules.rows import Marks
from qwixx.rules.values import Evidence, RowScore, Score, ScoreWithExtras


def count_crosses(layout: Layout, marks: Marks) -> dict[str, int]:
    """Each color's crosses, with its lock and all that mechanisms add, before any cap."""
    counts = {}
    for row in layout.colors:
        crossed = marks[row.index]
        counts[row.name] = crossed.bit_count() + (1 if crossed & row.lock_bits else 0)
    for mechanism in layout.hooks:
        mechanism.add_crosses(marks, counts)
    return counts


def row_score(layout: Layout, crosses: int) -> RowScore:
    scores = layout.row_scores
    return scores[crosses] if crosses < len(scores) else scores[-1]


def score_counts(
    layout: Layout, counts: Mapping[str, int], penalties: int, evidence: Evidence
) -> Score:
    total = penalty_points = penalties * layout.penalty_points
    rows = {}
    for name, crosses in counts.items():
        rows[name] = score = row_score(layout, crosses)
        total += score.points
    return Score(rows, penalty_points, total, evidence)


def score_marks(layout: Layout, marks: Marks, penalties: int, evidence: Evidence = "rows") -> Score:
    score = score_counts(layout, count_crosses(layout, marks), penalties, evidence)
    for mechanism in layout.hooks:
        score = mechanism.score(marks, score)
    return score


def with_extras(score: Score, **lines: int) -> Score:
    """Add score lines to a score."""
    extras = {**(score.extras or {}), **lines}
    total = score.total + sum(lines.values())
    return ScoreWithExtras(score.rows, score.penalty_points, total, score.evidence, extras)


def with_free_penalties(score: Score) -> Score:
    return score._replace(penalty_points=0, total=score.total - (score.penalty_points or 0))


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each total's place, highest first. Equal totals share one, as in 1, 1, 3, 4."""
    ranking = sorted(totals, reverse=True)
    return tuple(ranking.index(total) + 1 for total in totals)
