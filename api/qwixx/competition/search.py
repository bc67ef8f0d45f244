"""Tabu search over all the rounds to be planned. A move swaps two players within a round.

Each meeting of a pair, and each turn at a short table, costs more than the one before, so what
cannot be avoided is spread evenly.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, cycle, islice
from operator import itemgetter
from random import Random

from qwixx.competition.rotation import Round

# Costs, in units of a second turn at a short table.
REPEAT = 4
KEPT_APART = 10_000

# A step is a look at one seat or one swap. Small schedules have little to explore.
MAX_STEPS = 2_000_000
STEPS_PER_SEAT_SQUARED = 200
SEATS_PER_MOVE = 12
TABLES_PER_SEAT = 12
TABU_MOVES = (4, 30)

# A round, two of its tables, and a player at each.
Swap = tuple[int, int, int, int, int]


class SeatingSearch:
    """A schedule for players 0, 1, 2... and its cost, given the rounds before it."""

    def __init__(
        self,
        players: int,
        table_size: int,
        past: Iterable[Round],
        keep_apart: Iterable[tuple[int, int]],
        rounds: Sequence[Round],
    ) -> None:
        self.rounds = [[list(table) for table in tables] for tables in rounds]
        self.cost = 0
        self._table_size = table_size
        # What one more meeting of each pair would cost, and one more short table for each player.
        self._meeting = [array("H", [0]) * players for _ in range(players)]
        self._short = [0] * players
        for a, b in keep_apart:
            self._meeting[a][b] = self._meeting[b][a] = KEPT_APART
        for tables in [*past, *rounds]:
            self._count(tables)
        self._usual = [self._usual_size(tables) for tables in rounds]
        self._places = [(r, t) for r, tables in enumerate(rounds) for t in range(len(tables))]
        self._lap = cycle(self._places)
        self._steps = 0

    def is_perfect(self) -> bool:
        return not any(self._unhappy_seats())

    def improve(self, random: Random) -> list[Round]:
        """The best schedule found, which is the starting one unless another is strictly better."""
        seats = sum(len(table) for tables in self.rounds for table in tables)
        budget = min(MAX_STEPS, STEPS_PER_SEAT_SQUARED * seats**2)
        best, since_best = self.cost, list[Swap]()
        tabu: dict[tuple[int, int, int], int] = {}
        move = 0
        while self._steps < budget and (swaps := self._best_swaps(tabu, move, best, random)):
            move += 1
            change, choices = swaps
            if choices:
                round_, _, _, a, b = swap = random.choice(choices)
                tabu[round_, a, b] = tabu[round_, b, a] = move + random.randint(*TABU_MOVES)
                self._swap(*swap)
                self.cost += change
                since_best.append(swap)
            if self.cost < best:
                best, since_best = self.cost, []
        for round_, here, there, a, b in reversed(since_best):
            self._swap(round_, here, there, b, a)
        self.cost = best
        return self.rounds

    def _usual_size(self, tables: Round) -> int:
        """Return the round's normal table size. A table of any other size counts as "short"."""
        return min(self._table_size, max(map(len, tables), default=0))

    def _count(self, tables: Round) -> None:
        usual, meeting = self._usual_size(tables), self._meeting
        for table in tables:
            for a, b in combinations(table, 2):
                self.cost += meeting[a][b]
                meeting[a][b] = meeting[b][a] = meeting[a][b] + REPEAT
            if len(table) != usual:
                for player in table:
                    self.cost += self._short[player]
                    self._short[player] += 1

    def _unhappy_seats(self) -> Iterator[tuple[int, int, int]]:
        """Yield the seats worth swapping, resuming where the last call stopped, for fairness."""
        for round_, here in islice(self._lap, len(self._places)):
            table = self.rounds[round_][here]
            self._steps += len(table)
            with_table, all_new = itemgetter(*table), REPEAT * (len(table) - 1)
            fair = self._fair_share(round_) if len(table) != self._usual[round_] else None
            for player in table:
                meets_again = sum(with_table(self._meeting[player])) > all_new
                if meets_again or (fair is not None and self._short[player] > fair):
                    yield round_, here, player

    def _fair_share(self, round_: int) -> int | None:
        """Return how many short tables a player may have had before another should take over."""
        tables, usual = self.rounds[round_], self._usual[round_]
        self._steps += len(tables)
        counts = [self._short[p] for table in tables if len(table) == usual for p in table]
        return min(counts) + 1 if counts else None

    def _best_swaps(
        self, tabu: dict[tuple[int, int, int], int], move: int, best: int, random: Random
    ) -> tuple[int, list[Swap]] | None:
        """Find the least change in cost and its swaps, or None if no seat is worth swapping."""
        found = None
        least, choices = KEPT_APART**2, list[Swap]()
        for round_, here, a in islice(self._unhappy_seats(), SEATS_PER_MOVE):
            for change, there, b in self._changes(round_, here, a, least, random):
                is_tabu = tabu.get((round_, a, b), 0) > move and self.cost + change >= best
                if change > least or is_tabu:
                    continue
                if change < least:
                    least, choices = change, []
                choices.append((round_, here, there, a, b))
            found = least, choices
            if self.cost + least < best:
                break
        return found

    def _changes(
        self, round_: int, here: int, a: int, at_most: int, random: Random
    ) -> Iterator[tuple[int, int, int]]:
        """Yield the change in cost for swaps of `a` with players at other tables."""
        tables, usual = self.rounds[round_], self._usual[round_]
        meeting, short = self._meeting, self._short
        with_mine, mine_is_short = itemgetter(*tables[here]), len(tables[here]) != usual
        a_meets = meeting[a]
        a_leaves = REPEAT * (len(tables[here]) - 1) - sum(with_mine(a_meets))
        others: Sequence[int] = range(len(tables))
        if len(others) > TABLES_PER_SEAT:
            others = random.sample(others, TABLES_PER_SEAT)
        for there in others:
            if there == here:
                continue
            table = tables[there]
            self._steps += len(table)
            with_theirs = itemgetter(*table)
            a_moves = a_leaves + sum(with_theirs(a_meets)) + REPEAT * (len(table) - 1)
            a_gets_short = (len(table) != usual) - mine_is_short
            for b in table:
                b_meets = meeting[b]
                b_moves = sum(with_mine(b_meets)) - sum(with_theirs(b_meets))
                change = a_moves + b_moves - 2 * a_meets[b]
                if a_gets_short:
                    change += a_gets_short * (short[a] - short[b]) + 1
                if change <= at_most:
                    yield change, there, b

    def _swap(self, round_: int, here: int, there: int, a: int, b: int) -> None:
        self._replace(round_, here, a, b)
        self._replace(round_, there, b, a)

    def _replace(self, round_: int, index: int, leaves: int, joins: int) -> None:
        table, meeting = self.rounds[round_][index], self._meeting
        self._steps += len(table)
        for other in table:
            if other != leaves:
                meeting[other][leaves] = meeting[leaves][other] = meeting[leaves][other] - REPEAT
                meeting[other][joins] = meeting[joins][other] = meeting[joins][other] + REPEAT
        table[table.index(leaves)] = joins
        if len(table) != self._usual[round_]:
            self._short[leaves] -= 1
            self._short[joins] += 1
