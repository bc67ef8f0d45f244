"""Making one player of two."""

from dataclasses import replace

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.players import queries as player_queries
from qwixx.players.grants import queries as grant_queries
from qwixx.players.model import Player
from qwixx.privacy import access
from qwixx.privacy.model import MergedAttendance
from qwixx.privacy.queries import merging as merging_queries
from qwixx.problems import InvalidRequest, Problem
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.leaderboard_updates import ratings
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.leaderboard_updates.queries import day_totals as day_total_queries
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries
from qwixx.tournaments.model import Tournament

_RESULTS_IN_ROUND = gettext_noop(
    "%(one)s and %(other)s both have a result in round %(number)s of %(tournament)s,"
    " so they are two people."
)
_RESULTS_IN_GAME = gettext_noop(
    "%(one)s and %(other)s both have a result in game %(number)s of %(tournament)s,"
    " so they are two people."
)
_RESULTS_UNSEEN = gettext_noop(
    "%(one)s and %(other)s both have a result in one round of a tournament, so they are two people."
)
_SEATS_IN_ROUND = gettext_noop(
    "%(one)s and %(other)s both have a seat in round %(number)s of %(tournament)s,"
    " so they are two people."
)
_SEATS_UNSEEN = gettext_noop(
    "%(one)s and %(other)s both have a seat in one round of a tournament, so they are two people."
)


class DifferentPeople(Problem):
    """Both players have a result or a seat in one round, so they cannot be the same person."""

    status, code = 409, "different_people"


def merge(db: Connection, caller: Caller, player_id: str, into_id: str) -> Player:
    """Make two players one. A repeat changes nothing."""
    if player_id == into_id:
        raise InvalidRequest.at("into", gettext("Must be another player."))
    (merged, survivor), locked = access.lock_for_renaming(db, caller, [player_id, into_id])
    if merged.id == survivor.id:
        return survivor
    access.check_not_erased(merged, survivor)
    _check_one_person(db, caller, merged, survivor, locked)
    moved = [locked[each] for each in sorted(player_queries.tournaments_of(db, [merged.id]))]
    entry = {"player_id": merged.id, "into": survivor.id}
    for tournament in moved:
        both = [entrant_queries.get(db, tournament.id, player.id) for player in (merged, survivor)]
        attendance = _attendance([entrant for entrant in both if entrant])
        merging_queries.move(db, tournament.id, merged.id, survivor.id, attendance)
        day_total_queries.recount(db, tournament.id, [merged.id, survivor.id])
        leaderboard_updates.record_finishes(db, tournament)
        audit.record(db, caller, tournament.id, "players_merged", None, **entry)
    # Before the players' rows are changed, and so locked: see the order in database/locks.py.
    ratings.rate_again(db, [tournament for tournament in moved if ratings.is_rated(tournament)])
    total_queries.recount(db, [merged.id, survivor.id])
    # A child's full name must not become public, and neither organizer may lose their player.
    after = replace(
        survivor,
        public_name=survivor.public_name or merged.public_name,
        shared=survivor.shared or merged.shared,
    )
    player_queries.change(db, survivor, after)
    grant_queries.pass_on(db, merged, survivor)
    player_queries.mark_merged(db, merged.id, survivor.id)
    audit.record(db, caller, None, "players_merged", None, **entry)
    return after


def _check_one_person(
    db: Connection, caller: Caller, one: Player, other: Player, locked: dict[str, Tournament]
) -> None:
    clash = merging_queries.clash(db, one.id, other.id)
    if clash is None:
        return
    tournament = locked[clash.tournament_id]
    if not tournament.is_visible_to(caller):
        marked = _RESULTS_UNSEEN if clash.has_results else _SEATS_UNSEEN
    elif tournament.is_ladder:
        marked = _RESULTS_IN_GAME
    else:
        marked = _RESULTS_IN_ROUND if clash.has_results else _SEATS_IN_ROUND
    found = translate(
        marked, one=one.name, other=other.name, number=clash.round, tournament=tournament.name
    )
    if clash.has_results:
        remedy = gettext("If one of these results is a mistake, mend that first.")
    else:
        remedy = gettext("If one of these seats is a mistake, mend that first.")
    raise DifferentPeople(f"{found} {remedy}")


def _attendance(entries: list[Entrant]) -> MergedAttendance:
    """Combine two entries, so that the merged player is there whenever either was.

    Where both have a category or a fixed table, the last entry's stays.
    """
    last_rounds = [e.withdrawn_after for e in entries if e.withdrawn_after is not None]
    missed = {round_ for entry in entries for round_ in entry.sits_out}
    return MergedAttendance(
        first_round=min(entry.first_round for entry in entries),
        sits_out=sorted(r for r in missed if all(entry.is_absent(r) for entry in entries)),
        withdrawn_after=max(last_rounds) if len(last_rounds) == len(entries) else None,
        disqualified=any(entry.disqualified for entry in entries),
        disqualified_in=min(filter(None, (e.disqualified_in for e in entries)), default=None),
        category=entries[-1].category or entries[0].category,
        fixed_table=entries[-1].fixed_table or entries[0].fixed_table,
    )
