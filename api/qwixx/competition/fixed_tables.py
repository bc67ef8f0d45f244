"""Keeping players who cannot move at their tables, whichever method made the seating."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from qwixx.competition.seating import Aversions
from qwixx.competition.tables import Seating


def at_fixed_tables(
    seating: Seating,
    fixed: Mapping[str, int],
    *,
    ranked: Sequence[str] = (),
    aversions: Aversions | None = None,
) -> Seating:
    """Bring each player in `fixed` to the table of that number, if it exists and has room.

    Whole tables change numbers where that is enough, so that the same people meet. Otherwise the
    player swaps with whoever makes for the fewest `aversions`, and then is nearest in `ranked`.
    """
    wanted = {p: fixed[p] - 1 for p in chain(*seating) if 0 < fixed.get(p, 0) <= len(seating)}
    if not wanted:
        return seating
    tables = _renumbered(seating, wanted)
    table_of = {player: table for table in tables for player in table}
    rank = defaultdict(int, {player: index for index, player in enumerate(ranked)})
    avoid = aversions or Aversions()
    for player, index in wanted.items():
        here, there = table_of[player], tables[index]
        movable = [other for other in there if wanted.get(other) != index]
        if here is there or not movable:
            continue
        costs = {
            other: (avoid.of_swap(player, here, other, there), abs(rank[player] - rank[other]))
            for other in movable
        }
        other = min(costs, key=costs.__getitem__)
        here[here.index(player)], there[there.index(other)] = other, player
        table_of[player], table_of[other] = there, here
    return tuple(map(tuple, tables))


def _renumbered(seating: Seating, wanted: Mapping[str, int]) -> list[list[str]]:
    """Give each wanted index to the table that has most of its players. The rest change least."""
    claims = Counter(
        (wanted[player], at)
        for at, table in enumerate(seating)
        for player in table
        if player in wanted
    )
    # More players may be fixed at a table than a short one seats.
    needed = Counter(wanted.values())
    largest = max(map(len, seating))
    origins = list(range(len(seating)))
    settled: dict[int, int] = {}
    for index, origin in sorted(claims, key=lambda claim: (-claims[claim], claim[0] != claim[1])):
        has_room = len(seating[origin]) >= min(needed[index], largest)
        if has_room and index not in settled and origin not in settled.values():
            settled[index] = origin
    for index in [index for index in needed if index not in settled]:
        free = (origin for origin in origins if origin not in settled.values())
        settled[index] = max(free, key=lambda origin: (len(seating[origin]), origin == index))
    for index, origin in settled.items():
        now_at = origins.index(origin)
        origins[index], origins[now_at] = origin, origins[index]
    return [list(seating[origin]) for origin in origins]
