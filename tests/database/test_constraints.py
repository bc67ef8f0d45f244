"""The database itself refuses what the services must never store."""

import sqlalchemy as sa

from tests.support.events import Event

BREACHES = {
    "two current results at a table": "UPDATE results SET table_number = 1",
    "a void result brought back to a taken table": "UPDATE results SET void = false",
    "two scores for a player in a round": "UPDATE scores SET round = 1",
    "a score for someone who is not entered": "UPDATE scores SET player_id = player_id || 'x'",
    "a sixth place": "UPDATE scores SET place = 6",
    "a change without a reason": "UPDATE result_versions SET reason = NULL",
    "two seats for a player in a round": (
        "UPDATE seats SET player_id = (SELECT min(player_id) FROM seats)"
    ),
    "a sixth seat": "UPDATE seats SET seat = seat + 5",
    "two entrants with one number": "UPDATE entrants SET number = 1",
    "removing an entrant who has played": "DELETE FROM entrants",
    "a scorekeeper's key that never expires": "UPDATE keys SET expires_at = NULL",
    "an unknown role": "UPDATE accounts SET role = 'root'",
    "an unknown state": "UPDATE tournaments SET state = 'paused'",
    "a cut before the first round": "UPDATE cuts SET first_round = 1",
}


def is_taken(database, statement):
    try:
        with database.writing() as db:
            db.execute(sa.text(statement))
            db.rollback()
    except sa.exc.IntegrityError:
        return False
    return True


def test_every_breach_of_an_invariant_is_refused(organizer, database):
    event = Event(organizer, rounds=1)
    event.scorekeeper()
    event.void(event.play(1, 1, Ana=5, Ben=4))
    event.play(1, 1, Ana=50, Ben=40)
    event.play(1, 2, Cleo=30, Dan=20)
    event.post("/cuts", {"size": 2})
    event.play(2, 1, Ana=10, Ben=20)
    assert [name for name, statement in BREACHES.items() if is_taken(database, statement)] == []
