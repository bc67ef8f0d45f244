"""Schedules without a repeat, made by turning one well-chosen round.

The players stand in rings of equal length, with any left over standing still, and every round
moves the rings on by one step. Pairs that turn into each other form an orbit. If the first round
uses no orbit twice, no two players meet twice in a full turn. Looking for that single round is a
far smaller problem than looking for all of them, and it solves fields too tight for local search.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

Round = list[list[int]]

STEPS_PER_ATTEMPT = 50_000
ATTEMPTS_PER_RING = 24
RINGS_TRIED = 3
# The one orbit that no table may use: pairs that come round again before the turn is complete.
BANNED = 1


def rotated_rounds(players: int, sizes: tuple[int, ...], rounds: int) -> list[Round] | None:
    """Rounds for players 0, 1, 2... at tables of these sizes, or None if the search finds none."""
    size, seats = sizes[0], sizes[0] * len(sizes)
    # Empty chairs take part as players, so that nobody sits beside the same one twice.
    empty_chairs = range(players, seats)
    if len(empty_chairs) >= size:
        return None
    most_rounds = (seats - 1) // (size - 1)
    rings = [ring for ring in range(rounds, most_rounds + 1) if _is_possible(seats, size, ring)]
    for ring in rings[:RINGS_TRIED]:
        if first := _FirstRound(seats, size, ring, empty_chairs).find():
            turned = (
                [[_turn(seat, step, seats, ring) for seat in table] for table in first]
                for step in range(rounds)
            )
            return [[[p for p in table if p < players] for table in tables] for tables in turned]
    return None


def _is_possible(seats: int, size: int, ring: int) -> bool:
    """Tell whether rings of this length can work.

    Each player who stands still needs a separate table, with partners from different rings.
    """
    rings, still = divmod(seats, ring)
    return still == 0 or (still <= seats // size and rings >= size - 1)


def _turn(player: int, steps: int, seats: int, ring: int) -> int:
    if player >= seats - seats % ring:
        return player
    return player - player % ring + (player + steps) % ring


def _orbits(seats: int, ring: int) -> list[list[int]]:
    """For each pair of players, one bit that stands for its orbit."""
    bits = [[0] * seats for _ in range(seats)]
    bit = BANNED
    for a, b in combinations(range(seats), 2):
        if not bits[a][b]:
            turns = [(_turn(a, n, seats, ring), _turn(b, n, seats, ring)) for n in range(ring)]
            is_full = len(set(map(frozenset, turns))) == ring
            bit <<= 1
            for x, y in turns:
                bits[x][y] = bits[y][x] = bit if is_full else BANNED
    return bits


class _FirstRound:
    """Searches for the first round by backtracking with restarts, from a fixed seed."""

    def __init__(self, seats: int, size: int, ring: int, kept_apart: range) -> None:
        self._size = size
        self._bits = _orbits(seats, ring)
        self._moving = range(seats - seats % ring)
        self._still = range(len(self._moving), seats)
        self._banned = BANNED
        for a, b in combinations(kept_apart, 2):
            self._banned |= self._bits[a][b]
        self._steps_left = 0

    def find(self) -> Round | None:
        random = Random(0)
        for _ in range(ATTEMPTS_PER_RING):
            self._steps_left = STEPS_PER_ATTEMPT
            order = [*self._still, *sorted(self._moving, key=lambda _: random.random())]
            found = self._seat(order, self._banned)
            # Stop if the search ended within its budget: it has then tried every possibility.
            if found or self._steps_left > 0:
                return found
        return None

    def _seat(self, waiting: list[int], used: int) -> Round | None:
        if not waiting:
            return []
        for table, now_used in self._tables(waiting[:1], waiting[1:], used):
            rest = self._seat([player for player in waiting if player not in table], now_used)
            if rest is not None:
                return [table, *rest]
        return None

    def _tables(
        self, table: list[int], candidates: list[int], used: int
    ) -> Iterator[tuple[list[int], int]]:
        """Every way to fill the table from orbits not yet used."""
        if len(table) == self._size:
            yield table, used
            return
        self._steps_left -= len(candidates)
        for index, player in enumerate(candidates):
            bits, now_used = self._bits[player], used
            for seated in table:
                if now_used & bits[seated]:
                    break
                now_used |= bits[seated]
            else:
                if self._steps_left <= 0:
                    return
                yield from self._tables([*table, player], candidates[index + 1 :], now_used)
