"""A post's time is mostly that of its round trips, so they are counted."""

import sqlalchemy as sa

from tests.support.events import Event, totals


def test_a_seated_table_takes_few_statements(organizer, database, backend):
    event = Event(organizer)
    for name in ("Ana", "Ben"):
        event.post("/entrants", {"name": name}, expect=201)
    event.post("/rounds/1/seating", {}, expect=201)
    sent = []
    sa.event.listen(database.engine, "before_execute", lambda _, query, *__: sent.append(query))
    retry = {"Idempotency-Key": "table-1"}
    posted = event.post("/results", totals(1, 1, Ana=50, Ben=40), headers=retry, expect=201).json
    # Only PostgreSQL has round trips. SQLite writes to one table at a time.
    assert 0 < len(sent) <= (11 if backend == "postgresql" else 17)
    assert posted == event.get(f"/results/{posted['id']}").json
