"""Who is calling, and which tournaments they may see or change."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import sqlalchemy as sa

from qwixx.problems import Forbidden, NotFound, Problem
from qwixx.store import audit, tournaments
from qwixx.store.tournaments import Gate, Tournament

T = TypeVar("T", bound=Gate)


class StandingsHidden(Problem):
    """The organizer is keeping this tournament's scores from the public."""

    status, code = 403, "standings_hidden"


class TournamentClosed(Problem):
    """The tournament is closed. Its organizer can reopen it, with a reason."""

    status, code = 409, "tournament_closed"


class Owned(Protocol):
    """A tournament or a series."""

    @property
    def id(self) -> str: ...
    @property
    def account_id(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Caller:
    """`role` is public, scorekeeper, organizer or admin. The command line has no `key_id`."""

    role: str
    account_id: str | None = None
    key_id: str | None = None
    tournament_id: str | None = None

    def acts_for(self, account_id: str) -> bool:
        return self.role == "admin" or (self.role, self.account_id) == ("organizer", account_id)

    def works_at(self, tournament: Owned) -> bool:
        """Staff see full names, and the tournament even when it is private."""
        return self.acts_for(tournament.account_id) or self.tournament_id == tournament.id

    def sees_scores(self, tournament: Gate) -> bool:
        return tournament.scores_are_public or self.acts_for(tournament.account_id)

    @property
    def author(self) -> dict[str, str | None]:
        return {"account_id": self.account_id, "key_id": self.key_id}


PUBLIC = Caller("public")


def to_see(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _visible(caller, tournaments.get(db, tournament_id), tournament_id)


def to_see_scores(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _with_scores(caller, to_see(db, caller, tournament_id))


def to_poll_scores(db: sa.Connection, caller: Caller, tournament_id: str) -> Gate:
    """The same, for a caller who only asks whether they have changed."""
    gate = tournaments.gate(db, tournament_id)
    return _with_scores(caller, _visible(caller, gate, tournament_id))


def to_assist(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For what the organizer and the scorekeepers read."""
    return _staffed(caller, _found(tournaments.get(db, tournament_id), tournament_id))


def to_inspect(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For what only the organizer reads."""
    return _owned(caller, _found(tournaments.get(db, tournament_id), tournament_id))


def to_manage(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For the few changes that a closed tournament still takes. Locks it."""
    return _owned(caller, _found(tournaments.lock(db, tournament_id), tournament_id))


def to_change(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For the organizer's changes. Locks the tournament."""
    return still_open(to_manage(db, caller, tournament_id))


def to_keep_score(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For entering results, which scorekeepers may do too. Locks the tournament."""
    return still_open(_staffed(caller, _found(tournaments.lock(db, tournament_id), tournament_id)))


def still_open(tournament: Tournament) -> Tournament:
    if tournament.state != "open":
        raise TournamentClosed("This tournament is closed. Its organizer can reopen it.")
    return tournament


def log(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str | None,
    action: str,
    reason: str | None = None,
    **details: Any,
) -> None:
    """Write the audit entry for a change. `details` name players by id only."""
    entry = {"tournament_id": tournament_id, "action": action, "reason": reason, "details": details}
    audit.add(db, **entry, **caller.author)


def _visible(caller: Caller, tournament: T | None, tournament_id: str) -> T:
    if tournament and tournament.visibility == "private" and not caller.works_at(tournament):
        tournament = None
    return _found(tournament, tournament_id)


def _with_scores(caller: Caller, tournament: T) -> T:
    if not caller.sees_scores(tournament):
        raise StandingsHidden("The organizer has hidden this tournament's scores for now.")
    return tournament


def _found(tournament: T | None, tournament_id: str) -> T:
    if tournament is None:
        raise NotFound(f"There is no tournament {tournament_id}.")
    return tournament


def _staffed(caller: Caller, tournament: Tournament) -> Tournament:
    if not caller.works_at(tournament):
        raise Forbidden("This key is not for this tournament.")
    return tournament


def _owned(caller: Caller, tournament: Tournament) -> Tournament:
    if not caller.acts_for(tournament.account_id):
        raise Forbidden("Only this tournament's organizer, or an admin, may do this.")
    return tournament
