"""Checking that a scope may be read. Boards are the same for all, so the public's rights decide."""

from qwixx import limits
from qwixx.accounts import queries as account_queries
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection, dialects
from qwixx.languages import gettext, number
from qwixx.leaderboards.scopes import queries
from qwixx.leaderboards.scopes.model import WHOLE_SERVER, Scope
from qwixx.problems import NotFound, Problem
from qwixx.tournaments import access

# Up to this part of the limit, a scope is quicker to read through indexes than from whole tables.
_SMALL_PART = 20


class ScopeTooLarge(Problem):
    """The scope has too many games to add up in one request. Ask for a shorter span of dates."""

    status, code = 422, "scope_too_large"


SCOPE_PROBLEMS = (access.StandingsHidden, ScopeTooLarge)


def prepare(db: Connection, scope: Scope, layout: str | None) -> None:
    """Get ready to read a scope, or refuse one that the public cannot see or that is too large."""
    if scope.account_id and not account_queries.get(db, scope.account_id):
        raise NotFound(gettext("There is no organizer %(id)s.", id=scope.account_id))
    if scope.series_id and not queries.is_public_series(db, scope.series_id):
        raise NotFound(gettext("There is no series %(id)s.", id=scope.series_id))
    if scope.tournament_id:
        access.read_with_scores(db, PUBLIC, scope.tournament_id)
    if scope == WHOLE_SERVER:
        # A page of ratings comes from their index. Any other board needs all of a layout's totals.
        dialects.plan_sums(db, few_rows=layout is None)
        return
    dialects.plan_sums(db, few_rows=True)
    most = limits.SCOPE_PLAYER_DAYS
    if not queries.is_larger_than(db, scope, layout, most // _SMALL_PART):
        return
    dialects.plan_sums(db, few_rows=False)
    if queries.is_larger_than(db, scope, layout, most):
        raise ScopeTooLarge(
            gettext(
                "A narrowed leaderboard can cover %(most)s days of play, counted for each player"
                " and tournament. Choose a shorter span of dates, or the whole server's board.",
                most=number(most),
            )
        )
