"""Renaming, sharing and merging players."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from qwixx.problems import Forbidden, InvalidRequest, Problem
from qwixx.services import access, leaderboards, profiles, ratings
from qwixx.services.access import Caller
from qwixx.store import entrants, locks, merging, players, totals, tournaments
from qwixx.store.entrants import Entrant
from qwixx.store.players import Player
from qwixx.store.tournaments import Tournament


class PlayerErased(Problem):
    """The player was erased, and can no longer be changed or merged."""

    status, code = 409, "player_erased"


class DifferentPeople(Problem):
    """Both players have a result or a seat in one round, so they cannot be the same person."""

    status, code = 409, "different_people"


def change(db: sa.Connection, caller: Caller, player_id: str, wanted: dict[str, Any]) -> Player:
    (before,), _ = lock_for_change(db, caller, [player_id])
    _check_not_erased(before)
    after = replace(before, **wanted)
    if after.shared != before.shared and caller.role != "admin":
        raise Forbidden("Only an admin may share a player, or end that.")
    if changed := [name for name in wanted if getattr(before, name) != wanted[name]]:
        players.change(db, before, after)
        entry = {"player_id": before.id, "fields": sorted(changed), "shared": after.shared}
        access.log(db, caller, None, "player_changed", None, **entry)
    return after


def merge(db: sa.Connection, caller: Caller, player_id: str, into_id: str) -> Player:
    """Make two players one. A repeat changes nothing."""
    if player_id == into_id:
        raise InvalidRequest.at("/into", "Must be another player.")
    (merged, survivor), locked = lock_for_change(db, caller, [player_id, into_id])
    if merged.id == survivor.id:
        return survivor
    _check_not_erased(merged, survivor)
    _check_one_person(db, caller, merged, survivor, locked)
    moved = [locked[each] for each in sorted(players.tournaments_of(db, [merged.id]))]
    entry = {"player_id": merged.id, "into": survivor.id}
    for tournament in moved:
        both = [entrants.get(db, tournament.id, player.id) for player in (merged, survivor)]
        attendance = _attendance([entrant for entrant in both if entrant])
        merging.move(db, tournament.id, merged.id, survivor.id, **attendance)
        leaderboards.record_finishes(db, tournament)
        access.log(db, caller, tournament.id, "players_merged", None, **entry)
    # A child's full name must not become public, and neither organizer may lose their player.
    after = replace(
        survivor,
        public_name=survivor.public_name or merged.public_name,
        shared=survivor.shared or merged.shared or survivor.account_id != merged.account_id,
    )
    players.change(db, survivor, after)
    players.point_at(db, merged.id, survivor.id)
    access.log(db, caller, None, "players_merged", None, **entry)
    ratings.follow(db, [tournament for tournament in moved if ratings.is_rated(tournament)])
    totals.recount(db, [merged.id, survivor.id])
    return after


def _check_one_person(
    db: sa.Connection, caller: Caller, one: Player, other: Player, locked: dict[str, Tournament]
) -> None:
    clash = merging.clash(db, one.id, other.id)
    if clash is None:
        return
    tournament = locked[clash.tournament_id]
    is_seen = tournament.visibility == "public" or caller.works_at(tournament)
    where = f"round {clash.round} of {tournament.name}" if is_seen else "one round of a tournament"
    what = "result" if clash.has_results else "seat"
    raise DifferentPeople(
        f"{one.name} and {other.name} both have a {what} in {where}, so they are two people."
        f" If one of these {what}s is a mistake, mend that first."
    )


def _attendance(entries: list[Entrant]) -> dict[str, Any]:
    """The merged player is there whenever either entry was."""
    last_rounds = [e.withdrawn_after for e in entries if e.withdrawn_after is not None]
    missed = {round_ for entry in entries for round_ in entry.sits_out}
    return {
        "first_round": min(entry.first_round for entry in entries),
        "sits_out": sorted(r for r in missed if all(entry.is_absent(r) for entry in entries)),
        "withdrawn_after": max(last_rounds) if len(last_rounds) == len(entries) else None,
        "disqualified": any(entry.disqualified for entry in entries),
    }


def lock_for_change(
    db: sa.Connection, caller: Caller, player_ids: list[str], also: Collection[str] = ()
) -> tuple[list[Player], dict[str, Tournament]]:
    """Lock these players' tournaments, which raises their revisions, and then the roster."""

    def look() -> tuple[list[Player], set[str]]:
        found = [to_change(db, caller, player_id) for player_id in player_ids]
        return found, players.tournaments_of(db, [player.id for player in found])

    wanted = look()[1].union(also)
    while True:
        with db.begin_nested() as attempt:
            locked = [tournaments.lock(db, each) for each in sorted(wanted)]
            locks.hold(db, locks.Lock.ROSTER)
            found, entered = look()
            if entered <= wanted:
                return found, {tournament.id: tournament for tournament in locked if tournament}
            # One was entered somewhere new meanwhile. To lock that out of turn could deadlock.
            attempt.rollback()
        wanted |= entered


def to_change(db: sa.Connection, caller: Caller, player_id: str) -> Player:
    player = profiles.find(db, caller, player_id)
    if not caller.acts_for(player.account_id):
        raise Forbidden("Only this player's organizer, or an admin, may do this.")
    return player


def _check_not_erased(*found: Player) -> None:
    for player in found:
        if player.erased_at:
            raise PlayerErased(f"Player {player.id} was erased.")
