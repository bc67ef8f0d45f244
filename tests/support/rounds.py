"""Tournaments of Ana, Ben, Cy and Di, at two tables of two."""

from tests.support.events import Event


def seated_ahead(organizer, count, **settings):
    """Seat the first `count` rounds, each with Ana and Ben at table 1."""
    event = Event(organizer, table_size=2, **settings)
    ids = event.enter("Ana", "Ben", "Cy", "Di")
    for number in range(1, count + 1):
        event.seat(number, tables=[ids[:2], ids[2:]])
    return event


def with_a_table_that_cannot_play(organizer, absence=None):
    """Play round 1 of 2 without Di, which leaves Cy alone at table 2."""
    event = seated_ahead(organizer, 1, rounds=2)
    event.patch(f"/entrants/{event.ids()['Di']}", absence or {"sits_out": [1]})
    event.play(1, 1, Ana=50, Ben=40)
    return event
