"""Seating by standing that moves players a little, so that fewer of them meet again."""

from collections.abc import Collection, Sequence
from math import exp
from random import Random

from qwixx.competition.first_seats import share_first_seats
from qwixx.competition.seating import Aversions, Pair
from qwixx.competition.tables import USUAL_SEATS, Seating, fill_tables

# How many tables from the one that their rank gives them a player may sit.
REACH = 2
# Moving two neighbors in rank by one table costs about 1, and a repeat costs this much.
REPEAT = 4
STEPS_PER_PLAYER = 1_000
MAX_STEPS = 300_000
FIRST_TEMPERATURE = 2.0


def seat_near_standing(
    ranked: Sequence[str],
    table_size: int = USUAL_SEATS,
    past: Sequence[Seating] = (),
    keep_apart: Collection[Pair] = (),
) -> Seating:
    """Seat by standing, then trade distance from one's rank against repeats, by annealing.

    Nobody sits more than `REACH` tables away, and nobody moves unless that lowers the cost.
    The same arguments give the same seating.
    """
    best = start = fill_tables(ranked, table_size)
    aversions = Aversions(past, keep_apart)
    rank = {player: index for index, player in enumerate(ranked)}
    if any(aversions.at(player, table) for table in start for player in table):
        best = _annealed(start, rank, aversions)
    in_order = tuple(tuple(sorted(table, key=rank.__getitem__)) for table in best)
    return share_first_seats([in_order], past)[0]


def _annealed(start: Seating, rank: dict[str, int], aversions: Aversions) -> Seating:
    tables = [list(table) for table in start]
    home = {player: index for index, table in enumerate(start) for player in table}
    middles = [(rank[table[0]] + rank[table[-1]]) / 2 for table in start]
    scale = 2 / len(start[0]) ** 2
    steps = min(STEPS_PER_PLAYER * len(rank), MAX_STEPS)
    random = Random(0).random
    cost = least = 0.0
    since_best: list[tuple[int, int, int, int]] = []

    def swap(here: int, i: int, there: int, j: int) -> None:
        tables[here][i], tables[there][j] = tables[there][j], tables[here][i]

    for step in range(steps):
        here = int(random() * len(tables))
        there = here + 1 + int(random() * REACH)
        if there >= len(tables):
            continue
        i, j = int(random() * len(tables[here])), int(random() * len(tables[there]))
        down, up = tables[here][i], tables[there][j]
        if there - home[down] > REACH or home[up] - here > REACH:
            continue
        # The change in the squared distances of both from the middle of their table.
        change = scale * (middles[there] - middles[here]) * (rank[up] - rank[down])
        change += REPEAT * aversions.of_swap(down, tables[here], up, tables[there])
        if change <= 0 or random() < exp(-change / (FIRST_TEMPERATURE * (1 - step / steps) ** 2)):
            swap(here, i, there, j)
            since_best.append((here, i, there, j))
            cost += change
            if cost < least:
                least, since_best = cost, []
    for move in reversed(since_best):
        swap(*move)
    return tuple(map(tuple, tables))
