"""Where two accounts of one table contradict each other.

They are compared player by player, on what both of them state. So one typist's crosses agree with
another's totals if the totals are equal, and the order of the sheets does not matter.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from qwixx.tournaments.results.evidence import JudgedEvidence
from qwixx.tournaments.results.model import Json, ResultVersion


class _Fact(NamedTuple):
    subject: str
    row: str | None
    stored: Any
    posted: Any


def between(
    stored: ResultVersion,
    stored_ids: Sequence[str],
    posted: JudgedEvidence,
    posted_ids: Sequence[str | None],
    ended_early: bool,
) -> list[Json]:
    found = []
    if set(stored_ids) != set(posted_ids):
        pointer = "/game" if posted.game else "/sheets"
        found.append(_difference(pointer, None, _Fact("players", None, stored_ids, posted_ids)))
    for seat, player_id in enumerate(posted_ids):
        if player_id is not None and player_id in stored_ids:
            was = stored_ids.index(player_id)
            facts = _facts(
                (stored.sheets[was], stored.verdict["scores"][was]),
                (posted.sheets[seat], posted.verdict["scores"][seat]),
            )
            for fact in facts:
                if fact.stored != fact.posted:
                    pointer = "/game" if posted.game else _pointer(seat, posted.sheets[seat], fact)
                    found.append(_difference(pointer, player_id, fact))
    if stored.ended_early != ended_early:
        fact = _Fact("ended_early", None, stored.ended_early, ended_early)
        found.append(_difference("/ended_early", None, fact))
    if not found and stored.game and posted.game and stored.game["turns"] != posted.game["turns"]:
        found.append(_difference("/game/turns", None, _Fact("game", None, None, None)))
    return found


def _facts(stored: tuple[Json, Json], posted: tuple[Json, Json]) -> Iterator[_Fact]:
    (sheet, score), (other, other_score) = stored, posted
    if "rows" in sheet and "rows" in other:
        for row, numbers in sheet["rows"].items():
            yield _Fact("row", row, numbers, other["rows"][row])
    elif score["rows"] and other_score["rows"]:
        for row, scored in score["rows"].items():
            yield _Fact("crosses", row, scored["crosses"], other_score["rows"][row]["crosses"])
    else:
        yield _Fact("total", None, score["total"], other_score["total"])
    for subject in ("penalties", "lucky_numbers"):
        if sheet.get(subject) is not None and other.get(subject) is not None:
            yield _Fact(subject, None, sheet[subject], other[subject])


def _pointer(seat: int, sheet: Json, fact: _Fact) -> str:
    subject, row, *_ = fact
    if row:
        evidence = next(name for name in ("rows", "counts", "points") if name in sheet)
        return f"/sheets/{seat}/{evidence}/{row}"
    return f"/sheets/{seat}/{subject}" if subject in sheet else f"/sheets/{seat}"


def _difference(pointer: str, player_id: str | None, fact: _Fact) -> Json:
    return {"pointer": pointer, "player_id": player_id, **fact._asdict()}
