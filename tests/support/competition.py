"""Short ways to write down games and fields for the tests of `qwixx.competition`."""

from qwixx.competition import Result, Seat


def game(round_=1, table=1, /, **scores):
    """`game(2, ana=70, ben=55)` is a result in round 2, with its places worked out."""
    seats = [
        Seat(player, score, 1 + sum(other > score for other in scores.values()))
        for player, score in scores.items()
    ]
    return Result(round_, table, seats)


def field(size):
    return [f"p{number}" for number in range(size)]


def in_full(row):
    """A row of the standings with every figure and game worked out, so that rows compare."""
    return row._replace(tally=row.tally.figures(), ledgers=tuple(row.results))
