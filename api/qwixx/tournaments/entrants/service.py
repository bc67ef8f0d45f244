"""Entering players, and their arriving late, sitting out, leaving and being disqualified."""

from collections.abc import Mapping
from typing import Any

from qwixx import limits, names
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.players.model import PlayerRef
from qwixx.problems import InvalidRequest, LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity, queries
from qwixx.tournaments.entrants.identity import ResolvedPlayer
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament


class AlreadyEntered(Problem):
    """The player, whose id is `player_id`, is entered already.

    To enter another person of the same name, send `namesake: true`.
    """

    status, code = 409, "already_entered"


class NumberTaken(Problem):
    """Another entrant has this number."""

    status, code = 409, "number_taken"


class EntrantInUse(Problem):
    """The entrant has a result, seat, adjustment or place in a cut. Withdraw them instead."""

    status, code = 409, "entrant_in_use"


def add(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    who: PlayerRef,
    *,
    namesake: bool = False,
    **details: Any,
) -> Entrant:
    """The organizer enters a player, which a closed entry list does not prevent."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if namesake:
        person = ResolvedPlayer(who.name or "", None)
    else:
        (person,) = identity.identify(db, caller, tournament, [who])
    if person.entrant:
        raise AlreadyEntered(
            f"{person.name} is entered already, as number {person.entrant.number}.",
            player_id=person.player_id,
        )
    entrant = get(db, tournament, enter(db, tournament, person, **details))
    entry = {"player_id": entrant.player_id, "first_round": entrant.first_round}
    audit.record(db, caller, tournament.id, "entrant_added", None, **entry)
    return entrant


def enter(
    db: Connection,
    tournament: Tournament,
    person: ResolvedPlayer,
    *,
    number: int | None = None,
    public_name: str | None = None,
    **details: Any,
) -> str:
    """Put someone on the list, as a new player if need be, and return their id."""
    entered = queries.count(db, tournament.id)
    if entered >= limits.ENTRANTS:
        raise LimitReached(f"A tournament takes at most {limits.ENTRANTS:,} entrants.")
    _check_free(db, tournament, number)
    player_id = person.player_id
    if player_id is None:
        player_id = player_queries.add(db, tournament.account_id, person.name, public_name).id
    elif (
        public_name and player_queries.by_id(db, [player_id])[player_id].public_name != public_name
    ):
        detail = f"{person.name} is a known player. Change their public name on the player."
        raise InvalidRequest.at("public_name", detail)
    number = number or queries.first_free_number(db, tournament.id, entered)
    queries.add(db, tournament.id, player_id, number=number, **details)
    return player_id


def change(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    player_id: str,
    *,
    reason: str | None = None,
    **wanted: Any,
) -> Entrant:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    before = get(db, tournament, player_id)
    changes = {name: value for name, value in wanted.items() if value != getattr(before, name)}
    if not changes:
        return before
    if "disqualified" in changes and not reason:
        raise InvalidRequest.at("reason", "Disqualifying a player, or undoing it, needs a reason.")
    _check_free(db, tournament, changes.get("number"))
    queries.change(db, tournament.id, player_id, **changes)
    was = {name: getattr(before, name) for name in changes}
    entry = {"player_id": player_id, "before": was, "after": changes}
    audit.record(db, caller, tournament.id, "entrant_changed", reason, **entry)
    return get(db, tournament, player_id)


def remove(db: Connection, caller: Caller, tournament_id: str, player_id: str) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    entrant = get(db, tournament, player_id)
    if not queries.remove(db, tournament.id, player_id):
        raise EntrantInUse(f"{entrant.name} has taken part already. Withdraw them instead.")
    audit.record(db, caller, tournament.id, "entrant_removed", player_id=player_id)


def get(db: Connection, tournament: Tournament, player_id: str) -> Entrant:
    entrant = queries.get(db, tournament.id, player_id)
    if entrant is None:
        raise NotFound(f"Player {player_id} is not entered in this tournament.")
    return entrant


def check_all_entered(db: Connection, tournament: Tournament, ids: Mapping[Any, str]) -> None:
    """Refuse the first of these players who is not entered, naming the field that has their id."""
    entered = {entrant.player_id for entrant in queries.every(db, tournament.id)}
    for field, player_id in ids.items():
        if player_id not in entered:
            raise InvalidRequest.at(field, f"Player {player_id} is not entered here.")


def search(db: Connection, reader: Caller, tournament: Tournament, text: str) -> list[Entrant]:
    """Entrants by number, or by parts of the name that this reader is shown."""
    words = names.search_key(text).split()

    def matches(entrant: Entrant) -> bool:
        name = names.search_key(display_names.within(tournament, reader, entrant).name)
        return text == str(entrant.number) or all(word in name for word in words)

    return list(filter(matches, queries.every(db, tournament.id)))


def _check_free(db: Connection, tournament: Tournament, number: int | None) -> None:
    if number and queries.count(db, tournament.id, number=number):
        raise NumberTaken(f"Another entrant has the number {number}.")
