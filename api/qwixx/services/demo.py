"""Loads the demo tournament in seeds/, through the same services as a real one."""

from itertools import groupby

import sqlalchemy as sa

from qwixx import bundled, jsontext
from qwixx.paging import Window
from qwixx.schemas.players import Who
from qwixx.schemas.results import NewResultSchema
from qwixx.schemas.seating import SeatingOrder
from qwixx.schemas.tournaments import NewTournamentSchema
from qwixx.services import accounts, entrants, results, seating, tournaments
from qwixx.store import accounts as stored_accounts
from qwixx.store import tournaments as stored_tournaments
from qwixx.store.tournaments import Tournament

ORGANIZER = "Demo organizer"


def load(db: sa.Connection) -> Tournament:
    """The demo tournament, which is made only if the database does not have it yet."""
    caller = accounts.local_caller(db, ORGANIZER, "organizer")
    # Of several instances that start at once, one loads it.
    stored_accounts.lock(db, caller.account_id or "")
    for loaded in stored_tournaments.page(db, Window(1), demo=True).items:
        return loaded

    seed = jsontext.loads((bundled.path("seeds") / "demo.json").read_bytes())
    settings = NewTournamentSchema().read(seed["tournament"])
    event = tournaments.create(db, caller, settings | {"demo": True}).id
    ids = {
        name: entrants.add(db, caller, event, Who(name, None, "")).player_id
        for name in seed["entrants"]
    }
    submissions = map(NewResultSchema().read, seed["results"])
    for round_, group in groupby(submissions, lambda submission: submission.round):
        played = list(group)
        tables = [[ids[who.name] for who in table.players] for table in played]
        seating.seat(db, caller, event, round_, SeatingOrder("manual", tables=tables))
        for table in played:
            results.post(db, caller, event, table)
    return tournaments.close(db, caller, event)
