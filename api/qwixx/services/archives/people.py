"""Who an archive's players and authors are in this instance."""

import secrets
from collections import Counter

import sqlalchemy as sa

from qwixx import limits, names
from qwixx.store import accounts, players
from qwixx.store.players import ERASED_NAME, Player
from qwixx.store.results import Json
from qwixx.store.tables.base import now
from qwixx.store.tournaments import Tournament


def match_players(db: sa.Connection, account_id: str, archived: list[Json]) -> dict[str, Json]:
    """For each archived id, the player here as RestoredPlayerSchema dumps them. Adds new ones."""
    # Looked up before any is added, or the archive's own namesakes would be found.
    named = {
        each["id"]: [
            p for p in players.named(db, account_id, each["name"]) if p.open_to(account_id)
        ]
        for each in archived
        if each["name"]
    }
    known = _by_name(archived, named) | _by_id(db, account_id, archived)
    uses = Counter(player.id for player in known.values())
    found = {}
    for each in archived:
        player = known.get(each["id"])
        if player and uses[player.id] == 1:
            match = "erased" if player.erased_at else "known"
        elif each["name"] is None or (player and player.erased_at):
            player, match = players.add(db, account_id, ERASED_NAME), "erased"
            players.erase(db, [player.id])
        else:
            player = players.add(db, account_id, each["name"], each["public_name"])
            match = "namesake" if named[each["id"]] else "new"
        if match != "erased" and player.account_id == account_id:
            # The archive's reasons and rulings may call the player by any of these.
            spellings = [each["name"], each["public_name"], *each.get("former_names", ())]
            players.add_former_names(db, player, spellings)
        found[each["id"]] = {"id": player.id, "name": player.name, "match": match}
    return found


def _by_name(archived: list[Json], named: dict[str, list[Player]]) -> dict[str, Player]:
    only = {id_: found[0] for id_, found in named.items() if len(found) == 1}
    # A match must not show a child's full name where the archive had a public one.
    return {
        each["id"]: player
        for each in archived
        if (player := only.get(each["id"])) and (player.public_name or not each["public_name"])
    }


def _by_id(db: sa.Connection, account_id: str, archived: list[Json]) -> dict[str, Player]:
    """For an archive that was made here."""
    found = players.by_id(db, [each["id"] for each in archived])
    return {id_: p for id_, p in found.items() if p.open_to(account_id)}


def stand_ins(db: sa.Connection, tournament: Tournament, authors: list[Json]) -> dict[str, str]:
    """A key for each author, revoked from the start, so that the history still says who did what.

    All are the restoring organizer's: nobody here can vouch for what an archive says of others.
    """
    own = accounts.get(db, tournament.account_id)
    keys = {}
    for author in authors:
        name = author["key"] or "Command line"
        if own is None or names.match_key(own.name) != names.match_key(author["account"]):
            name = f"{name} ({author['account']})"[: limits.NAME_LENGTH].strip()
        keys[author["id"]] = accounts.add_key(
            db,
            account_id=tournament.account_id,
            tournament_id=tournament.id,
            name=name,
            secret_hash=f"none:{secrets.token_hex(16)}",
            expires_at=now(),
            revoked_at=now(),
        ).id
    return keys
