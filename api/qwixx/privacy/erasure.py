"""Erasing a player's names, from their own rows and from the text that the caller may change."""

import difflib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial

from qwixx import names
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.players.model import Player
from qwixx.privacy.access import lock_for_change, read_as_owner
from qwixx.privacy.model import MOST_SIMILAR_PLAYERS, Aliases, Erasure, ErasureScope, Traces
from qwixx.privacy.queries import erasure as erasure_queries
from qwixx.privacy.queries import name_mentions as mention_queries
from qwixx.privacy.redaction import Redactor
from qwixx.problems import Outdated

# The least likeness, by difflib's ratio. A name of four letters with one typo just reaches it.
_LEAST_LIKENESS = 0.75


def trace(
    reading: Callable[[], AbstractContextManager[Connection]], caller: Caller, player_id: str
) -> Traces:
    """Search for where a player has been, and for similar players, while nothing is locked."""
    with reading() as db:
        player = read_as_owner(db, caller, player_id)
        aliases = erasure_queries.aliases(db, player.id)
        if player.erased_at:
            return Traces(aliases)
        history = erasure_queries.tournaments_in_history(db, aliases.ids)
        candidates = erasure_queries.search_keys(db, player.account_id)
    return Traces(aliases, frozenset(history), _similar_ids(candidates, aliases))


def erase(db: Connection, caller: Caller, player_id: str, traces: Traces) -> Erasure:
    """Remove every name that the player has had. Their games stay. A repeat changes nothing.

    An organizer chooses their players' names, and could so have any word replaced. That is why
    only an admin's erasure touches the text of other organizers.
    """
    affected = partial(_affected, read_as_owner(db, caller, player_id).account_id, traces)
    # Other organizers' tournaments are locked even if their text stays: they show a new name.
    (player,), locked = lock_for_change(db, caller, [player_id], affected)
    if player.erased_at:
        remains = erasure_queries.left_text_elsewhere(db, player.id)
        return Erasure(players.view(caller, player), remains)

    aliases = erasure_queries.aliases(db, player.id)
    if aliases != traces.aliases:
        raise Outdated
    owners = {t.id: t.account_id for t in locked.values() if caller.acts_for(t.account_id)}
    scope = ErasureScope(player.account_id, owners, aliases.ids)
    for tournament_id in sorted(_redact(db, scope, aliases)):
        if owners[tournament_id] != caller.account_id:
            audit.record(db, caller, tournament_id, "text_erased", player_id=player.id)
    player_queries.erase(db, aliases.ids)
    remains = len(owners) < len(locked)
    audit.record(
        db, caller, None, "player_erased", player_id=player.id, text_may_remain_elsewhere=remains
    )
    erased = players.view(caller, player_queries.by_id(db, [player.id])[player.id])
    similar = _still_in_use(db, traces.similar_ids)
    return Erasure(erased, remains, tuple(players.view(caller, each) for each in similar))


def _affected(account_id: str, traces: Traces, db: Connection, ids: Collection[str]) -> set[str]:
    """Find the tournaments that may name the player without having them entered.

    One that the player has come to since they were traced has them still, or has logged that they
    left. So only the history of those few is searched again.
    """
    found = erasure_queries.tournaments_owned(db, account_id) | traces.tournament_ids
    if left := erasure_queries.tournaments_left(db, ids) - found:
        found |= erasure_queries.tournaments_in_history(db, ids, among=left)
    return found


def _still_in_use(db: Connection, ids: Sequence[str]) -> list[Player]:
    """Look up players, in order, but for those who have been merged or erased."""
    found = player_queries.by_id(db, ids)
    return [found[id_] for id_ in ids if found[id_].id == id_ and not found[id_].erased_at]


def _redact(db: Connection, scope: ErasureScope, aliases: Aliases) -> set[str]:
    """Replace the names within the scope, and return the tournaments whose own text has changed."""
    redactors: dict[str, Redactor] = {}
    people = set(aliases.ids)
    # In an organizer's text, spare only namesakes whom that organizer knows. To spare any other
    # would reveal that they exist.
    for account_id in scope.account_ids:
        alike = erasure_queries.names_containing(db, account_id, aliases.names)
        others = {id_: found for id_, found in alike.items() if id_ not in aliases.ids}
        redactors[account_id] = Redactor(aliases.ids, aliases.names, others)
        people.update(others)
    entered = mention_queries.entered_among(db, scope, people)
    changed = set()
    for mention in mention_queries.every(db, scope):
        redactor = redactors[scope.owner_of(mention.tournament_id)]
        concerned = [mention.about, entered.get(mention.tournament_id or "", ())]
        if (clean := redactor.redact(mention.content, concerned)) != mention.content:
            mention_queries.rewrite(db, mention, clean)
            if mention.tournament_id and not mention.is_stored_answer:
                changed.add(mention.tournament_id)
    return changed


def _similar_ids(candidates: Mapping[str, str], aliases: Aliases) -> tuple[str, ...]:
    """Find who may be the same person misspelled, nearest first, from search keys by id."""
    likeness: dict[str, float] = {}
    for own in {names.search_key(name) for name in aliases.names}:
        matcher = difflib.SequenceMatcher(b=own)
        for player_id, key in candidates.items():
            matcher.set_seq1(key)
            is_near = (
                matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS
            )
            if player_id not in aliases.ids and (is_near or _one_is_part(own, key)):
                likeness[player_id] = max(matcher.ratio(), likeness.get(player_id, 0))
    ranked = sorted(likeness, key=lambda id_: (-likeness[id_], candidates[id_], id_))
    return tuple(ranked[:MOST_SIMILAR_PLAYERS])


def _one_is_part(name: str, other: str) -> bool:
    """Tell whether one has all the words of the other. A sheet often has only a first name."""
    words, other_words = set(name.split()), set(other.split())
    return words <= other_words or other_words <= words
