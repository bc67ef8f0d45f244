"""Where two accounts of one table contradict each other.

They are compared player by player, on what both of them state. So one typist's crosses agree with
another's totals if the totals are equal, and the order of the sheets does not matter.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx.problems import FieldPath
from qwixx.rules import FinalSheet, Score, Sheet
from qwixx.rules.layout_fields import ON_A_SHEET
from qwixx.tournaments.results.model import Difference, JudgedEvidence, ResultContent, TableEvidence


class _Fact(NamedTuple):
    subject: str
    row: str | None
    stored: object
    posted: object


def between(
    stored: ResultContent,
    stored_ids: Sequence[str],
    posted: JudgedEvidence,
    posted_ids: Sequence[str | None],
) -> list[Difference]:
    old, new = stored.evidence, posted.evidence
    found = []
    if set(stored_ids) != set(posted_ids):
        field = ("game" if new.game else "sheets",)
        found.append(Difference(field, None, "players", None, stored_ids, posted_ids))
    for seat, player_id in enumerate(posted_ids):
        if player_id is not None and player_id in stored_ids:
            was = stored_ids.index(player_id)
            facts = _facts(
                (old.sheets[was], stored.verdict.scores[was]),
                (new.sheets[seat], posted.verdict.scores[seat]),
            )
            found += [
                Difference(_field(new, seat, fact), player_id, *fact)
                for fact in facts
                if fact.stored != fact.posted
            ]
    if old.ended_early != new.ended_early:
        fact = _Fact("ended_early", None, old.ended_early, new.ended_early)
        found.append(Difference(("ended_early",), None, *fact))
    if not found and old.game and new.game and old.game.turns != new.game.turns:
        found.append(Difference(("game", "turns"), None, "game", None, None, None))
    return found


def _facts(stored: tuple[FinalSheet, Score], posted: tuple[FinalSheet, Score]) -> Iterator[_Fact]:
    """List what both accounts state about one player's sheet."""
    (sheet, score), (other, other_score) = stored, posted
    if isinstance(sheet, Sheet) and isinstance(other, Sheet):
        for row, numbers in sheet.rows.items():
            yield _Fact("row", row, numbers, other.rows[row])
    elif score.rows and other_score.rows:
        for row, scored in score.rows.items():
            yield _Fact("crosses", row, scored.crosses, other_score.rows[row].crosses)
        for line, points in (score.extras or {}).items():
            yield _Fact("extras", line, points, (other_score.extras or {}).get(line))
        if sheet.penalties and other.penalties:
            free = not score.penalty_points, not other_score.penalty_points
            yield _Fact("free_penalties", None, *free)
    else:
        yield _Fact("total", None, score.total, other_score.total)
    if sheet.penalties is not None and other.penalties is not None:
        yield _Fact("penalties", None, sheet.penalties, other.penalties)
    yield from _layout_facts(sheet, other)


def _layout_facts(sheet: FinalSheet, other: FinalSheet) -> Iterator[_Fact]:
    """Compare the fields that only some layouts have. An empty row of crosses is stated too."""
    for name in ON_A_SHEET:
        stored, posted = getattr(sheet, name, None), getattr(other, name, None)
        if isinstance(stored, Mapping) and isinstance(posted, Mapping):
            for row, numbers in stored.items():
                yield _Fact(name, row, numbers, posted.get(row, ()))
        elif stored and posted:
            yield _Fact(name, None, stored, posted)


def _field(posted: TableEvidence, seat: int, fact: _Fact) -> FieldPath:
    """Locate a fact in the posted result, as closely as its kind of evidence allows."""
    if posted.game:
        return ("game",)
    given = [name for name, value in posted.sheets[seat]._asdict().items() if value is not None]
    if fact.row and fact.subject in given:
        return ("sheets", seat, fact.subject, fact.row)
    if fact.row and fact.subject in ("row", "crosses"):
        by_row = next(name for name in given if name in ("rows", "counts", "points"))
        return ("sheets", seat, by_row, fact.row)
    return ("sheets", seat, fact.subject) if fact.subject in given else ("sheets", seat)
