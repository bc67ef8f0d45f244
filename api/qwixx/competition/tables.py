"""How a field divides into tables."""

from collections.abc import Sequence
from itertools import islice

# One round: its tables in order, each with its players in seat order.
Seating = tuple[tuple[str, ...], ...]

MIN_SEATS, MAX_SEATS, USUAL_SEATS = 2, 5, 4


def table_sizes(players: int, table_size: int = USUAL_SEATS) -> tuple[int, ...]:
    """The fewest tables of at most `table_size`, as even as can be, the larger ones first.

    Nobody plays alone, so an odd field at tables of two gets one table of three.
    """
    if not MIN_SEATS <= table_size <= MAX_SEATS:
        raise ValueError(f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {table_size}.")
    if players < MIN_SEATS:
        raise ValueError(f"A round needs at least {MIN_SEATS} players, but has {players}.")
    tables = min(-(-players // table_size), players // MIN_SEATS)
    size, larger = divmod(players, tables)
    return (size + 1,) * larger + (size,) * (tables - larger)


def fill_tables(players: Sequence[str], table_size: int) -> Seating:
    """Seat the players in the order given, one table after another."""
    queue = iter(players)
    return tuple(tuple(islice(queue, size)) for size in table_sizes(len(players), table_size))
