"""Shares out the first seat as evenly as the tables allow."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from qwixx.competition.tables import Seating


def share_first_seats(rounds: Sequence[Seating], past: Iterable[Seating]) -> tuple[Seating, ...]:
    """Rotate each table's seats so that nobody starts more often than need be.

    Tables that already share the first seat as well as possible are left as they are.
    """
    seated = [[deque(table) for table in tables] for tables in rounds]
    starts = Counter(table[0] for tables in [*past, *rounds] for table in tables)
    tables_of: defaultdict[str, list[deque[str]]] = defaultdict(list)
    for tables in seated:
        for table in tables:
            for player in table:
                tables_of[player].append(table)
    for most in range(max(starts.values(), default=0), 1, -1):
        stuck: set[str] = set()
        for player in tables_of:
            if starts[player] == most:
                _pass_on(player, starts, tables_of, stuck)
    return tuple(tuple(map(tuple, tables)) for tables in seated)


def _pass_on(
    giver: str, starts: Counter[str], tables_of: dict[str, list[deque[str]]], stuck: set[str]
) -> None:
    """Hand one start, along a chain of tables if need be, to someone who has two fewer."""
    gets_from: dict[str, tuple[str, deque[str]]] = {}
    queue = [giver]
    for holder in queue:
        for table in tables_of[holder]:
            if table[0] != holder:
                continue
            for player in sorted(table, key=starts.__getitem__):
                if player == giver or player in gets_from or player in stuck:
                    continue
                gets_from[player] = holder, table
                if starts[player] <= starts[giver] - 2:
                    starts[player] += 1
                    starts[giver] -= 1
                    _turn_tables(player, gets_from)
                    return
                queue.append(player)
    stuck.update(queue)


def _turn_tables(player: str, gets_from: dict[str, tuple[str, deque[str]]]) -> None:
    while player in gets_from:
        holder, table = gets_from[player]
        table.rotate(-table.index(player))
        player = holder
