"""Storing a ladder's game once, however often it is sent.

A ladder has no table numbers by which to notice a repeat, and an Idempotency-Key holds only for
one key and a few days.
"""

from dataclasses import replace

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.problems import InvalidRequest
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.resends import queries
from qwixx.tournaments.results import ladders
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.model import JudgedSubmission, ResultVersion
from qwixx.tournaments.results.scorebook import StoredScorebook
from qwixx.tournaments.results.service import Posted


def post_once(
    db: Connection, caller: Caller, tournament: Tournament, table: JudgedSubmission
) -> Posted:
    """Post a result to a locked tournament, unless a game has its `client_id` already."""
    client_id = table.submission.client_id
    if client_id is None:
        return results.post(db, caller, tournament, table)
    if not tournament.is_ladder:
        detail = gettext("Only for a ladder. The round and table say which.")
        raise InvalidRequest.at("client_id", detail)
    if result_id := queries.result_id_for(db, tournament.id, client_id):
        return _compare(db, caller, tournament, table, results.get(db, tournament, result_id))
    posted = results.post(db, caller, tournament, table)
    queries.keep(db, posted.result.result_id, client_id)
    return posted


def _compare(
    db: Connection,
    caller: Caller,
    ladder: Tournament,
    table: JudgedSubmission,
    stored: ResultVersion,
) -> Posted:
    """Dispute the stored game if this one differs. The same typing again confirms nothing."""
    if stored.void:
        return Posted(stored, [])
    layout, rules = table.round_rules
    named = replace(table.submission, result_id=stored.result_id, layout=layout, rules=rules)
    again = replace(table, submission=ladders.as_second_entry(named, stored))
    if results.examine(StoredScorebook(db, ladder), caller, again).differences:
        return results.post(db, caller, ladder, again)
    if again.submission.played_at != stored.played_at:
        detail = gettext(
            "Game %(game)s is stored already, with another time. The organizer can correct that.",
            game=stored.round,
        )
        raise InvalidRequest.at("played_at", detail)
    return Posted(stored, [])
