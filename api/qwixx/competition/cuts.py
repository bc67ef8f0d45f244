"""Who goes on to the next stage, and where they sit."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import NamedTuple

from qwixx.competition.event import Event
from qwixx.competition.games import Result
from qwixx.competition.ranking import standings
from qwixx.competition.tables import MIN_SEATS, USUAL_SEATS, Seating, table_sizes


class CutOutcome(NamedTuple):
    """Who makes a cut. `players` are through, best first.

    Those in `tie` are level across the line, and need a roll-off within `stage` for the places
    that remain. `tables_won` counts the tables that have a winner to send.
    """

    players: tuple[str, ...]
    tie: tuple[str, ...]
    stage: int
    tables_won: int = 0


# A player's claim to a place in a cut. Within one claim, the standings decide.
_WON_TABLE, _SHARED_WIN, _STANDING = range(3)


def cut(
    event: Event,
    size: int | None,
    *,
    withdrawn: Collection[str] = (),
    after_round: int | None = None,
    winners_of: int | None = None,
) -> CutOutcome:
    """Select the top `size` of the latest stage, or all who are left in it if they are fewer.

    With `winners_of`, each table of that round first sends its winner, then come those who shared
    a win but stand lower, and then the rest. A `size` of None takes the winners alone.

    To see who would make an earlier cut now, pass the round before that cut as `after_round`.
    """
    if size is not None and size < MIN_SEATS:
        raise ValueError(f"A cut must keep at least {MIN_SEATS} players, not {size}.")
    out = {*event.disqualified, *withdrawn}
    eligible = replace(event, disqualified=out, disqualified_in={}, joined_in={})
    rows = standings(eligible, after_round=after_round)
    stage = max((row.stage for row in rows), default=0)
    ranks = {row.player: row.rank for row in rows if row.rank is not None and row.stage == stage}
    tables = _winners(event.games.between(winners_of, winners_of + 1) if winners_of else (), ranks)
    claims = dict.fromkeys(ranks, _STANDING)
    for best, *others in tables:
        claims |= {best: _WON_TABLE} | dict.fromkeys(others, _SHARED_WIN)
    size = sum(map(len, tables)) if size is None else size
    order = sorted(ranks, key=claims.__getitem__)
    through = set(order[:size])
    missed = {(claims[player], ranks[player]) for player in order[size:]}
    split = [ranks[player] for player in through if (claims[player], ranks[player]) in missed]
    split += [
        ranks[one]
        for table in tables
        for one, other in product(through.intersection(table), set(table) - through)
        if ranks[one] == ranks[other]
    ]
    first_split = min(split, default=None)
    tie = tuple(player for player, rank in ranks.items() if rank == first_split)
    seeds = sorted(order[:size], key=lambda player: (claims[player] == _STANDING, ranks[player]))
    return CutOutcome(tuple(p for p in seeds if ranks[p] != first_split), tie, stage, len(tables))


def _winners(results: Iterable[Result], ranks: Mapping[str, int]) -> list[list[str]]:
    """List the best placed of each table among those who can go on, in the standings' order."""
    tables = []
    for result in results:
        if seats := [seat for seat in result.seats if seat.player in ranks]:
            best = min(seat.place for seat in seats)
            winners = [seat.player for seat in seats if seat.place == best]
            tables.append(sorted(winners, key=ranks.__getitem__))
    return tables


def snake(seeds: Sequence[str], table_size: int = USUAL_SEATS) -> Seating:
    """Deal the seeds across the tables and back: eight make 1-4-5-8 and 2-3-6-7."""
    sizes = table_sizes(len(seeds), table_size)
    tables: list[list[str]] = [[] for _ in sizes]
    there_and_back = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for player in seeds:
        table = next(table for table in there_and_back if len(tables[table]) < sizes[table])
        tables[table].append(player)
    return tuple(map(tuple, tables))
