"""Works out who an archive's players and authors are on this server."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence

from qwixx import limits, names
from qwixx.accounts import queries as account_queries
from qwixx.accounts.model import Caller
from qwixx.archives.model import ArchivedAuthor, ArchivedPlayer, Match, RestoredPlayer
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.players import queries as player_queries
from qwixx.players.model import ERASED_NAME, Player
from qwixx.tournaments.model import Tournament


def match_players(
    db: Connection, account_id: str, archived: Sequence[ArchivedPlayer]
) -> dict[str, RestoredPlayer]:
    """Find the account's player for each archived id, and add those whom it lacks."""
    bearers = player_queries.all_named(db, account_id, (p.name for p in archived if p.name))
    named = {
        each.id: [p for p in bearers.get(names.match_key(each.name), ()) if p.open_to(account_id)]
        for each in archived
        if each.name
    }
    known = _by_name(archived, named) | _by_id(db, account_id, archived)
    uses = Counter(player.id for player in known.values())
    found: dict[str, tuple[Player, Match]] = {}
    new = []
    for each in archived:
        player = known.get(each.id)
        if player and uses[player.id] == 1:
            found[each.id] = player, "erased" if player.erased_at else "known"
            continue
        if each.name is None or (player and player.erased_at):
            found[each.id] = Player.new(account_id, ERASED_NAME), "erased"
        else:
            match: Match = "namesake" if named[each.id] else "new"
            found[each.id] = Player.new(account_id, each.name, each.public_name), match
        new.append(found[each.id])
    player_queries.add_all(db, (player for player, _ in new))
    player_queries.erase(db, [player.id for player, match in new if match == "erased"])
    for each in archived:
        player, match = found[each.id]
        if match != "erased" and player.account_id == account_id:
            # The archive's reasons and rulings may call the player by any of these.
            spellings = [each.name, each.public_name, *each.former_names]
            player_queries.add_former_names(db, player, spellings)
    return {id_: RestoredPlayer(p.id, p.name, match) for id_, (p, match) in found.items()}


def _by_name(
    archived: Sequence[ArchivedPlayer], named: Mapping[str, Sequence[Player]]
) -> dict[str, Player]:
    """Match those whose name only one player here has."""
    only = {id_: found[0] for id_, found in named.items() if len(found) == 1}
    # A match must not show a child's full name where the archive had a public one.
    return {
        each.id: player
        for each in archived
        if (player := only.get(each.id)) and (player.public_name or not each.public_name)
    }


def _by_id(
    db: Connection, account_id: str, archived: Sequence[ArchivedPlayer]
) -> dict[str, Player]:
    """Match those who still have their id, because the archive was made on this server."""
    found = player_queries.by_id_to_enter(db, account_id, [each.id for each in archived])
    return {id_: p for id_, p in found.items() if p.open_to(account_id)}


def add_stand_ins(
    db: Connection, tournament: Tournament, authors: Sequence[ArchivedAuthor]
) -> dict[str, Caller]:
    """Add a revoked key for each author, so that the history still says who did what.

    All are the restoring organizer's: nobody here can vouch for what an archive says of others.
    """
    own = account_queries.get(db, tournament.account_id)
    stand_ins = {}
    for author in authors:
        name = author.key or "Command line"
        if own is None or names.match_key(own.name) != names.match_key(author.account):
            name = f"{name} ({author.account})"[: limits.NAME_LENGTH].strip()
        key = account_queries.add_key(
            db,
            account_id=tournament.account_id,
            tournament_id=tournament.id,
            name=name,
            secret_hash=f"none:{secrets.token_hex(16)}",
            expires_at=now(),
            revoked_at=now(),
        )
        stand_ins[author.id] = Caller("organizer", tournament.account_id, key.id)
    return stand_ins
