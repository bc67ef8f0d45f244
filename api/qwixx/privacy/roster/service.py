"""Listing an organizer's players, and reading their account's log."""

from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit.model import AuditEntry
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.players.display_names import DisplayName
from qwixx.privacy.roster import queries
from qwixx.privacy.roster.model import AccountLogEntry, RosterRow
from qwixx.problems import InvalidParameter
from qwixx.tournaments.appearances import queries as appearance_queries


def page(
    db: Connection, caller: Caller, window: Window, *, text: str = "", name: str | None = None
) -> Page[RosterRow]:
    """List the players whom the caller may enter: all, or by parts of a name, or by a whole one."""
    if name and text:
        raise InvalidParameter.at("name", gettext("Send only one of name and q."))
    if name:
        named = player_queries.named(db, caller.account_id or "", name)
        allowed = [player for player in named if display_names.may_enter(caller, player)]
        found = window.slice([players.view(caller, player) for player in allowed])
    else:
        found = players.search(db, caller, window, text, mine=True)
    seen = appearance_queries.of(db, caller, [player.id for player in found.items])
    rows = [RosterRow(each, seen[each.id].last_event, seen[each.id].games) for each in found.items]
    return Page(rows, found.next)


def account_log(db: Connection, caller: Caller, window: Window) -> Page[AccountLogEntry]:
    """List the changes outside any tournament that concern the caller's account, newest first."""
    account_id = caller.account_id or ""
    found = audit_queries.page(db, None, window, queries.concerning(account_id))
    ids = {id_ for entry in found.items for id_ in _player_ids(entry)}
    names = queries.own_names(db, account_id, ids)

    def with_names(entry: AuditEntry) -> AccountLogEntry:
        own = [DisplayName(id_, names[id_]) for id_ in _player_ids(entry) if id_ in names]
        return AccountLogEntry(entry, own)

    return Page([with_names(entry) for entry in found.items], found.next)


def _player_ids(entry: AuditEntry) -> list[str]:
    return [entry.details[name] for name in queries.PLAYER_DETAILS if name in entry.details]
