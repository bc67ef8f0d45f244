"""Who goes on to the next stage, and where they sit."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from qwixx.competition.event import Event
from qwixx.competition.ranking import standings
from qwixx.competition.tables import MIN_SEATS, USUAL_SEATS, Seating, table_sizes


class CutOutcome(NamedTuple):
    """Who makes a cut. `players` are through, best first.

    Those in `tie` are level across the line, and need a roll-off within `stage` for the places
    that remain.
    """

    players: tuple[str, ...]
    tie: tuple[str, ...]
    stage: int


def cut(
    event: Event, size: int, *, withdrawn: Collection[str] = (), after_round: int | None = None
) -> CutOutcome:
    """Select the top `size` of the latest stage, or all who are left in it if they are fewer.

    To see who would make an earlier cut now, pass the round before that cut as `after_round`.
    """
    if size < MIN_SEATS:
        raise ValueError(f"A cut must keep at least {MIN_SEATS} players, not {size}.")
    eligible = replace(event, disqualified={*event.disqualified, *withdrawn})
    rows = standings(eligible, after_round=after_round)
    stage = max((row.stage for row in rows), default=0)
    ranked = [row for row in rows if row.rank is not None and row.stage == stage]
    tie: tuple[str, ...] = ()
    if len(ranked) > size and ranked[size - 1].rank == ranked[size].rank:
        tie = tuple(row.player for row in ranked if row.rank == ranked[size].rank)
    return CutOutcome(
        tuple(row.player for row in ranked[:size] if row.player not in tie), tie, stage
    )


def snake(seeds: Sequence[str], table_size: int = USUAL_SEATS) -> Seating:
    """Deal the seeds across the tables and back: eight make 1-4-5-8 and 2-3-6-7."""
    sizes = table_sizes(len(seeds), table_size)
    tables: list[list[str]] = [[] for _ in sizes]
    there_and_back = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for player in seeds:
        table = next(table for table in there_and_back if len(tables[table]) < sizes[table])
        tables[table].append(player)
    return tuple(map(tuple, tables))
