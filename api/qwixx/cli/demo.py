"""Loads the demo tournament in seeds/, through the same services as a real one."""

from contextlib import nullcontext
from itertools import groupby

from qwixx import bundled, jsontext
from qwixx.accounts import queries as account_queries
from qwixx.accounts import service as accounts
from qwixx.database import Connection
from qwixx.players.model import PlayerRef
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments import service as tournaments
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import NewEntrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.schemas import NewResultSchema
from qwixx.tournaments.schemas import NewTournamentSchema
from qwixx.tournaments.seating import service as seating
from qwixx.tournaments.seating.model import SeatingRequest

ORGANIZER = "Demo organizer"


def load(db: Connection) -> Tournament:
    """Load the demo tournament, unless the database has it already, and return it."""
    caller = accounts.local_caller(db, ORGANIZER, "organizer")
    # Of several instances that start at once, one loads it.
    account_queries.lock(db, caller.account_id or "")
    if loaded := tournament_queries.demo(db):
        return loaded

    seed = jsontext.loads((bundled.path("seeds") / "demo.json").read_bytes())
    settings = NewTournamentSchema().read(seed["tournament"])
    event = tournaments.create(db, caller, settings, demo=True).id
    ids = {
        name: entrants.add(db, caller, event, NewEntrant(PlayerRef(name, None))).id
        for name in seed["entrants"]
    }
    submissions = map(NewResultSchema().read, seed["results"])
    for round_, group in groupby(submissions, lambda submission: submission.round):
        played = list(group)
        tables = [[ids[who.name] for who in table.players] for table in played]
        request = SeatingRequest("manual", tables=tables)
        proposal = seating.propose(lambda: nullcontext(db), caller, event, round_, request)
        seating.seat(db, caller, event, proposal)
        for table in played:
            tournament = access.lock_open_as_staff(db, caller, event)
            judged = results.judge(table, results.rules_for(db, caller, tournament, table))
            results.post(db, caller, tournament, judged)
    return tournaments.close(db, caller, event).tournament
